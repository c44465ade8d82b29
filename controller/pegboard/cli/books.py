"""`pegboard books`: checks the solver's opening books by replay, or makes them anew."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.engine import LEVELS, Level
from pegboard.errors import Failure, InputError, did_you_mean

if TYPE_CHECKING:
    from pegboard.solver.book import ReplayStats


def books(
    level_ids: Annotated[
        list[str] | None,
        typer.Option("--level", metavar="ID", help="May be repeated.", show_default="all"),
    ] = None,
    make: Annotated[
        bool, typer.Option("--make", help="Work the books out anew. Large levels take minutes.")
    ] = False,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--folder", metavar="DIR", help="Where the books are.", show_default="in the package"
        ),
    ] = None,
) -> None:
    """Check the solver's opening books by replay, or make them anew."""
    from pegboard.solver.book import BOOKS_FOLDER, book_name

    levels = [_find_level(level_id) for level_id in level_ids or LEVELS]
    for level in {book_name(level): level for level in levels}.values():
        stats = (_make if make else _check)(level, folder or BOOKS_FOLDER)
        typer.echo(f"{level.id}: {_describe(stats)}")


def _find_level(level_id: str) -> Level:
    if level := LEVELS.get(level_id.casefold()):
        return level
    raise InputError(f"--level: {level_id} has no book. {did_you_mean(level_id, LEVELS)}")


def _make(level: Level, folder: Path) -> "ReplayStats":
    from pegboard.solver.author import RECIPES, replay_book, write_book
    from pegboard.solver.book import book_name, save_book

    recipe = RECIPES[book_name(level)]
    book = write_book(recipe)
    stats = replay_book(recipe.level, book)
    if stats.worst > recipe.level.rows:
        raise Failure(f"{level.id}: the new book needs over {recipe.level.rows} rows. Not saved.")
    try:
        save_book(level, book, stats, folder)
    except OSError as error:
        raise Failure(f"Cannot write to {folder}: {error.strerror}. Try --folder.") from None
    return stats


def _check(level: Level, folder: Path) -> "ReplayStats":
    from pegboard.solver.author import replay_book
    from pegboard.solver.book import book_of, stats_of

    fix = f"Run: pegboard books --make --level {level.id}"
    claimed = stats_of(level, folder)
    if claimed is None:
        raise Failure(f"{folder} has no book for {level.id}. {fix}")
    stats = replay_book(level, book_of(level, folder))
    if stats != claimed:
        raise Failure(
            f"{level.id}: the book claims {_describe(claimed)}, "
            f"but its replay gives {_describe(stats)}. {fix}"
        )
    return stats


def _describe(stats: "ReplayStats") -> str:
    return (
        f"{stats.total:,} rows in {stats.games:,} games "
        f"(mean {stats.mean:.3f}, worst {stats.worst})"
    )
