"""What the simulator's page sees and hears: in full at this machine, and in public elsewhere."""

from dataclasses import dataclass, replace
from itertools import islice

from pegboard.daemon.board import Board
from pegboard.display.scene import COVERED
from pegboard.engine import Code
from pegboard.play import menu
from pegboard.play.bindings import Context
from pegboard.play.choices import MenuItem
from pegboard.play.controls import Keypad
from pegboard.play.schemes import contexts_of
from pegboard.play.state import Menu, State
from pegboard.threads import Feed
from pegboard.view.gestures import GestureView, gestures_in
from pegboard.view.menu_scenes import value_name
from pegboard.view.scenes import board_scene, is_daily_covered
from pegboard.view.status import Status, status_of, untyped
from pegboard_sim.advice import Advice, advice_for
from pegboard_sim.rig import Rig

# More than the longest tune has, so that a page which misses some views misses no note.
_CHANGES_SENT = 24


@dataclass(frozen=True, slots=True)
class BoardView:
    """What can be seen and heard at the board, which is more than the public status.

    `typing` is a code being hidden, with `?` for a covered peg, and `typing_slot` its selected
    hole, from 1. Without a game, as in the self-test, there is no `status` but a `prompt`.
    `menu_value` is the value that the menu has on show, and `brightness` the step in use.
    `gestures` are those that work now, and `level` is the chosen one, which a puzzle's is not.
    While a finished daily `is_covered`, the status has `?` for each of its pegs.
    `sound` holds the latest changes at the piezo's pin, each as (time_ms, hertz).
    """

    pixels: tuple[int, ...]
    status: Status | None = None
    typing: str | None = None
    typing_slot: int | None = None
    spotlight: int | None = None
    prompt: str | None = None
    menu_items: tuple[MenuItem, ...] = ()
    menu_value: str | None = None
    advice: Advice | None = None
    gestures: tuple[GestureView, ...] = ()
    level: str | None = None
    is_covered: bool = False
    brightness: int | None = None
    powered_off: bool = False
    sound: tuple[tuple[int, int], ...] = ()


class BoardWatcher:
    """Keeps both views up to date. While presses are private, the public one is the publisher's."""

    def __init__(self, rig: Rig, board: Board | None, has_knob: bool) -> None:
        self.full: Feed[BoardView] = Feed(BoardView(tuple(rig.panel.pixels)))
        self.public: Feed[BoardView] = Feed(BoardView(()))
        self._rig, self._board, self._has_knob = rig, board, has_knob
        self._seen: object = None
        self._was_private = False
        self._private_until_ms = -1

    def poll(self, prompt: str | None, even_unwatched: bool) -> None:
        board, now_ms = self._board, self._rig.hardware.clock()
        is_private = board is not None and board.state.is_private
        if is_private or self._was_private:
            self._private_until_ms = now_ms
        self._was_private = is_private
        if even_unwatched or self.full.listeners or self.public.listeners:
            self._look(prompt, now_ms)

    def as_built(self, keypad: Keypad) -> Keypad:
        """Leaves out the spare encoder, which the page does not draw."""
        return keypad._replace(has_encoder=self._has_knob)

    def _look(self, prompt: str | None, now_ms: int) -> None:
        board, panel = self._board, self._rig.panel
        sound = tuple(islice(reversed(self._rig.buzzer.changes), _CHANGES_SENT))[::-1]
        status = board.publisher.status.value if board else None
        is_covered = board is not None and is_daily_covered(board.state, now_ms)
        seen = (panel.frames, board and board.state, status, prompt, sound, is_covered)
        if seen == self._seen:
            return
        self._seen = seen
        view = BoardView(tuple(panel.pixels), prompt=prompt, sound=sound, is_covered=is_covered)
        if board and status:
            config = replace(board.state.config, keypad=self.as_built(board.state.config.keypad))
            state = board.state._replace(config=config)
            view = _with_game(view, state, status, now_ms)
            _update(self.public, self._in_public(view, board, state))
        _update(self.full, view)

    def _in_public(self, view: BoardView, board: Board, state: State) -> BoardView:
        # Not the panel's own pixels: behind a Pico, they may still show the last thing typed.
        pixels = tuple(int(pixel, 16) for pixel in board.publisher.leds().pixels)
        status = board.publisher.status.value
        if view.is_covered:
            status = _covered(status)
        if state.is_private:
            return _blind(BoardView(pixels, status, is_covered=view.is_covered), state)
        # The clicks of private presses would give their count and rhythm away, even afterwards.
        sound = tuple(change for change in view.sound if change[0] > self._private_until_ms)
        return replace(view, pixels=pixels, status=status, sound=sound)


def _update(feed: Feed[BoardView], view: BoardView) -> None:
    if view != feed.value:
        feed.set(view)


def _covered(status: Status) -> Status:
    """Keeps only the keys. Which rows were hinted would tell too, as anyone can ask for a hint."""
    cover = "?" * status.level.pegs
    rows = tuple(replace(row, guess=cover) for row in status.rows)
    return replace(status, secret=cover, rows=rows, hinted_rows=(), remaining=None)


def _blind(view: BoardView, state: State) -> BoardView:
    """Adds the help for typing in secret, as it is before the first press."""
    if state.is_hiding:
        state = untyped(state)
    else:
        shown = Menu(MenuItem.NUMBER, "", 0)
        state = state._replace(menu=shown, question=None, refused=None, asleep=False)
    contexts = _contexts(state)
    advice = advice_for(state, contexts, is_blind=True)
    return replace(view, advice=advice, gestures=gestures_in(state.config.keypad, contexts))


def _contexts(state: State) -> tuple[Context, ...]:
    """Those that hold once the knob is at rest."""
    return contexts_of(state, state.moving_until_ms)


def _with_game(view: BoardView, state: State, public: Status, now_ms: int) -> BoardView:
    scene, contexts = board_scene(state, now_ms), _contexts(state)
    status = status_of(
        state, public.health, public.revision, public.history_revision, public.game_id or 0
    )
    view = replace(
        view,
        status=_covered(status) if view.is_covered else status,
        advice=advice_for(state, contexts, view.is_covered),
        gestures=gestures_in(state.config.keypad, contexts),
        level=state.choices.level.id,
        spotlight=scene.spotlight,
        brightness=menu.previewed(state).brightness,
        powered_off=state.powering_off,
    )
    if state.menu:
        view = replace(
            view,
            menu_items=tuple(menu.items(state)),
            menu_value=value_name(state.menu),
        )
    if not (state.is_hiding and scene.entry):
        return view
    typing = "".join("?" if peg == COVERED else str(Code([peg])) for peg in scene.entry.pegs)
    slot = scene.entry.slot
    return replace(view, typing=typing, typing_slot=None if slot is None else slot + 1)
