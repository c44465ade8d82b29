"""Key pegs: what a guess earns against a code."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from pegboard.engine.code import Code, CodeLike
from pegboard.engine.illegal import IllegalMove, Reason

# How per-hole keys are written, one character a hole.
BLACK, WHITE, NO_KEY = "b", "w", "."


class Keys(NamedTuple):
    black: int = 0
    white: int = 0


def score(code: CodeLike, guess: CodeLike) -> Keys:
    """Counts the black and the white keys that the guess earns.

    An empty hole needs no special case: only a code that holds one can match it.
    """
    code, guess = _of_one_length(code, guess)
    black = sum(hidden == guessed for hidden, guessed in zip(code, guess, strict=True))
    shared = sum(min(code.count(peg), guess.count(peg)) for peg in set(guess))
    return Keys(black, shared - black)


def score_holes(code: CodeLike, guess: CodeLike) -> str:
    """The key that each peg earns, such as `wwb.`. Blacks go first, then whites from the left."""
    pairs = list(zip(*_of_one_length(code, guess), strict=True))
    unmatched = [hidden for hidden, guessed in pairs if hidden != guessed]
    keys = ""
    for hidden, guessed in pairs:
        if hidden == guessed:
            keys += BLACK
        elif guessed in unmatched:
            unmatched.remove(guessed)
            keys += WHITE
        else:
            keys += NO_KEY
    return keys


def _of_one_length(code: CodeLike, guess: CodeLike) -> tuple[Code, Code]:
    code, guess = Code.parse(code), Code.parse(guess)
    if len(code) != len(guess):
        text = f"the code has {len(code)} holes, and the guess {len(guess)}"
        raise IllegalMove(Reason.WRONG_LENGTH, text)
    return code, guess


@dataclass(frozen=True, slots=True)
class Row:
    """A guess and its keys. `holes` is set where the player was told which peg earned which."""

    guess: Code
    black: int
    white: int
    hinted: bool = False
    holes: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "guess", Code.parse(self.guess))

    @classmethod
    def per_hole(cls, guess: CodeLike, holes: str, *, hinted: bool = False) -> Self:
        """A row with per-hole keys, from which its black and white keys are counted."""
        return cls(Code.parse(guess), holes.count(BLACK), holes.count(WHITE), hinted, holes)

    @property
    def keys(self) -> Keys:
        return Keys(self.black, self.white)

    @property
    def wins(self) -> bool:
        return self.black == len(self.guess)

    def admits(self, code: CodeLike) -> bool:
        """Whether `code` would have given this row these keys."""
        code = Code.parse(code)
        if self.holes is not None and score_holes(code, self.guess) != self.holes:
            return False
        return score(code, self.guess) == self.keys
