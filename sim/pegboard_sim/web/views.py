"""Data for the simulator's page: the build, once, and then each view of the board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from pegboard.config import Settings
from pegboard.config.display import layout_name
from pegboard.display.layouts import LayoutName
from pegboard.play.choices import Mode
from pegboard.play.controls import Control, Scheme
from pegboard.play.gestures import SLOWER_COLOUR_MS
from pegboard.threads import Feed
from pegboard.view.history import fields_of
from pegboard.view.status import LevelView
from pegboard.web.sse import Broadcast, Subscribers
from pegboard_sim.board_view import BoardView
from pegboard_sim.links import has_own_knob
from pegboard_sim.remote_control import RemoteControl


@dataclass(frozen=True, slots=True)
class Build:
    """The simulated build. `levels` and `modes` are on offer; the self-test has no levels.

    `gaps` are the picture's places that have no LED. The drivers say what the parts look like.
    `from_afar` tells a page on another machine to follow the public view.
    """

    width: int
    height: int
    gaps: tuple[int, ...]
    layout: LayoutName
    leds_driver: str
    brightness: int
    buttons_driver: str
    scheme: Scheme
    buttons: tuple[Control, ...]
    encoder: bool
    levels: tuple[LevelView, ...]
    modes: tuple[Mode, ...]
    player_names: Mapping[str, str]
    hold_ms: int
    colour_hold_ms: int
    from_afar: bool = False

    @classmethod
    def of(cls, settings: Settings, has_game: bool) -> Self:
        leds, buttons, config = settings.leds, settings.buttons, settings.play_config
        levels = tuple(map(LevelView.of, config.levels)) if has_game else ()
        return cls(
            *leds.picture_size,
            tuple(sorted(settings.painter.layout.gaps)),
            layout_name(leds),
            leds.driver,
            leds.brightness,
            buttons.driver,
            buttons.keypad.scheme,
            buttons.keypad.buttons,
            has_own_knob(settings),
            levels,
            config.modes,
            config.names,
            config.hold_ms,
            config.hold_ms + SLOWER_COLOUR_MS,
        )


class BoardViewBroadcast(Broadcast[BoardView]):
    def __init__(
        self, remote: RemoteControl, view: Feed[BoardView], subscribers: Subscribers
    ) -> None:
        super().__init__("sight", view, subscribers)
        self._remote = remote

    def _view_of(self, value: BoardView) -> object:
        """The view's fields, with `pixels` as rrggbb for each LED, run together."""
        pixels = b"".join(pixel.to_bytes(3) for pixel in value.pixels).hex()
        return fields_of(value) | {"pixels": pixels}

    def _listen(self, listener: Callable[[], object]) -> None:
        self._remote.watch(self._feed, listener)
