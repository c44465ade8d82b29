"""The one place where anything about the game becomes public.

While a code is being hidden, or a game number typed, all of it stays as it was when that began;
only the history's revision, and faults that name no button, move on. Counters skip that time for
good, since a total would give the typing away later.
"""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pegboard.display.limiter import milliamps
from pegboard.display.screen import Frame, Screen
from pegboard.faults import Fault
from pegboard.play.state import State
from pegboard.threads import Feed
from pegboard.view.health import Health, Vitals
from pegboard.view.leds import Leds
from pegboard.view.scenes import board_scene
from pegboard.view.status import Status, status_of, stuck_buttons, untyped

log = logging.getLogger(__name__)


class _Shown(NamedTuple):
    state: State
    frame: Frame
    stuck: tuple[Fault, ...]


class Publisher:
    def __init__(self, screen: Screen, driver_name: str, state: State) -> None:
        self._screen = screen
        self._driver_name = driver_name
        self._shown = _Shown(state, (), ())
        self._published: tuple[State, tuple[Fault, ...], int] | None = None
        self._unrated: State | None = None
        self._seen: Mapping[str, int] = {}
        self._totals: Mapping[str, int] = {}
        self.status: Feed[Status] = Feed(status_of(state, Health.of(())))

    def publish(
        self,
        state: State,
        frame: Frame,
        faults: tuple[Fault, ...],
        counters: Mapping[str, int],
        history_revision: int,
        last_id: int,
    ) -> None:
        self._count(counters, skip=self._shown.state.is_private)
        unrated, self._unrated = self._unrated, None
        if unrated and not state.is_rated:
            # The next game has begun before the stars were known. The win is told all the same.
            self._announce(unrated, faults, history_revision, last_id)
        if state.is_hiding:
            if not self._is_frozen_for(state):
                self._shown = self._freeze(state)
            if state.config.shows_menu_in_pegs and state.menu != self._shown.state.menu:
                # Only the status page can name such a menu's items, and none tells of the code.
                named = self._shown.state._replace(menu=state.menu)
                self._shown = self._shown._replace(state=named)
        elif state.is_rated and state.lacks_mean and not state.is_private:
            # A win is told together with its stars.
            self._shown, self._unrated = self._shown._replace(frame=frame), state
        elif not state.is_private:
            self._shown = _Shown(state, frame, stuck_buttons(state))
        elif not self._shown.state.is_private:
            # The frame may show digits already, if they came in the poll that opened the item.
            self._shown = _Shown(
                state._replace(refused=None), self._shown.frame, stuck_buttons(state)
            )
        self._announce(self._shown.state, (*faults, *self._shown.stuck), history_revision, last_id)

    def leds(self) -> Leds:
        panel, frame = self._screen.panel, self._shown.frame
        return Leds.of(panel.width, panel.height, frame and panel.picture(frame))

    def vitals(self) -> Vitals:
        estimate = milliamps(self._shown.frame, self._screen.led_type)
        return Vitals(self._driver_name, estimate, self._screen.max_milliamps, self._totals)

    def _is_frozen_for(self, state: State) -> bool:
        shown = self._shown.state
        is_same_round = (shown.info, shown.round) == (state.info, state.round)
        return bool(self._shown.frame) and shown.is_hiding and is_same_round

    def _freeze(self, state: State) -> _Shown:
        blank = untyped(state)
        frame = self._screen.frame(board_scene(blank, blank.active_at_ms), blank.choices)
        return _Shown(blank, frame, stuck_buttons(state))

    def _count(self, counters: Mapping[str, int], skip: bool) -> None:
        seen, self._seen = counters if skip else self._seen, counters
        self._totals = {
            name: self._totals.get(name, 0) + count - seen.get(name, 0)
            for name, count in counters.items()
        }

    def _announce(
        self, state: State, faults: tuple[Fault, ...], history_revision: int, last_id: int
    ) -> None:
        published = self._published
        if published and published[0] is state and published[1:] == (faults, history_revision):
            return
        self._published, before = (state, faults, history_revision), self.status.value
        status = status_of(state, Health.of(faults), before.revision, history_revision, last_id)
        for fault in faults:
            if fault not in before.health.faults:
                log.warning("%s", fault)
        if status != before:
            self.status.set(replace(status, revision=before.revision + 1))
