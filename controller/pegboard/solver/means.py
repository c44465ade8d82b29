"""The solver's mean rows on any level, which a win's stars are measured by."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pegboard.engine import MAX_ROWS, Code, Level, Row
from pegboard.solver.arrays import as_code
from pegboard.solver.book import par
from pegboard.solver.candidates import Candidates
from pegboard.solver.replay import replay
from pegboard.solver.search import Effort, shortlist

# A small part of a hint's search, so that enough games fit in a second.
_SAMPLE = 255
_EFFORT = Effort(work=2400, tries=600)
_GAMES = 48


def mean_rows(level: Level) -> float:
    """The book's mean, or else an estimate that is cached, and the same on every machine.

    The level's limit on rows is ignored, as it would make a short level look easy.
    """
    unlimited = replace(level, id="", rows=MAX_ROWS)
    return par(unlimited) or estimate_mean(unlimited)


@lru_cache(maxsize=128)
def estimate_mean(level: Level) -> float:
    """Plays a quick search against an even sample of the level's codes."""
    secrets = [as_code(pegs) for pegs in Candidates(level, []).sample(_GAMES)]
    return replay(level, secrets, _quick_guess).mean


def _quick_guess(level: Level, rows: Sequence[Row]) -> Code:
    codes = Candidates(level, rows).sample(_SAMPLE)
    return as_code(shortlist(level, codes, level.rows - len(rows), _EFFORT, width=1)[0])
