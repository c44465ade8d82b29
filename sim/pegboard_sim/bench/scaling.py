"""What ten times the stored games, the viewers or the LEDs cost."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pegboard.config import Settings
from pegboard.engine import LEVELS, Game
from pegboard.errors import Failure
from pegboard.history.games import GameFilter, StoredGame
from pegboard.play.choices import Mode, Player
from pegboard.play.controls import COLOURS
from pegboard.play.game_info import Finished, GameInfo, Origin
from pegboard.play.lifecycle import finished
from pegboard.store.backups import restore
from pegboard.store.contents import Contents
from pegboard.store.database import Database
from pegboard.store.rows import row_of
from pegboard.view.stats import stats_of
from pegboard_sim.bench import processes
from pegboard_sim.bench.figure import Figure
from pegboard_sim.bench.timed_board import TimedBoard, timed_board
from pegboard_sim.bench.viewers import watching
from pegboard_sim.simulation import SCRIPT_CHECKS_UP_TO_GAMES, Simulation

_FEW, _MANY = 10_000, 100_000
_FIRST_DAY = datetime(2026, 1, 1, tzinfo=UTC)
_GAMES_A_DAY = 10
# A child's own figures, as those that the system gives its parent include the parent's memory.
_MEASURED = """
import sys, time
from pegboard.cli import main
from pegboard_sim.bench.processes import megabytes
status = main()
print(time.process_time(), megabytes("VmHWM"), file=sys.stderr)
sys.exit(status)
"""
_QUERIES: dict[str, Callable[[Database], object]] = {
    "the newest page of history": lambda database: database.games(20),
    "an old page of history": lambda database: database.games(20, before=100),
    "a filter that no game passes": lambda database: database.games(
        20, only=GameFilter(Player.RED, "original", Mode.DUEL)
    ),
    "a day's table": lambda database: database.dailies(date(2026, 1, 2)),
    "the statistics": lambda database: stats_of(database.summary(), None, lambda level: None),
}


def run(full: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as directory:
        few, many = (_filled(Path(directory, str(games)), games) for games in (_FEW, _MANY))
        yield from _queries(few, many, rounds=100 if full else 25)
        if processes.can_be_measured("backup, restore and export"):
            yield from _commands(few, many)
    with timed_board() as board:
        less, more = (
            _cost_of_presses(board, viewers, 300 if full else 60) for viewers in (20, 200)
        )
    yield Figure("a press, with 200 viewers against 20", more / less, "x", at_most=10)
    small, large = _cost_of_frames(16, 16), _cost_of_frames(40, 64)
    yield Figure("a frame, with 2,560 LEDs against 256", large / small, "x", at_most=10)


def _queries(few: Path, many: Path, rounds: int) -> Iterator[Figure]:
    yield _compared("start-up", partial(_start, few), partial(_start, many), rounds)
    with closing(Database(few)) as small, closing(Database(many)) as large:
        for database in (small, large):
            database.load(Settings().play_config)
        for name, query in _QUERIES.items():
            yield _compared(name, partial(query, small), partial(query, large), rounds)


def _compared(
    name: str, with_few: Callable[[], object], with_many: Callable[[], object], rounds: int
) -> Figure:
    pairs = [(_seconds(with_few), _seconds(with_many)) for _ in range(rounds)]
    less, more = map(min, zip(*pairs, strict=True))
    return Figure(f"{name}, with 100,000 games against 10,000", more / less, "x", at_most=2)


def _commands(few: Path, many: Path) -> Iterator[Figure]:
    """Ten times the games may take ten times as long, give or take noise, and no more memory."""
    for command in ("backup", "restore", "export"):
        (short, small), (long, large) = (_cost_of_command(command, each) for each in (few, many))
        yield Figure(f"{command} of 100,000 games, processor time", long, "s")
        yield Figure(f"{command}'s time, against 10,000 games", long / short, "x", at_most=12)
        yield Figure(f"{command} of 100,000 games, peak memory", large, "MB")
        yield Figure(f"{command}'s memory, against 10,000 games", large / small, "x", at_most=1.2)


def _cost_of_command(command: str, directory: Path) -> tuple[float, float]:
    """The processor seconds and the peak megabytes of the real command."""
    file = [] if command == "export" else [str(directory.with_suffix(".backup"))]
    arguments = [sys.executable, "-c", _MEASURED, command, *file, "--data-dir", str(directory)]
    done = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise Failure(f"pegboard {command} failed: {done.stderr.strip()}")
    seconds, megabytes = map(float, done.stderr.split())
    return seconds, megabytes


def _filled(directory: Path, count: int) -> Path:
    random = Random(1)
    games = [_random_game(random) for _ in range(500)]
    stored = (_dated(number, games[number % len(games)]) for number in range(1, count + 1))
    restore(directory, Contents(count, map(row_of, stored)))
    _start(directory)
    return directory


def _random_game(random: Random) -> Finished:
    level = random.choice(list(LEVELS.values()))
    game = Game.start(level, level.draw_code(random))
    while not game.is_over:
        game = game.play(game.secret if random.random() < 0.2 else level.draw_code(random))
    player = random.choice([None, Player.RED, Player.BLUE, Player.GREEN])
    return finished(GameInfo(Mode.SOLO, level, player=player), game, playing_ms=60_000)


def _dated(number: int, game: Finished) -> StoredGame:
    """Gives a game its date. Each day's first game is its daily."""
    days, place = divmod(number, _GAMES_A_DAY)
    ended_at = _FIRST_DAY + timedelta(days)
    if place == 0:
        info = replace(game.info, mode=Mode.DAILY, origin=Origin.DAILY, date=ended_at.date())
        game = replace(game, info=info)
    return StoredGame(number, game, ended_at)


def _start(directory: Path) -> None:
    Simulation(Settings(), storage=Database(directory, SCRIPT_CHECKS_UP_TO_GAMES)).close()


def _seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def _cost_of_presses(board: TimedBoard, viewers: int, presses: int) -> float:
    with watching(board.port, viewers):
        began = time.process_time()
        for press in range(presses):
            board.tap(COLOURS[press % len(COLOURS)])
            time.sleep(0.02)
        return time.process_time() - began


def _cost_of_frames(width: int, height: int) -> float:
    leds = {"width": width, "height": height, "max_milliamps": 20_000}
    settings = Settings.model_validate({"leds": leds, "game": {"level": "master-extreme"}})
    simulation = Simulation(settings)
    began = time.process_time()
    simulation.wait(120_000)
    return (time.process_time() - began) / simulation.rig.panel.frames
