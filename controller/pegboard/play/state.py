"""The whole state of the board, as one frozen value."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from pegboard.engine import Game, KeyRule, Level, Match, ReverseGame, number_of, stars
from pegboard.play.actions import Action, Verb
from pegboard.play.choices import Choices, MenuItem, Mode, PlayConfig, Player, Switch
from pegboard.play.controls import Control
from pegboard.play.effects import Effect, Parked, Position, Snapshot
from pegboard.play.events import Counted, MeanFound
from pegboard.play.game_info import Finished, GameInfo
from pegboard.play.gestures import PressTracker
from pegboard.play.notices import Notice, Refused
from pegboard.play.phases import AwaitingCode, Ended, Guessing, Hiding, Phase, game_in, rows_in
from pegboard.play.standings import Standings

_number_of = lru_cache(maxsize=2)(number_of)


@dataclass(frozen=True, slots=True)
class Menu:
    """The open menu. `value` is on show but not yet applied, and can be a game number.

    `entered` is whether a lone knob now turns the value, and not the item. `tested` lists the
    presses of a running button test, and `turned` its encoder clicks.
    """

    item: MenuItem
    value: object = field(repr=False)
    since_ms: int
    tested: tuple[Control, ...] | None = None
    turned: int = 0
    entered: bool = False


class Question(NamedTuple):
    """No or Yes, asked where the kit would ask for a hold. Yes confirms the action."""

    about: Notice
    action: Action
    since_ms: int
    yes: bool = False


class Requested(NamedTuple):
    """What has been asked of the world already, so that nothing is asked twice."""

    asked: tuple[Effect, ...] = ()
    saved: Snapshot | None = None
    save_at_ms: int | None = None
    abandoned: tuple[Finished, ...] = ()


class State(NamedTuple):
    """A press copies this several times, which is quicker for a named tuple than a dataclass."""

    config: PlayConfig
    today: date
    standings: Standings

    # What a restart brings back.
    choices: Choices
    info: GameInfo
    phase: Phase
    match: Match | None = None
    playing_ms: int = 0
    parked: tuple[Parked, ...] = ()

    # The solver's latest answers.
    counted: Counted | None = None
    mean: MeanFound | None = None

    # What the player is in the middle of.
    buttons: PressTracker = PressTracker()
    highlight: int | None = None
    menu: Menu | None = None
    question: Question | None = None
    refused: Refused | None = None
    has_chosen_peek: bool = False
    active_at_ms: int = 0
    ok_at_ms: int | None = None
    ignore_ok_until_ms: int = 0
    moving_until_ms: int = 0
    # The menu has just timed out, so a press may have been meant for it.
    wary_until_ms: int = 0
    asleep: bool = False
    powering_off: bool = False

    requested: Requested = Requested()

    @property
    def level(self) -> Level:
        return self.info.level

    @property
    def mode(self) -> Mode:
        return self.info.mode

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.choices, self.info, self.phase, self.match, self.playing_ms, self.parked
        )

    @property
    def position(self) -> Position:
        """What the solver may know. A person marks with grouped keys, on any level."""
        level = self.level
        if level.keys is KeyRule.PER_HOLE and isinstance(game_in(self.phase), ReverseGame):
            level = replace(level, keys=KeyRule.GROUPED)
        return Position(level, rows_in(self.phase))

    @property
    def remaining(self) -> int | None:
        """How many codes are still possible, once that is known, and unless keys are wrong."""
        position, counted = self.position, self.counted
        if not position.rows:
            return position.level.code_count
        is_fresh = counted is not None and counted.question.position == position
        return (counted.remaining or None) if counted and is_fresh else None

    @property
    def is_rated(self) -> bool:
        """Whether a player has just won a game whose stars go by the solver's mean."""
        phase = self.phase
        if not isinstance(phase, Ended) or phase.puzzle_stars:
            return False
        return isinstance(phase.game, Game) and phase.game.is_won

    @property
    def lacks_mean(self) -> bool:
        """Whether the solver has yet to give this level's mean, which a win's stars need."""
        return self.mean is None or self.mean.question.level != self.level

    @property
    def stars(self) -> int | None:
        """The stars that the ended game earned, once they are known."""
        phase, mean = self.phase, self.mean
        if not isinstance(phase, Ended):
            return None
        if self.is_rated and mean and mean.mean_rows and not self.lacks_mean:
            return stars(len(phase.game.rows), mean.mean_rows, self.info.is_aided(phase.game))
        return phase.puzzle_stars

    @property
    def game_number(self) -> int | None:
        """A solo game's number, once it has ended. Until then it would reveal the code."""
        phase = self.phase
        if isinstance(phase, Ended) and phase.game.secret and self.info.is_numbered:
            return _number_of(self.level, phase.game.secret)
        return None

    @property
    def is_coaching(self) -> bool:
        is_guessing = isinstance(self.phase, Guessing)
        return is_guessing and self.info.hints and self.choices.coach is Switch.ON

    @property
    def round(self) -> int:
        """A match's round, counted from 1. An ended round lasts until the next begins."""
        scored = len(self.match.scores) if self.match else 0
        return scored if isinstance(self.phase, Ended) else scored + 1

    @property
    def codemaker(self) -> int:
        """The seat, 0 or 1, that hides this round's code."""
        return (self.round - 1) % 2

    @property
    def seated_players(self) -> tuple[Player | None, Player | None]:
        """A match's players, starting with the first codemaker."""
        info = self.info
        return (info.player, info.codemaker) if self.codemaker else (info.codemaker, info.player)

    @property
    def is_hiding(self) -> bool:
        return isinstance(self.phase, Hiding)

    @property
    def awaits_code(self) -> bool:
        """Whether the board must draw a code: to be broken, or for a codemaker to start from."""
        if isinstance(self.phase, Hiding):
            draft = self.phase.draft
            return self.config.keypad.scheme.steps_pegs and draft.pegs.is_blank and not draft.edited
        return isinstance(self.phase, AwaitingCode)

    @property
    def is_peeking(self) -> bool:
        return self.has_chosen_peek or any(hold.verb is Verb.PEEK for hold in self.buttons.holding)

    @property
    def spotlight(self) -> int | None:
        """The colour that is being held, to show where it is on the board."""
        for hold in self.buttons.holding:
            if hold.verb is Verb.SPOTLIGHT:
                return hold.number
        return None

    @property
    def is_private(self) -> bool:
        """Whether presses could give a code away: while one is hidden, or its number is typed."""
        return self.is_hiding or (self.menu is not None and self.menu.item is MenuItem.NUMBER)

    def with_phase(self, phase: Phase) -> "State":
        return self._replace(phase=phase)

    def next_turn(self, phase: Phase) -> "State":
        """Moves on to another row or phase. No gesture carries over from the last."""
        buttons = self.buttons.spend_all()
        return self._replace(phase=phase, buttons=buttons, highlight=None, question=None)
