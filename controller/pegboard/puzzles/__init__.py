"""The ladder of puzzles, and hints for them. Needs the engine and the standard library only."""

from pegboard.puzzles.puzzle import LEVEL_ID, Puzzle, Step, ladder, read_ladder

__all__ = ["LEVEL_ID", "Puzzle", "Step", "ladder", "read_ladder"]
