"""The board: events go through `step`, the state goes to the LEDs, and effects go to workers.

It is synchronous, belongs to one thread, and keeps no timer: whoever drives it calls `poll` at
its `deadline` and whenever its inbox has something. The daemon does that on the real clock, and
scripts and tests on a virtual one.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pegboard.config import Settings
from pegboard.daemon.lights import Lights
from pegboard.daemon.runner import Runner, Services
from pegboard.devices.assembly import Drivers
from pegboard.devices.base import earliest
from pegboard.devices.hardware import Hardware
from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode
from pegboard.play.controls import Down, Edge, Input
from pegboard.play.events import Event, Flush, NewDay, NewGame, Tick
from pegboard.play.lifecycle import power_on
from pegboard.play.step import deadline, effects, step
from pegboard.play.turns import check_request

if TYPE_CHECKING:
    from pegboard.daemon.publisher import Publisher


class Board:
    def __init__(
        self,
        settings: Settings,
        hardware: Hardware,
        services: Services,
        first: NewGame | None = None,
    ) -> None:
        """Resumes the stored game, unless `first` asks for another, and lights the panel.

        Raises `IllegalMove` if the code or number in `first` does not suit the stored choices.
        """
        config, self._clock = settings.play_config, hardware.clock
        self._wall_clock, self._now_ms = hardware.wall_clock, hardware.clock()
        stored = services.storage.load(config)
        self.state = power_on(
            config, stored, services.storage.standings(), self._wall_clock().date(), self._now_ms
        )
        if first:
            check_request(first, self.state)
        self._drivers = Drivers(settings.devices, hardware, services.inbox.wake)
        self.lights = Lights(settings, self._drivers, hardware.host)
        self._runner = Runner(services, hardware, self._apply, self._drivers.play)
        self.other_faults: list[Callable[[], tuple[Fault, ...]]] = []
        self._errors: tuple[Fault, ...] = ()
        self._inputs: deque[Input] = deque()
        self._presses = 0
        if stored:
            self._runner.saver.resume(stored)
        self._apply(first or Tick())
        self._draw()

    @cached_property
    def publisher(self) -> "Publisher":
        """Made by the first event or poll, as the first frame needs nothing that it imports."""
        from pegboard.daemon.publisher import Publisher

        return Publisher(self.lights.screen, self._drivers.display_name, self.state)

    @property
    def faults(self) -> tuple[Fault, ...]:
        others = (fault for faults_of in self.other_faults for fault in faults_of())
        return (*self._drivers.faults, *self._runner.faults, *others, *self._errors)

    def handle(self, event: Event) -> None:
        self._now_ms = self._clock()
        self._follow_date()
        self._apply(event)
        self._refresh()

    def poll(self, now_ms: int) -> None:
        """Takes all that has happened up to now, and draws it as one frame.

        The game's time goes no further than the driver has reported. Otherwise a stall in the
        middle of this could fire a hold whose release had not yet been heard.
        """
        heard_until_ms, self._now_ms = self._now_ms, now_ms
        # If one input raises, the rest of its batch waits here for the next poll.
        self._inputs += self._drivers.poll(now_ms)
        while self._inputs:
            edge = self._inputs.popleft()
            self._presses += isinstance(edge, Down)
            if isinstance(edge, Edge) and (edge.at_ms or now_ms) < heard_until_ms:
                # The game has seen that time pass already, so a link's delay counts as a stall.
                edge = replace(edge, at_ms=heard_until_ms)
            self._apply(edge, shows_at_once=not self._inputs)
        self._runner.poll(now_ms)
        if (due := deadline(self.state)) is not None and due <= now_ms:
            self._apply(Tick())
        self._refresh()
        # Polls come several times a second, or every few while asleep, so this can wait its turn.
        if self._follow_date():
            self._refresh()

    def deadline(self) -> int | None:
        parts = (self._drivers, self.lights, self._runner)
        return earliest(deadline(self.state), *(part.deadline() for part in parts))

    def files(self) -> list[int]:
        """Descriptors that call for a poll when they are readable."""
        return self._drivers.files

    def note_error(self, error: Exception) -> None:
        """Puts a bug that the loop has survived in the health, until the next start."""
        self._errors = (Fault(FaultCode.BOARD_FAILED, type(error).__name__),)

    def close(self) -> None:
        """Darkens the LEDs, then saves."""
        self._drivers.close()
        self._apply(Flush())
        self._runner.close()

    def require_saved(self) -> None:
        """Raises `Failure` if the board has closed with anything unsaved."""
        if fault := self._runner.saver.why_unsaved:
            raise Failure(f"The latest play was not saved. {fault.problem}.")

    def _follow_date(self) -> bool:
        """Tells the game of a new date, and says whether there was one."""
        today, before = self._wall_clock().date(), self.state.today
        if today != before:
            self._apply(NewDay(today))
        return today != before

    def _apply(self, event: Event, shows_at_once: bool = False) -> None:
        before, self.state = self.state, step(self.state, event, self._now_ms)
        # A new game has nothing to show until its effects have drawn a code.
        if shows_at_once and not self.state.awaits_code:
            self.lights.draw(self.state, self._now_ms, self.lights.shows_trouble)
        self.state, due = effects(before, self.state, event, self._now_ms)
        for effect in due:
            self._runner.take(effect)

    def _draw(self) -> None:
        has_trouble = bool(self._runner.saver.trouble or self.state.buttons.has_stuck)
        self.lights.draw(self.state, self._clock(), has_trouble)

    def _refresh(self) -> None:
        """Shows the state. The LEDs come first, so that nothing stands between a press and them."""
        self._draw()
        self._runner.start()
        counters = {"presses": self._presses, "frames": self.lights.frames_sent}
        self.publisher.publish(
            self.state,
            self.lights.frame,
            self.faults,
            {**counters, **self._drivers.counters},
            self._runner.saver.history_revision,
            self._runner.saver.last_id,
        )
