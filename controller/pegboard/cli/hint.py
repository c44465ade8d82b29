"""`pegboard hint`: the codes still possible and the best next guess, for a game played anywhere."""

import json
import re
from dataclasses import replace
from typing import Annotated

import typer

from pegboard.cli.options import ConfigOption, read_settings
from pegboard.engine import Code, KeyRule, Keys, Level, ReverseGame, Row
from pegboard.errors import InputError, error_prefix, printable
from pegboard.words import normalise, read_code

_GROUPED_ROW = re.compile(r"""([^=]+)=\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})["']?""")
_PER_HOLE_ROW = re.compile(r"""([^=]+)=\s*([bwBW.]+)["']?""")


def hint(
    level_id: Annotated[
        str, typer.Option("--level", metavar="ID", help="As `pegboard levels` lists them.")
    ],
    rows: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ROW]...",
            help="A guess with its black and white keys: 1122=1,0 or red,red,blue,green=1,0. "
            "Per-hole keys are b, w or a full stop for each hole: 132=bww.",
            show_default=False,
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    config: ConfigOption = None,
) -> None:
    """Count the codes still possible, and suggest the next guess."""
    from pegboard.solver import count, suggest

    settings = read_settings(config)
    with error_prefix("--level"):
        level = settings.find_level(level_id)
    game = _read_game(level, rows or [])
    remaining = count(level, game.rows)
    guess = suggest(level, game.rows) if remaining and (game.rows_left or game.is_won) else None
    if as_json:
        typer.echo(json.dumps({"remaining": remaining, "guess": guess and str(guess)}))
    else:
        typer.echo(_describe(game, remaining, guess))
    if guess is None:
        typer.echo(_out_of_rows(level) if remaining else _contradiction(game), err=True)


def _read_game(level: Level, rows: list[str]) -> ReverseGame:
    game = ReverseGame(level)
    for number, row in enumerate(rows, 1):
        with error_prefix(f"row {number}"):
            if game.is_over:
                raise InputError(
                    f"the game ended on row {number - 1}. Leave out the rows after it."
                )
            game = _mark(game, row)
    return game


def _mark(game: ReverseGame, typed: str) -> ReverseGame:
    """The game with one more row. Counted keys are taken on any level, as in reverse."""
    level, text = game.level, normalise(typed)
    if found := _GROUPED_ROW.fullmatch(text):
        return game.mark(read_code(found[1]), Keys(int(found[2]), int(found[3])))
    if not (found := _PER_HOLE_ROW.fullmatch(text)):
        raise InputError(f"{typed[:80]!r} is not a row. {_how_to_write(level)}")
    if level.keys is not KeyRule.PER_HOLE:
        raise InputError(f"{level.id} has grouped keys. {_how_to_write(level)}")
    guess, holes = game.check_guess(read_code(found[1])), found[2].lower()
    if len(holes) != level.pegs:
        raise InputError(
            f"{level.id} has {level.pegs} holes, not {len(holes)}. {_how_to_write(level)}"
        )
    return replace(game, rows=(*game.rows, Row.per_hole(guess, holes)))


def _how_to_write(level: Level) -> str:
    if level.keys is KeyRule.PER_HOLE:
        return "Write the guess, then b, w or a full stop for each hole's key, as in '132=b.w'."
    return "Write the guess, then its black and white keys, with no spaces: 1122=1,0."


def _describe(game: ReverseGame, remaining: int, guess: Code | None) -> str:
    if guess and game.is_won:
        return f"Solved: the code is {guess}."
    codes = "1 code is" if remaining == 1 else f"{remaining:,} codes are"
    return f"{codes} possible." + (f" Try {guess}." if guess else "")


def _out_of_rows(level: Level) -> str:
    return f"There is no next guess: row {level.rows} is the last on {printable(level.id)}."


def _contradiction(game: ReverseGame) -> str:
    """Names the rows that could each be the only one marked wrongly."""
    from pegboard.solver import count

    rows = game.rows
    suspects = [str(n + 1) for n in range(len(rows)) if count(game.level, rows[:n] + rows[n + 1 :])]
    fix = f"Check row {' or '.join(suspects)}." if suspects else "More than one row is wrong."
    return f"No code on {printable(game.level.id)} gives those keys. {fix}"
