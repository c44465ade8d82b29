"""What the panel should show, in the game's terms. Times are ages: how long ago a thing began."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pegboard.engine import Code, Keys, Level, Outcome, Row
from pegboard.play.choices import MenuItem
from pegboard.play.controls import Control
from pegboard.play.standings import Record

COVERED = -1


class Place(Enum):
    """Where an entry lies. A code is hidden on the bottom line, which the kit's shield covers."""

    NEXT_ROW = auto()
    CODE_LINE = auto()
    BOTTOM_LINE = auto()


class Entry(NamedTuple):
    """Pegs that are being typed or judged. A hole may hold `COVERED`.

    With `is_ready`, `ok` will play the row. `countdown` runs from 0 to 1 before a row plays itself.
    Where `marks` are given hole by hole, `stepped_keys` has them, and `key_slot` is selected.
    """

    pegs: tuple[int, ...]
    slot: int | None = None
    kept: frozenset[int] = frozenset()
    marks: Keys | None = None
    place: Place = Place.NEXT_ROW
    is_begun: bool = True
    is_ready: bool = False
    countdown: float | None = None
    stepped_keys: str | None = None
    key_slot: int | None = None


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's place in a match, from 0, and colour. With no colour the seat has its own."""

    index: int
    colour: int | None = None


class Mark(Enum):
    """Why rows are pointed at."""

    WRONG = auto()
    CONTRADICTED = auto()
    SETTLING = auto()


class Banner(NamedTuple):
    """A line of text across the board. With no room, it `may_cover_rows` now and then."""

    text: str
    age_ms: int
    may_cover_rows: bool = True


class BoardScene(NamedTuple):
    """The board. Rows and holes count from 0, and players are given as their colours.

    `code` is what the top line uncovers, and `earned` each row's keys peg by peg, where the player
    may know them. `owner` plays this game, and `chosen` the next. `turn` is whose turn it is in a
    match. A refusal blames `refused_holes`, or else the keys being given. A game `is_discounted`
    if it is aided or will not count, and with `is_covered` no peg of it may show.
    """

    level: Level
    age_ms: int
    rows: tuple[Row, ...] = ()
    earned: tuple[str, ...] = ()
    waiting: Code | None = None
    entry: Entry | None = None
    code: tuple[int, ...] | None = None
    hinted_hole: int | None = None
    highlight: int | None = None
    spotlight: int | None = None
    marked_rows: tuple[int, ...] = ()
    mark: Mark = Mark.CONTRADICTED
    owner: int | None = None
    chosen: int | None = None
    turn: Seat | None = None
    is_puzzle: bool = False
    stars: int = 0
    banner: Banner | None = None
    refused_ms: int | None = None
    refused_holes: tuple[int, ...] = ()
    outcome: Outcome | None = None
    ended_ms: int | None = None
    is_animated: bool = True
    is_discounted: bool = False
    is_covered: bool = False


class Ink(Enum):
    PLAIN = auto()
    FAINT = auto()
    APPLIED = auto()
    PENDING = auto()


class Span(NamedTuple):
    text: str
    ink: Ink | Seat = Ink.PLAIN


class MenuScene(NamedTuple):
    """One item and the value on show. Each place is an index, and how many there are.

    It is said in three ways: by a picture; in words, as `upper` over `lower`, or as `brief` where
    there is little room; and in pegs. With `words_first`, the picture would not say what has just
    changed. While `is_browsing`, a knob turns through the items, and not through the values.
    """

    item: MenuItem
    value: object
    age_ms: int
    place: tuple[int, int]
    value_place: tuple[int, int] | None
    is_applied: bool
    upper: tuple[Span, ...]
    lower: tuple[Span, ...]
    brief: tuple[Span, ...]
    item_pegs: tuple[int, ...]
    value_pegs: tuple[int, ...]
    words_first: bool = False
    is_browsing: bool = False
    has_slots: bool = True
    refused_ms: int | None = None


class QuestionScene(NamedTuple):
    """No or Yes. It is `about` what a menu item does, or else about playing the row."""

    yes: bool
    about: MenuItem | None
    age_ms: int


@dataclass(frozen=True, slots=True)
class PowerOffScene:
    age_ms: int = 0


class ScoreScene(NamedTuple):
    """A match's points. Once it is over, `winners` holds one seat, or both for a draw."""

    seats: tuple[Seat, Seat]
    points: tuple[int, int]
    winners: tuple[Seat, ...]
    age_ms: int


class StarsScene(NamedTuple):
    stars: int
    age_ms: int
    is_aided: bool = False


@dataclass(frozen=True, slots=True)
class RecordScene:
    """A personal best: `count` is its rows, or its wins in a row."""

    record: Record
    count: int
    age_ms: int


class ButtonTestScene(NamedTuple):
    """The menu's test. `tested` ends with the latest press."""

    age_ms: int
    fitted: tuple[Control, ...]
    tested: tuple[Control, ...]
    turned: int


Scene = (
    BoardScene
    | MenuScene
    | QuestionScene
    | PowerOffScene
    | ScoreScene
    | StarsScene
    | RecordScene
    | ButtonTestScene
    | None
)
"""None is a dark panel."""
