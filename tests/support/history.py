"""Ended games made without playing them, and data directories that hold them."""

from contextlib import closing
from datetime import UTC, datetime

from pegboard.config import Settings
from pegboard.engine import LEVELS, Game
from pegboard.history.games import Ending
from pegboard.play.choices import Mode, Player
from pegboard.play.game_info import GameInfo
from pegboard.play.lifecycle import finished
from pegboard.store.database import Database
from pegboard_sim.simulation import Simulation

NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)


def ending(*rows, level="original", secret="1234", mode="solo", player=None, **more):
    """A row with a star was hinted. A game that its rows do not end is given up."""
    level = LEVELS.get(level, level)
    game = Game.start(level, secret)
    for row in rows:
        game = game.play(row.removesuffix("*"), hinted=row.endswith("*"))
    extras = {name: more.pop(name, None) for name in ("playing_ms", "match", "puzzle_stars")}
    info = GameInfo(Mode(mode), level, player=player and Player(player), **more)
    return Ending(finished(info, game if game.is_over else game.give_up(), **extras), NOON)


def store(database, endings):
    """Adds games to an open database, beside its game in play."""
    snapshot = database.load(Settings().play_config)
    assert (database.save(snapshot, endings), database.maintain()) == (None, None)


def fill(directory, endings):
    Simulation(Settings(), storage=Database(directory), seed=1).close()
    with closing(Database(directory)) as database:
        store(database, endings)
    return directory
