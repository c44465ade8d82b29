"""Plays many games by a strategy, with the engine as the codemaker."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random

from pegboard.engine import Code, Game, Level, Row
from pegboard.solver.book import ReplayStats
from pegboard.solver.hints import suggest

Strategy = Callable[[Level, Sequence[Row]], Code]


def secrets_of(level: Level, at_most: int | None = None, seed: int = 0) -> list[Code]:
    """Every code of the level, or a uniform sample if there are more than that."""
    indices: Sequence[int] = range(level.code_count)
    if at_most is not None and at_most < level.code_count:
        indices = Random(seed).sample(indices, at_most)
    return [level.code_at(index) for index in indices]


def replay(
    level: Level,
    secrets: Sequence[Code],
    strategy: Strategy = suggest,
    opening: Sequence[Code] = (),
) -> ReplayStats:
    """Plays a game against each secret. A loss counts one row extra, to show in `worst`."""
    games = [Game.start(level, secret) for secret in secrets]
    for guess in opening:
        games = [game if game.is_over else game.play(guess) for game in games]
    lengths = [len(game.rows) + (not game.is_won) for game in _finish(games, strategy)]
    return ReplayStats(len(lengths), sum(lengths), max(lengths))


def _finish(games: list[Game], strategy: Strategy) -> Iterator[Game]:
    """Plays the games to their ends. Those with the same rows share one call of the strategy."""
    alike: dict[tuple[Row, ...], list[Game]] = defaultdict(list)
    for game in games:
        alike[game.rows].append(game)
    for rows, group in alike.items():
        if group[0].is_over:
            yield from group
        else:
            guess = strategy(group[0].level, rows)
            yield from _finish([game.play(guess) for game in group], strategy)
