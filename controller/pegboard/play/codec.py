"""Games and snapshots as JSON. Reading replays every move through the engine's checks.

Moves are written as they are played: `1122 13.4*`, where a star marks a hinted row. In a reverse
game the keys are the player's word, so they are written too: `1122=1,0`, as are a puzzle's.
What format 1 lacks, such as a game's player, is read as its default.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import date
from typing import Any, assert_never

from pegboard.engine import Game, Keys, Level, Match, ReverseGame, Row
from pegboard.play import lifecycle
from pegboard.play.choices import (
    CHOICES,
    GUEST,
    PERSONAL,
    Choices,
    MenuItem,
    Mode,
    PlayConfig,
    Player,
)
from pegboard.play.draft import Draft
from pegboard.play.effects import Parked, Snapshot
from pegboard.play.game_info import AnyGame, Finished, GameInfo, Origin
from pegboard.play.phases import (
    AwaitingCode,
    Ended,
    Guessing,
    Hiding,
    Marking,
    Phase,
    Revealing,
    Solving,
    draft_in,
    game_in,
)

Json = dict[str, Any]

_ORIGINS_IN_FORMAT_1 = {
    Mode.SOLO: Origin.DRAWN,
    Mode.DUEL: Origin.HIDDEN,
    Mode.REVERSE: Origin.IMAGINED,
}


class Malformed(Exception):
    """Something stored that this program could not have written."""


@contextmanager
def checked() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        # Only the kind of error is passed on, as its text could quote the code.
        raise Malformed(type(error).__name__) from None


def write_level(level: Level) -> str:
    return json.dumps(asdict(level))


def read_level(text: str) -> Level:
    return Level(**json.loads(text))


def info_in_format_1(mode: Mode, level: Level) -> GameInfo:
    """Describes a game of which only the mode and the level were stored."""
    return GameInfo(mode, level, _ORIGINS_IN_FORMAT_1[mode], hints=mode is Mode.SOLO)


def write_game(game: AnyGame) -> Json:
    if isinstance(game, ReverseGame):
        moves = _write_keyed_rows(game.rows)
    else:
        moves = " ".join(f"{row.guess}{'*' * row.hinted}" for row in game.rows)
    secret = str(game.secret) if game.secret else None
    return {"secret": secret, "moves": moves, "gave_up": game.gave_up}


def read_game(info: GameInfo, secret: str | None, moves: str, gave_up: bool) -> AnyGame:
    if info.origin is Origin.IMAGINED:
        return _replay_reverse(info.level, secret, moves, gave_up)
    game = Game.start(info.level, secret or "")
    for move in moves.split():
        game = game.play(move.removesuffix("*"), hinted=move.endswith("*"))
    return game.give_up() if gave_up else game


def write_finished(finished: Finished) -> Json:
    return _write_info(finished.info) | {
        "game": write_game(finished.game),
        "playing_ms": finished.playing_ms,
        "match": asdict(finished.match) if finished.match else None,
        "puzzle_stars": finished.puzzle_stars,
        **({"left_match": True} if finished.left_match else {}),
    }


def read_finished(record: Json) -> Finished:
    info = _read_info(record)
    game = read_game(info, **record["game"])
    if not game.is_over:
        raise ValueError("the game has not ended")
    match = _read_match(record["match"])
    entry = lifecycle.finished(info, game, record["playing_ms"], match, record["puzzle_stars"])
    return replace(entry, left_match=record.get("left_match", False))


def write_snapshot(snapshot: Snapshot, config: PlayConfig, over: str | None = None) -> str:
    """Writes a snapshot. Choices in the one that it replaces stay, even any now unusable."""
    choices, old = snapshot.choices, json.loads(over) if over else {}
    standing, own = _that_stand(old.get("choices", {}), old, config), _read_own(old, config)
    if choices.player in choices.own:
        # These may have been another player's.
        standing = {item: value for item, value in standing.items() if item not in PERSONAL}
    for player, chosen in choices.own.items():
        own[player] = {**own.get(player, {}), **chosen}
    places = {player or GUEST: puzzle for player, puzzle in choices.places.items()}
    return json.dumps(
        _write_in_play(snapshot)
        | {
            "choices": standing | choices.stored(CHOICES),
            "own": {player or GUEST: chosen for player, chosen in own.items()},
            "settings": _write_defaults(config),
            "places": old.get("places", {}) | places,
            "star_limits": [[*attempt, limit] for attempt, limit in choices.star_limits.items()],
            "parked": [_write_in_play(game) for game in snapshot.parked],
        }
    )


def read_snapshot(text: str, config: PlayConfig) -> Snapshot:
    record = json.loads(text)
    game, parked = _read_in_play(record), tuple(map(_read_in_play, record.get("parked", ())))
    choices = _read_choices(record, config)
    return Snapshot(choices, game.info, game.phase, game.match, game.playing_ms, parked)


def _write_in_play(game: Snapshot | Parked) -> Json:
    match = asdict(game.match) if game.match else None
    played = {"match": match, "playing_ms": game.playing_ms}
    return _write_info(game.info) | played | _write_phase(game.phase)


def _read_in_play(record: Json) -> Parked:
    info, playing_ms = _read_info(record), int(record.get("playing_ms", 0))
    return Parked(info, _read_phase(record, info), _read_match(record["match"]), playing_ms)


def _read_choices(record: Json, config: PlayConfig) -> Choices:
    """Reads a snapshot's choices. What is no longer offered gives way."""
    places = {read_player(name): int(puzzle) for name, puzzle in record.get("places", {}).items()}
    limits = {
        (read_player(name), int(puzzle)): int(limit)
        for name, puzzle, limit in record.get("star_limits", ())
    }
    own, in_force = _read_own(record, config), _that_stand(record["choices"], record, config)
    choices = Choices(config.defaults.values, places=places, star_limits=limits, own=own)
    player = read_player(record["choices"].get(MenuItem.PLAYER))
    return choices.restore(own.get(player, {}), config).restore(in_force, config)


def _read_own(record: Json, config: PlayConfig) -> dict[Player | None, dict[MenuItem, object]]:
    stored = record.get("own", {}).items()
    return {read_player(name): _that_stand(chosen, record, config) for name, chosen in stored}


def _that_stand(chosen: Json, record: Json, config: PlayConfig) -> dict[MenuItem, object]:
    """Stored choices, without any whose setting has been changed since the record was written."""
    now = _write_defaults(config)
    changed = {item for item, then in record.get("settings", {}).items() if now[item] != then}
    return {MenuItem(item): value for item, value in chosen.items() if item not in changed}


def _write_defaults(config: PlayConfig) -> Json:
    return {item: choice.write(choice.of(config.defaults)) for item, choice in CHOICES.items()}


def _write_info(info: GameInfo) -> Json:
    return asdict(info) | {"date": info.date.isoformat() if info.date else None}


def _read_info(record: Json) -> GameInfo:
    mode, level = Mode(record["mode"]), Level(**record["level"])
    if "origin" not in record:
        return info_in_format_1(mode, level)
    return GameInfo(
        mode,
        level,
        Origin(record["origin"]),
        read_player(record["player"]),
        read_player(record["codemaker"]),
        date.fromisoformat(record["date"]) if record["date"] else None,
        record["puzzle"],
        record["given_rows"],
        record["hints"],
        record["coached"],
    )


def read_player(name: str | None) -> Player | None:
    return None if name in (None, GUEST) else Player(str(name))


def _read_match(record: Json | None) -> Match | None:
    return Match(record["length"], tuple(map(int, record["scores"]))) if record else None


def _write_keyed_rows(rows: tuple[Row, ...]) -> str:
    return " ".join(f"{row.guess}={row.black},{row.white}" for row in rows)


def _replay_reverse(level: Level, secret: str | None, moves: str, gave_up: bool) -> ReverseGame:
    game = ReverseGame(level)
    for move in moves.split():
        guess, keys = move.split("=")
        game = game.mark(guess, Keys(*map(int, keys.split(","))))
    game = game.give_up() if gave_up else game
    return game.reveal(secret) if secret and not game.is_won else game


def _write_phase(phase: Phase) -> Json:
    record: Json = {}
    if game := game_in(phase):
        record["game"] = write_game(game)
    if draft := draft_in(phase):
        record["draft"] = asdict(draft) | {"pegs": str(draft.pegs), "kept": sorted(draft.kept)}
    match phase:
        case Hiding():
            return record | {"phase": "hiding"}
        case Guessing():
            return record | {"phase": "guessing"}
        case Solving(rows, _, shown):
            given = _write_keyed_rows(rows)
            return record | {"phase": "solving", "given": given, "shown": str(shown)}
        case Marking(_, guess, marks, refused):
            shown_guess = str(guess) if guess else None
            return record | {
                "phase": "marking",
                "guess": shown_guess,
                "marks": marks,
                "refused": refused,
            }
        case Revealing(reopens=reopens):
            return record | {"phase": "revealing", "reopens": reopens}
        case Ended(puzzle_stars=stars):
            return record | {"phase": "ended", "puzzle_stars": stars}
        case AwaitingCode():
            raise ValueError("a game is not stored before it has its code")
    assert_never(phase)


def _read_phase(record: Json, info: GameInfo) -> Phase:
    level = info.level
    match record["phase"], read_game(info, **record["game"]) if "game" in record else None:
        case "hiding", None:
            return Hiding(_read_draft(record["draft"], level))
        case "solving", None:
            given = _replay_reverse(level, None, record["given"], gave_up=False).rows
            shown = level.check_pegs(record["shown"])
            return Solving(given, _read_draft(record["draft"], level), shown)
        case "guessing", Game(is_over=False) as game:
            return Guessing(game, _read_draft(record["draft"], level))
        case "marking", ReverseGame(is_over=False) as reverse:
            guess = reverse.check_guess(record["guess"]) if record["guess"] else None
            refused = Keys(*map(int, record["refused"])) if record.get("refused") else None
            return Marking(reverse, guess, Keys(*map(int, record["marks"])), refused)
        case "revealing", ReverseGame() as reverse:
            reopens = record.get("reopens", reverse.is_over)
            return Revealing(reverse, _read_draft(record["draft"], level), reopens)
        case "ended", ended if ended and ended.is_over:
            return Ended(ended, record.get("puzzle_stars"))
    raise ValueError("the phase does not fit the game")


def _read_draft(record: Json, level: Level) -> Draft:
    if not {record["slot"], *record["kept"]} <= set(range(level.pegs)):
        raise ValueError("no such hole")
    pegs, kept = level.check_pegs(record["pegs"]), frozenset(map(int, record["kept"]))
    return Draft(
        pegs,
        int(record["slot"]),
        kept,
        record["edited"],
        record["hinted"],
        record.get("at_end", False),
    )
