"""What the simulator's page sees and hears: in full at this machine, and in public elsewhere."""

from dataclasses import dataclass, replace
from itertools import islice

from pegboard.daemon.board import Board
from pegboard.display.scene import COVERED
from pegboard.engine import Code
from pegboard.play import menu
from pegboard.play.choices import MenuItem
from pegboard.play.state import State
from pegboard.threads import Feed
from pegboard.view.menu_scenes import value_name
from pegboard.view.scenes import board_scene
from pegboard.view.status import Status, status_of
from pegboard_sim.rig import Rig

# More than the longest tune has, so that a page which misses some views misses no note.
_CHANGES_SENT = 24


@dataclass(frozen=True, slots=True)
class BoardView:
    """What can be seen and heard at the board, which is more than the public status.

    `typing` is a code being hidden, with `?` for a covered peg, and `typing_slot` its selected
    hole, from 1. Without a game, as in the self-test, there is no `status` but a `prompt`.
    `menu_value` is the value that the menu has on show, and `brightness` the step in use.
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
    testing: bool = False
    brightness: int | None = None
    powered_off: bool = False
    sound: tuple[tuple[int, int], ...] = ()


class BoardWatcher:
    """Keeps both views up to date. While presses are private, the public one is the publisher's."""

    def __init__(self, rig: Rig, board: Board | None) -> None:
        self.full: Feed[BoardView] = Feed(BoardView(tuple(rig.panel.pixels)))
        self.public: Feed[BoardView] = Feed(BoardView(()))
        self._rig, self._board = rig, board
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

    def _look(self, prompt: str | None, now_ms: int) -> None:
        board, panel = self._board, self._rig.panel
        sound = tuple(islice(reversed(self._rig.buzzer.changes), _CHANGES_SENT))[::-1]
        status = board.publisher.status.value if board else None
        seen = (panel.frames, board and board.state, status, prompt, sound)
        if seen == self._seen:
            return
        self._seen = seen
        view = BoardView(tuple(panel.pixels), prompt=prompt, sound=sound)
        if board and status:
            view = _with_game(view, board.state, status, now_ms)
            _update(self.public, self._in_public(view, board))
        _update(self.full, view)

    def _in_public(self, view: BoardView, board: Board) -> BoardView:
        # Not the panel's own pixels: behind a Pico, they may still show the last thing typed.
        pixels = tuple(int(pixel, 16) for pixel in board.publisher.leds().pixels)
        status = board.publisher.status.value
        if board.state.is_private:
            return BoardView(pixels, status)
        # The clicks of private presses would give their count and rhythm away, even afterwards.
        sound = tuple(change for change in view.sound if change[0] > self._private_until_ms)
        return replace(view, pixels=pixels, status=status, sound=sound)


def _update(feed: Feed[BoardView], view: BoardView) -> None:
    if view != feed.value:
        feed.set(view)


def _with_game(view: BoardView, state: State, public: Status, now_ms: int) -> BoardView:
    scene = board_scene(state, now_ms)
    view = replace(
        view,
        status=status_of(
            state, public.health, public.revision, public.history_revision, public.game_id or 0
        ),
        spotlight=scene.spotlight,
        brightness=menu.previewed(state).brightness,
        powered_off=state.powering_off,
    )
    if state.menu:
        view = replace(
            view,
            menu_items=tuple(menu.items(state)),
            menu_value=value_name(state.menu),
            testing=state.menu.tested is not None,
        )
    if not (state.is_hiding and scene.entry):
        return view
    typing = "".join("?" if peg == COVERED else str(Code([peg])) for peg in scene.entry.pegs)
    slot = scene.entry.slot
    return replace(view, typing=typing, typing_slot=None if slot is None else slot + 1)
