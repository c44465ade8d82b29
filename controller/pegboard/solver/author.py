"""Writes the opening books, and replays them to learn how well they play.

At each position the best few guesses are played out against every code, and the one that does best
is kept. The two largest levels' books cover two rows, so their records, and `par`, depend on the
search: make them again after any change to it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations_with_replacement

from pegboard.engine import LEVELS, Code, Level, Row
from pegboard.solver.arrays import Codes, as_code, stack
from pegboard.solver.book import Book, Entry, ReplayStats, book_name
from pegboard.solver.candidates import Candidates
from pegboard.solver.hints import suggest_by
from pegboard.solver.planner import Lookahead, Planner
from pegboard.solver.replay import replay, secrets_of
from pegboard.solver.search import Effort, Ranking
from pegboard.solver.splitter import Guesses, split

# A level with more codes than this is planned and judged on samples.
_MAX_CODES = 131_072
_SAMPLED_GAMES = 5000

_OPENINGS = 4
_EXHAUSTIVE = Effort(work=20_000_000, tries=60_000)
_EVOLVED = Effort(work=20_000_000, tries=12_000)


@dataclass(frozen=True, slots=True)
class Recipe:
    """How to make one book. It is planned for only `level.rows` rows, to bound its worst game."""

    level: Level
    lookahead: Lookahead


def _whole(
    level_id: str, *, worst: int, depth: int, width: int, effort: Effort = _EXHAUSTIVE
) -> Recipe:
    return Recipe(replace(LEVELS[level_id], rows=worst), Lookahead(depth, width, effort))


def _opening(level_id: str) -> Recipe:
    return Recipe(LEVELS[level_id], Lookahead(depth=1, width=1, effort=_EVOLVED, last_row=2))


RECIPES: Mapping[str, Recipe] = {
    book_name(recipe.level): recipe
    for recipe in (
        _whole("breaker-easy", worst=4, depth=2, width=24),
        _whole("master-easy", worst=5, depth=2, width=24),
        _whole("original", worst=6, depth=1, width=24),
        _whole("master-medium", worst=7, depth=1, width=8),
        _whole("breaker-hard", worst=7, depth=1, width=8),
        _whole("super", worst=8, depth=1, width=6),
        _whole("super-blank", worst=8, depth=1, width=5),
        _whole("breaker-extreme", worst=8, depth=1, width=4, effort=_EVOLVED),
        _whole("junior-easy", worst=3, depth=2, width=24),
        _whole("junior-medium", worst=4, depth=2, width=24),
        _opening("master-hard"),
        _opening("master-extreme"),
    )
}


def write_book(recipe: Recipe) -> Book:
    return Book.of(_entries(recipe, Planner(recipe.level, recipe.lookahead), ()))


def replay_book(level: Level, book: Book) -> ReplayStats:
    """Plays the solver with this book against every code, or against a fixed sample."""
    return replay(level, benchmark_secrets(level), partial(suggest_by, book))


def benchmark_secrets(level: Level) -> list[Code]:
    return secrets_of(level, _SAMPLED_GAMES if level.code_count > _MAX_CODES else None)


def _entries(recipe: Recipe, planner: Planner, rows: tuple[Row, ...]) -> Iterator[Entry]:
    """Yields entries for this position and later ones, except those with under three codes."""
    level = recipe.level
    codes = Candidates(level, rows).sample(_MAX_CODES)
    if len(codes) <= 2 or len(rows) >= min(level.rows, recipe.lookahead.last_row):
        return
    guess = planner.choose(codes, level.rows - len(rows), None if rows else _openings(level, codes))
    yield rows, as_code(guess)
    for row in split(level.keys, codes, guess):
        yield from _entries(recipe, planner, (*rows, row))


def _openings(level: Level, codes: Codes) -> Codes:
    """The likeliest first guesses. All colours and holes are alike, so only the pattern matters."""
    ranking = Ranking(level, codes, level.rows, keep=_OPENINGS)
    ranking.add(Guesses(stack(_patterns(level))))
    return ranking.guesses


def _patterns(level: Level) -> Iterator[Code]:
    """One guess of each pattern: 1111, 1112, 1122, 1123 and 1234, for four pegs."""
    colours = range(1, min(level.colours, level.pegs) + 1)
    for pegs in combinations_with_replacement(colours, level.pegs):
        tally = [pegs.count(colour) for colour in colours]
        if tally == sorted(tally, reverse=True):
            yield Code(pegs)
