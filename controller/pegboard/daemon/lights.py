"""Keeps the panel in step with the state, and with the animations' clock."""

from pegboard.config import Settings
from pegboard.devices.base import Display
from pegboard.devices.host import Host
from pegboard.display.motion import frame_time
from pegboard.display.screen import Frame, Screen, frame_ms
from pegboard.play.menu import previewed
from pegboard.play.state import State
from pegboard.view.scenes import scene
from pegboard.words import words_for


class Lights:
    """Draws frames, and sends each that differs from the last. A sleeping panel asks for none."""

    def __init__(self, settings: Settings, display: Display, host: Host) -> None:
        leds = settings.leds
        self.screen = Screen(settings.painter, leds.panel_map, leds.max_milliamps, leds.led_type)
        self.listening_at: tuple[str | None, int] = (settings.web.host, settings.web.port)
        self.frame: Frame = ()
        self.frames_sent = 0
        self._displays, self._host = [display], host
        self._words = words_for(settings.game.language)
        self._drawn: State | None = None
        self.shows_trouble = False
        self._next_frame_ms: int | None = None

    def also_show_on(self, display: Display) -> None:
        self._displays.append(display)
        display.show(self.frame)

    def deadline(self) -> int | None:
        return self._next_frame_ms

    def draw(self, state: State, now_ms: int, has_trouble: bool) -> None:
        is_same = state is self._drawn and has_trouble == self.shows_trouble
        if is_same and (self._next_frame_ms is None or now_ms < self._next_frame_ms):
            return
        shown = scene(state, now_ms, self._words, self._address)
        # A frame that cannot be painted is not tried again.
        self._drawn, self.shows_trouble, self._next_frame_ms = state, has_trouble, None
        frame = self.screen.frame(shown, previewed(state), has_trouble)
        if frame != self.frame:
            self.frame = frame
            self.frames_sent += 1
            for display in self._displays:
                display.show(frame)
        lasts_ms = frame_ms(shown)
        next_ms = state.active_at_ms + frame_time(now_ms - state.active_at_ms, lasts_ms) + lasts_ms
        self._next_frame_ms = None if state.asleep else next_ms

    def _address(self) -> str | None:
        bound, port = self.listening_at
        address = self._host.address if bound in (None, "0.0.0.0", "::") else bound
        return address if address is None or port == 80 else f"{address}:{port}"
