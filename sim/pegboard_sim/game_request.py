"""Reads a request for a game, as `pegboard sim`'s flags and `POST /sim/game` make one."""

from collections.abc import Callable
from typing import TypeVar

from pegboard.config import Settings
from pegboard.engine import Code, IllegalMove
from pegboard.errors import InputError, did_you_mean
from pegboard.play.choices import GUEST, Guest, Mode, PlayConfig, Player
from pegboard.play.events import NewGame
from pegboard.play.modes import rules_of
from pegboard.play.modes.puzzle import playable_puzzles
from pegboard.puzzles import ladder
from pegboard.words import plain_word, read_code

Typed = TypeVar("Typed")
Read = TypeVar("Read")


def read_request(
    settings: Settings,
    level: str | None = None,
    mode: Mode | None = None,
    secret: str | None = None,
    player: str | None = None,
    puzzle: int | None = None,
    number: int | None = None,
    opponent: str | None = None,
    *,
    dashes: str = "",
) -> NewGame | None:
    """Gives the game that is asked for, or None if nothing is.

    Raises a `InputError` that names the argument at fault, with `dashes` before it for a flag.
    """
    codes = {"secret": secret, "puzzle": puzzle, "number": number}
    given = [dashes + name for name, value in codes.items() if value is not None]
    if len(given) > 1:
        raise InputError(f"{given[0]} and {given[1]} each name a code. Give only one.")
    if puzzle is not None and (level is not None or mode not in (None, Mode.PUZZLE)):
        fix = f"Leave out {dashes}level and {dashes}mode."
        raise InputError(f"{dashes}puzzle has a level and a mode of its own. {fix}")
    if number is not None and mode not in (None, Mode.SOLO):
        raise InputError(f"{dashes}number starts a solo game. Leave out {dashes}mode.")

    def read(name: str, reader: Callable[[Typed], Read], typed: Typed | None) -> Read | None:
        try:
            return None if typed is None else reader(typed)
        except InputError as error:
            raise InputError(f"{dashes}{name}: {error}") from None
        except IllegalMove as illegal:
            raise InputError(f"{dashes}{name}: {illegal}.") from None

    asked = NewGame(
        mode=read("mode", lambda typed: _mode(settings.play_config, typed), mode),
        level=read("level", settings.playable_level, level),
        secret=read("secret", _code, secret),
        puzzle=read("puzzle", lambda typed: _puzzle(settings.play_config, typed), puzzle),
        player=read("player", _player, player),
        number=number,
        opponent=read("opponent", _player, opponent),
    )
    if isinstance(asked.player, Player) and asked.player is asked.opponent:
        raise InputError(f"{dashes}opponent: {asked.player} is the player. Choose another colour.")
    return None if asked == NewGame() else asked


def _mode(config: PlayConfig, mode: Mode) -> Mode:
    if not rules_of(mode).suits(config):
        raise InputError(f"this build has too few buttons or LEDs for {mode}.")
    return mode


def _code(typed: str) -> Code:
    return Code.parse(read_code(typed))


def _puzzle(config: PlayConfig, number: int) -> int:
    if not 1 <= number <= len(ladder()):
        raise InputError(f"choose a number from 1 to {len(ladder())}.")
    if all(puzzle.number != number for puzzle in playable_puzzles(config)):
        raise InputError(f"this build has too few buttons or LEDs for puzzle {number}.")
    return number


def _player(typed: str) -> Player | Guest:
    """Reads a colour, as a code's pegs are read, or `guest`."""
    if plain_word(typed) == GUEST:
        return GUEST
    try:
        pegs = _code(typed)
    except (InputError, IllegalMove):
        pegs = Code()
    if len(pegs) != 1 or pegs.is_blank:
        fix = did_you_mean(typed[:40], [*Player, GUEST])
        raise InputError(f"there is no player {typed[:40]!r}. {fix}")
    return list(Player)[pegs[0] - 1]
