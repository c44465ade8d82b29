"""Lists what a build cannot play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from pegboard.engine import Level
from pegboard.play.choices import Mode, PlayConfig
from pegboard.puzzles import ladder


def unplayable(config: PlayConfig, levels: Iterable[Level]) -> Iterator[tuple[str, str]]:
    """Gives the name of each level, mode or set of puzzles that it cannot, and the reason."""
    for level in levels:
        if reason := config.why_not(level):
            yield level.id, reason
    puzzles: dict[str | None, list[int]] = defaultdict(list)
    for puzzle in ladder():
        puzzles[config.why_not(puzzle.level, Mode.PUZZLE)].append(puzzle.number)
    for reason, numbers in puzzles.items():
        if None not in puzzles:
            yield f"the mode {Mode.PUZZLE}", f"no puzzle fits. In the first, {reason}"
            return
        if reason:
            yield f"puzzles {', '.join(_runs(numbers))}", f"in each, {reason}"


def _runs(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)
