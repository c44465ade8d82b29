"""The public status. Its field names are part of the API.

The code appears here only once the game has ended. While one is being hidden, the status is
made from a copy of the state without the typed pegs.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import Self, assert_never

from pegboard.engine import EmptyHoles, KeyRule, Level, Match, MatchLength, Outcome, Row
from pegboard.faults import Fault, FaultCode
from pegboard.play.choices import GUEST, KeyStyle, MenuItem, Mode, Player, ThemeName
from pegboard.play.coach import marked_rows
from pegboard.play.controls import Scheme
from pegboard.play.draft import Draft
from pegboard.play.effects import Parked
from pegboard.play.game_info import AnyGame, Origin
from pegboard.play.gestures import PressTracker
from pegboard.play.notices import Notice
from pegboard.play.phases import (
    AwaitingCode,
    Ended,
    Guessing,
    Hiding,
    Marking,
    Phase,
    Revealing,
    Solving,
    draft_in,
    rows_in,
    wrong_rows_of,
)
from pegboard.play.standings import Record
from pegboard.play.state import State
from pegboard.view.health import Health
from pegboard.view.menu_scenes import item_pegs, value_name
from pegboard.words.language import ENGLISH, Message

Names = Mapping[str, str]


class PhaseName(StrEnum):
    SETTING = auto()
    GUESSING = auto()
    MARKING = auto()
    REVEALING = auto()
    WON = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class LevelView:
    id: str
    pegs: int
    colours: int
    rows: int
    max_repeats: int
    empty_holes: EmptyHoles
    keys: KeyRule

    @classmethod
    def of(cls, level: Level) -> Self:
        return cls(
            level.id,
            level.pegs,
            level.colours,
            level.rows,
            level.max_repeats,
            level.empty_holes,
            level.keys,
        )


@dataclass(frozen=True, slots=True)
class RowView:
    guess: str
    black: int
    white: int

    @staticmethod
    @lru_cache(maxsize=64)
    def of(row: Row) -> "RowView":
        if row.holes is None:
            return RowView(str(row.guess), row.black, row.white)
        return PerHoleRowView(str(row.guess), row.black, row.white, row.holes)


@dataclass(frozen=True, slots=True)
class PerHoleRowView(RowView):
    """A row on a level with per-hole keys. `holes` has `b`, `w` or `.` for each peg."""

    holes: str


AnyRowView = PerHoleRowView | RowView


@dataclass(frozen=True, slots=True)
class Marks:
    black: int
    white: int


@dataclass(frozen=True, slots=True)
class MatchPlayer:
    """A player in a match. `label` is what a page shows: their own name, or one to translate."""

    name: str
    points: int
    colour: Player | None
    label: Message | str

    @classmethod
    def of(
        cls, seat: int, colour: Player | None, points: int, names: Names, seat_name: str
    ) -> Self:
        if colour:
            name, default = names.get(colour, colour.title()), Message(f"player.{colour}", {})
        else:
            name, default = seat_name, Message("match.player", {"number": seat + 1})
        return cls(name, points, colour, default if name == ENGLISH.translate(default) else name)


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match. `codemaker` and `winner` index `players`. `rounds` is the match's length."""

    round: int
    codemaker: int
    players: tuple[MatchPlayer, ...]
    over: bool
    winner: int | None
    rounds: MatchLength


@dataclass(frozen=True, slots=True)
class QuestionView:
    """No or Yes, on a board with few buttons. `about` is the hold that the kit would ask for."""

    about: Notice
    yes: bool
    text: Message


@dataclass(frozen=True, slots=True)
class ParkedView:
    """A game that waits for its players, of whom null is the guest. `rows` counts those played."""

    players: tuple[Player | None, ...]
    labels: tuple[Message | str, ...]
    mode: Mode
    level: str
    rows: int

    @classmethod
    def of(cls, game: Parked, names: Names) -> Self:
        info = game.info
        labels = tuple(
            names.get(player or GUEST) or Message(f"player.{player or GUEST}", {})
            for player in info.players
        )
        return cls(info.players, labels, info.mode, info.level.id, len(rows_in(game.phase)))


@dataclass(frozen=True)
class Status:
    """The game as it stands. Holes and rows count from 1.

    `player` breaks this code, and `chosen_player` was chosen in the menu. `history_revision` grows
    whenever ended games have reached the disk. `game_id` is an ended game's id in the history.
    """

    revision: int
    mode: Mode
    phase: PhaseName
    menu: bool
    level: LevelView
    rows: tuple[AnyRowView, ...]
    draft: str | None
    slot: int | None
    kept: tuple[int, ...]
    marks: Marks | None
    notice: Notice | None
    secret: str | None
    remaining: int | None
    match: MatchView | None
    health: Health
    outcome: Outcome | None
    hinted_rows: tuple[int, ...]
    wrong_rows: tuple[int, ...]
    highlight: int | None
    menu_item: MenuItem | None
    menu_value: str | None
    menu_pegs: str | None
    asleep: bool
    theme: ThemeName
    key_style: KeyStyle
    player: Player | None
    player_name: str | None
    chosen_player: Player | None
    puzzle: int | None
    date: str | None
    today: bool
    origin: Origin
    given_rows: int
    marked_rows: tuple[int, ...]
    hints: bool
    coach: bool
    stars: int | None
    records: tuple[Record, ...]
    number: int | None
    history_revision: int
    headline: Message
    scheme: Scheme
    question: QuestionView | None
    parked: tuple[ParkedView, ...]
    opponent: Player | None
    game_id: int | None


def status_of(
    state: State, health: Health, revision: int = 0, history_revision: int = 0, last_id: int = 0
) -> Status:
    """Makes the status. While a code is hidden, only that of `untyped(state)` may be published."""
    phase, rows, draft = state.phase, rows_in(state.phase), draft_in(state.phase)
    info = state.info
    ended = phase.game if isinstance(phase, Ended) else None
    match = _match_view(state, state.match) if state.match else None
    return Status(
        revision=revision,
        mode=state.mode,
        phase=_phase_name(phase),
        menu=state.menu is not None,
        level=LevelView.of(state.level),
        rows=tuple(map(RowView.of, rows)),
        draft=_draft_text(phase),
        slot=draft.slot + 1 if draft and not (state.is_hiding or draft.at_end) else None,
        kept=tuple(sorted(hole + 1 for hole in draft.kept)) if draft else (),
        marks=Marks(*phase.marks) if isinstance(phase, Marking) else None,
        notice=state.refused.notice if state.refused else None,
        secret=str(ended.secret) if ended and ended.secret else None,
        remaining=state.remaining,
        match=match,
        health=health,
        outcome=ended.outcome if ended else None,
        hinted_rows=hinted_numbers(rows),
        wrong_rows=wrong_numbers(ended),
        highlight=None if state.highlight is None else state.highlight + 1,
        menu_item=state.menu.item if state.menu else None,
        # A game number is as secret as its code.
        menu_value=value_name(state.menu) if state.menu and not state.is_private else None,
        menu_pegs=_menu_pegs(state),
        asleep=state.asleep,
        theme=state.choices.theme,
        key_style=state.choices.key_style,
        player=info.player,
        player_name=state.config.names.get(info.player) if info.player else None,
        chosen_player=state.choices.player,
        puzzle=info.puzzle,
        date=info.date.isoformat() if info.date else None,
        today=info.date is not None and info.date >= state.today,
        origin=info.origin,
        given_rows=info.given_rows,
        marked_rows=tuple(row + 1 for row in marked_rows(state)),
        hints=info.hints,
        coach=state.is_coaching,
        stars=state.stars,
        records=phase.records if isinstance(phase, Ended) else (),
        number=state.game_number,
        history_revision=history_revision,
        headline=_headline(state, match),
        parked=tuple(ParkedView.of(game, state.config.names) for game in state.parked),
        opponent=state.choices.opponent,
        game_id=last_id or None if ended else None,
        scheme=state.config.keypad.scheme,
        question=_question_view(state),
    )


def hinted_numbers(rows: tuple[Row, ...]) -> tuple[int, ...]:
    return tuple(number for number, row in enumerate(rows, 1) if row.hinted)


def wrong_numbers(game: AnyGame | None) -> tuple[int, ...]:
    return tuple(row + 1 for row in wrong_rows_of(game))


def untyped(state: State) -> State:
    """Returns the state without the code being hidden, or any trace of its button presses."""
    phase = Hiding(Draft.blank(state.level.pegs))
    state = state._replace(phase=phase, buttons=PressTracker(), has_chosen_peek=False)
    return state._replace(menu=None, question=None, refused=None, asleep=False)


def stuck_buttons(state: State) -> tuple[Fault, ...]:
    """Returns a fault for each stuck button, but none that could reveal a colour in mid-game."""
    is_over = isinstance(state.phase, Ended)
    stuck = (t for t in state.buttons.down if t.stuck and (is_over or not t.private))
    return tuple(Fault(FaultCode.STUCK_BUTTON, pressed.control.value) for pressed in stuck)


def _question_view(state: State) -> QuestionView | None:
    if (question := state.question) is None:
        return None
    if state.menu:
        text = Message("question.item", {"item": Message(f"menu.{state.menu.item}", {})})
    else:
        is_hint = question.about is Notice.HOLD_FOR_HINT
        text = Message("question.hint" if is_hint else "question.play", {})
    return QuestionView(question.about, question.yes, text)


def _menu_pegs(state: State) -> str | None:
    """The pegs that stand for the menu's item, on a board that has no pictures."""
    is_in_pegs = state.config.shows_menu_in_pegs
    return str(item_pegs(state.menu.item)) if state.menu and is_in_pegs else None


def _phase_name(phase: Phase) -> PhaseName:
    match phase:
        case Hiding():
            return PhaseName.SETTING
        case Marking():
            return PhaseName.MARKING
        case Revealing():
            return PhaseName.REVEALING
        case Ended(game):
            return PhaseName.WON if game.is_won else PhaseName.LOST
        case AwaitingCode() | Guessing() | Solving():
            return PhaseName.GUESSING
    assert_never(phase)


def _draft_text(phase: Phase) -> str | None:
    match phase:
        case Guessing(waiting=waiting) if waiting:
            return str(phase.guesses[-1])
        case Guessing(draft=draft) | Solving(draft=draft) | Revealing(draft=draft):
            return str(draft.pegs)
        case Marking(guess=guess):
            return str(guess) if guess else None
        case AwaitingCode() | Hiding() | Ended():
            return None
    assert_never(phase)


def _match_view(state: State, match: Match) -> MatchView:
    config, seated = state.config, state.seated_players
    players = tuple(
        MatchPlayer.of(seat, colour, match.points[seat], config.names, config.seat_names[seat])
        for seat, colour in enumerate(seated)
    )
    return MatchView(
        state.round, state.codemaker, players, match.is_over, match.winner, match.length
    )


def _headline(state: State, match: MatchView | None) -> Message:
    if match and match.over:
        if match.winner is None:
            return Message("story.draw", {})
        return Message("story.winner", {"name": match.players[match.winner].label})
    phase = state.phase
    args: dict[str, int | str | Message] = {"count": len(rows_in(phase))}
    if match:
        seat = match.codemaker if isinstance(phase, Hiding) else 1 - match.codemaker
        args["name"] = match.players[seat].label
    outcome = phase.game.outcome if isinstance(phase, Ended) else None
    # In reverse, it is the player's turn only once the board has made its guess.
    now = None if isinstance(phase, Marking) and not phase.guess else _phase_name(phase)
    told = (word for word in (outcome, now) if word and word != PhaseName.GUESSING)
    event = next((word for word in told if word in ENGLISH.table["story"][state.mode]), "guessing")
    return Message(f"story.{state.mode}.{event}", args)
