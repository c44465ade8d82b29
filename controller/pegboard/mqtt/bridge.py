"""Publishes the public status and its events, and reconnects whenever the broker fails.

The board's thread only notes each change and wakes the bridge's thread, so no press waits. A
status replaces the one before it. Events are read off every change, and wait in a short queue
until the broker has acknowledged them. Each new session sends all that is retained afresh, as the
broker may have lost it.
"""

import json
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from threading import Event as Signal
from threading import Thread
from typing import TYPE_CHECKING, Self

from pegboard.config.sections import MqttSection
from pegboard.faults import Fault, FaultCode
from pegboard.mqtt.device import Device
from pegboard.mqtt.events import Event, events_between
from pegboard.threads import Feed
from pegboard.view.status import Status

if TYPE_CHECKING:
    from pegboard.mqtt.session import Session

log = logging.getLogger(__name__)

MAX_EVENTS = 256
# Older events are dropped, so that an automation does not announce a stale win.
EVENT_SECONDS = 300
POLL_SECONDS = 1.0
CLAIM_SECONDS = 1.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 10.0

_STOP_SECONDS = 1


class Bridge:
    """Publishes inside a `with` block, and calls `wake` from its thread when `faults` changes."""

    def __init__(
        self, settings: MqttSection, device: Device, status: Feed[Status], wake: Callable[[], None]
    ) -> None:
        self.faults: tuple[Fault, ...] = ()
        self._settings, self._device, self._feed, self._wake = settings, device, status, wake
        # The rows of a resumed game are not published as events.
        self._status = status.value
        self._events: deque[tuple[float, Event]] = deque(maxlen=MAX_EVENTS)
        self._unacknowledged: tuple[float, Event] | None = None
        self._refused_topics: set[str] = set()
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._changed, self._stopping = Signal(), Signal()
        self._thread = Thread(target=self._run, name="mqtt", daemon=True)

    def __enter__(self) -> Self:
        self._feed.listeners.append(self._note_change)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._feed.listeners.remove(self._note_change)
        self._stopping.set()
        self._changed.set()
        self._thread.join(_STOP_SECONDS)

    def _note_change(self) -> None:
        before, self._status = self._status, self._feed.value
        now = time.monotonic()
        self._events.extend([(now, event) for event in events_between(before, self._status)])
        self._changed.set()

    def _run(self) -> None:
        # paho takes a while to load, so that is done off the board's thread too.
        from pegboard.mqtt.session import BrokerError, Session

        while not self._stopping.is_set():
            try:
                # A will is set on connecting, so its topic is settled in a session before.
                with closing(Session(self._settings, self._device.id)) as session:
                    self._claim_topics(session)
                with closing(Session(self._settings, self._device.id)) as session:
                    self._serve(session)
            except BrokerError as error:
                self._report(error.fault)
            except Exception as error:
                log.exception("Publishing to the broker failed")
                self._report(Fault(FaultCode.MQTT_UNREACHABLE, type(error).__name__))
            self._stopping.wait(self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)

    def _claim_topics(self, session: "Session") -> None:
        """Keeps the name's topics, unless another board's id is retained under them."""
        topic, own_id = self._device.topic("id"), self._device.id
        session.open()
        if not session.read_retained(topic):
            session.publish(topic, own_id, retain=True)
            # If two boards claim at once, the later message stands, and both then read that one.
            self._stopping.wait(CLAIM_SECONDS)
        if session.read_retained(topic) not in (None, own_id.encode()):
            self._device = self._device.with_suffix()
            log.warning("Another board has %s. Publishing under %s", topic, self._device.topic(""))

    def _serve(self, session: "Session") -> None:
        availability = self._device.topic("availability")
        session.open(will_topic=availability)
        self._report_refusals()
        # Home Assistant says "online" here when it starts. Nothing else is listened to.
        session.subscribe(f"{self._settings.discovery_prefix}/status")
        self._send_discovery(session)
        sent = self._send_status(session, None)
        self._send(session, availability, "online")
        self._retry_seconds = FIRST_RETRY_SECONDS
        while True:
            self._changed.clear()
            is_last = self._stopping.is_set()
            # Counted first, so that no event goes ahead of the status that shows it.
            waiting = len(self._events) + bool(self._unacknowledged)
            sent = self._send_status(session, sent)
            for _ in range(waiting):
                self._send_event(session)
            if is_last:
                return
            self._changed.wait(POLL_SECONDS)
            if session.poll() == b"online":
                self._send_discovery(session)

    def _send_discovery(self, session: "Session") -> None:
        topic = f"{self._settings.discovery_prefix}/device/{self._device.id}/config"
        self._send(session, topic, _to_json(self._device.discovery()))

    def _send_status(self, session: "Session", sent: Status | None) -> Status:
        if (status := self._status) is not sent:
            self._send(session, self._device.topic("status"), _to_json(asdict(status)))
        return status

    def _send_event(self, session: "Session") -> None:
        at, event = self._unacknowledged = self._unacknowledged or self._events.popleft()
        if time.monotonic() - at < EVENT_SECONDS:
            self._send(session, self._device.topic("event"), _to_json(event), retain=False)
        self._unacknowledged = None

    def _send(self, session: "Session", topic: str, payload: str, *, retain: bool = True) -> None:
        if session.publish(topic, payload, retain=retain):
            self._refused_topics.discard(topic)
        else:
            self._refused_topics.add(topic)
        self._report_refusals()

    def _report_refusals(self) -> None:
        refused = sorted(self._refused_topics)
        self._report(Fault(FaultCode.MQTT_TOPIC_REFUSED, refused[0]) if refused else None)

    def _report(self, fault: Fault | None) -> None:
        if (faults := (fault,) if fault else ()) != self.faults:
            self.faults = faults
            self._wake()


def _to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
