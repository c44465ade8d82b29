"""What the simulator's page can do. It stands for a person at the board, and works the switches.

The web's thread calls in, and the work is done on the board's thread. Each action is a generator
that yields the times at which it wants to go on.

The board times the edges at its pins, and a page's release can be any time on its way. So a page
may promise to confirm each hold. The board's clock then waits just short of the hold, until the
confirmation or the release has come. It also waits for each timed edge, so no stall stretches one.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from pegboard.config import Settings
from pegboard.daemon.board import Board
from pegboard.devices.base import earliest
from pegboard.devices.gpio.debounce import SETTLE_MS
from pegboard.play.choices import MenuItem
from pegboard.play.controls import Control, Turn
from pegboard.play.events import NewGame
from pegboard.play.gestures import SLOWER_COLOUR_MS
from pegboard.play.state import State
from pegboard.play.turns import check_request
from pegboard.threads import Feed, Inbox
from pegboard_sim import shortcuts
from pegboard_sim.board_view import BoardView, BoardWatcher
from pegboard_sim.links import has_own_knob
from pegboard_sim.pausable_clock import PausableClock
from pegboard_sim.rig import Rig

# How long the clock waits for a page, before its buttons are let go as taps.
PATIENCE_MS = 10_000
# How far a release keeps from the moment of a hold, for the bounce and a Pico's link.
_MARGIN_MS = 50

_Steps = Iterator[int]


@dataclass(slots=True)
class _Action:
    steps: _Steps
    future: Future[None]
    due_ms: int = 0


class RemoteControl:
    """A part of the loop, polled after the board. Each action's future ends once it has settled.

    `clock` is the board's own, unless its time is virtual and so never runs ahead.
    """

    def __init__(
        self,
        settings: Settings,
        rig: Rig,
        inbox: Inbox,
        board: Board | None,
        clock: PausableClock | None = None,
    ) -> None:
        self.settings = settings
        self.prompt: str | None = None
        self.views = BoardWatcher(rig, board, has_own_knob(settings))
        self._switches, self._now = rig.switches, rig.hardware.clock
        self._inbox, self._board, self._clock = inbox, board, clock
        self._actions: list[_Action] = []
        self._typing_order = shortcuts.TypingOrder()
        self._moved_at_ms = self._now()
        self._tap_until_ms: dict[Control, int] = {}
        self._paused_when_heard_ms = 0

    def move(
        self, control: Control, down: bool, after_ms: int = 0, will_confirm: bool = False
    ) -> Future[None]:
        """Moves a switch, no sooner than `after_ms` after the last move.

        A press with `will_confirm` stays a tap until `confirm_hold`. The future fails with
        `InputError` if the build has no such button.
        """

        def steps() -> _Steps:
            due_ms = self._moved_at_ms + after_ms
            yield min(due_ms, self._tap_until_ms.get(control, due_ms))
            self._move_switch(control, down)
            if down and will_confirm:
                hold_at_ms = self._moved_at_ms + self._hold_ms(control)
                self._tap_until_ms[control] = hold_at_ms - _MARGIN_MS

        return self._begin(steps())

    def confirm_hold(self, control: Control) -> Future[None]:
        """Lets a press become a hold. The future ends once it has."""

        def steps() -> _Steps:
            if control in self._tap_until_ms:
                yield self._tap_until_ms.pop(control) + 2 * _MARGIN_MS
                self._moved_at_ms = self._now()

        return self._begin(steps())

    def take_back(self) -> Future[None]:
        return self._begin(self._push(lambda state: shortcuts.take_back(state, self._typing_order)))

    def copy(self, row: int, hole: int | None) -> Future[None]:
        return self._begin(self._push(lambda state: shortcuts.copy(state, row, hole)))

    def place(self, hole: int, colour: int | None) -> Future[None]:
        return self._begin(self._push(lambda state: shortcuts.place(state, hole, colour)))

    def toggle_menu(self) -> Future[None]:
        return self._begin(self._push(shortcuts.toggle_menu))

    def go_to_item(self, item: MenuItem) -> Future[None]:
        return self._begin(self._push(lambda state: shortcuts.go_to_item(state, item)))

    def turn(self, clicks: int) -> Future[None]:
        return self._begin(_at_once(lambda: self._switches.turn(clicks)))

    def start(self, game: NewGame) -> Future[None]:
        """Starts a game. The future fails with `IllegalMove` if its code or number is unfit."""

        def start_game() -> None:
            if self._board:
                check_request(game, self._board.state)
                self._board.handle(game)

        return self._begin(_at_once(start_game))

    def refresh_views(self) -> Future[None]:
        """Brings the views up to date, so that a page's first one is not from its last visit."""
        return self._begin(_at_once(lambda: self.views.poll(self.prompt, even_unwatched=True)))

    def watch(self, view: Feed[BoardView], listener: Callable[[], object]) -> None:
        view.listeners.append(listener)
        self._inbox.wake()

    def deadline(self) -> int | None:
        # A paused clock never reaches this, so the loop looks in now and then.
        look_in_ms = self._now() + 2 * _MARGIN_MS if self._clock and self._tap_until_ms else None
        return earliest(look_in_ms, *(action.due_ms for action in self._actions))

    def poll(self, now_ms: int) -> None:
        if self._board:
            self._typing_order.follow(self._board.state)
        self.views.poll(self.prompt, even_unwatched=False)
        for action in [action for action in self._actions if action.due_ms <= now_ms]:
            self._go_on(action)
        if self._clock and self._clock.paused_ms - self._paused_when_heard_ms > PATIENCE_MS:
            for control in list(self._tap_until_ms):
                self.move(control, down=False)

    def _begin(self, steps: _Steps) -> Future[None]:
        def settled() -> _Steps:
            yield from steps
            yield from self._settle()

        action = _Action(settled(), Future())

        def begin() -> None:
            self._paused_when_heard_ms = self._clock.paused_ms if self._clock else 0
            if action.future.set_running_or_notify_cancel():
                self._actions.append(action)
                self._go_on(action)

        self._inbox.post(begin)
        return action.future

    def _go_on(self, action: _Action) -> None:
        """Runs an action until it must wait, and tells the clock how far it may go meanwhile."""
        now_ms = self._now()
        try:
            action.due_ms = next(due_ms for due_ms in action.steps if due_ms > now_ms)
        except StopIteration:
            action.future.set_result(None)
        except Exception as error:
            action.future.set_exception(error)
        if action.future.done():
            self._actions.remove(action)
        if self._clock:
            due = [action.due_ms for action in self._actions] or self._tap_until_ms.values()
            self._clock.pause_at(min(due, default=None))

    def _push(self, plan: Callable[[State], shortcuts.Plan]) -> _Steps:
        if self._board is None:
            return
        state = self._board.state
        for move in shortcuts.wake(state) if state.asleep else plan(state):
            if isinstance(move, Turn):
                self._switches.turn(move.clicks)
                yield from self._settle()
                continue
            control, is_hold = move
            self._move_switch(control, down=True)
            yield from self._settle()
            if is_hold:
                yield self._moved_at_ms + self._hold_ms(control) + _MARGIN_MS
            self._move_switch(control, down=False)
            yield from self._settle()

    def _settle(self) -> _Steps:
        while (bounce_ms := self._switches.deadline()) is not None:
            yield max(bounce_ms, self._now() + 1)
        yield self._now() + SETTLE_MS + 1

    def _move_switch(self, control: Control, down: bool) -> None:
        now_ms = self._now()
        self._switches.move(control, down)
        self._moved_at_ms = now_ms
        self._tap_until_ms.pop(control, None)

    def _hold_ms(self, control: Control) -> int:
        return self.settings.game.hold_ms + (SLOWER_COLOUR_MS if control.colour else 0)


def _at_once(call: Callable[[], object]) -> _Steps:
    call()
    yield from ()
