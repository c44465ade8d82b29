"""A board as the broker and Home Assistant know it: its topics, its id and its entities."""

import hashlib
import socket
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from unicodedata import normalize
from urllib.parse import quote

from pegboard import __version__
from pegboard.mqtt.events import EventType
from pegboard.view.status import PhaseName

# A Pi's serial number outlives its card, and differs between two Pis with copies of one card.
_MACHINE_ID_FILES = ("/proc/device-tree/serial-number", "/etc/machine-id")


@dataclass(frozen=True, slots=True)
class Device:
    name: str
    id: str
    topic_suffix: str = ""

    @classmethod
    def on_this_machine(cls, name: str, data_dir: Path) -> Self:
        """Makes a device with a stable, hashed id of 23 characters, which any broker accepts."""
        identity = ascii((_machine_id(), str(data_dir.resolve()), name))
        return cls(name, f"pegboard{hashlib.sha256(identity.encode()).hexdigest()[:15]}")

    def with_suffix(self) -> Self:
        """The same device on topics of its own, for when another board has its name."""
        return replace(self, topic_suffix=f"-{self.id[-6:]}")

    def topic(self, leaf: str) -> str:
        return f"{base_topic(self.name)}{self.topic_suffix}/{leaf}"

    def discovery(self) -> dict[str, object]:
        """The message from which Home Assistant makes the device and all of its entities."""
        return {
            "device": {
                "identifiers": [self.id],
                "name": self.name,
                "model": "Pegboard",
                "sw_version": __version__,
            },
            "origin": {"name": "Pegboard", "sw_version": __version__},
            "availability_topic": self.topic("availability"),
            "qos": 1,
            "components": {
                key: {"unique_id": f"{self.id}_{key}", "name": key.replace("_", " ").capitalize()}
                | entity
                for key, entity in self._entities().items()
            },
        }

    def _entities(self) -> dict[str, dict[str, object]]:
        return {
            "game": {
                "platform": "event",
                "state_topic": self.topic("event"),
                "event_types": list(EventType),
                "icon": "mdi:dots-grid",
            },
            "phase": self._sensor("phase", device_class="enum", options=list(PhaseName)),
            "mode": self._sensor("mode", icon="mdi:gamepad-variant"),
            "level": self._sensor("level.id", icon="mdi:stairs"),
            "player": self._sensor(
                "player_name or value_json.player or 'guest'", icon="mdi:account"
            ),
            "rows_played": self._sensor("rows | length", state_class="measurement"),
            "codes_remaining": self._sensor("remaining", state_class="measurement"),
            "problem": {
                "platform": "binary_sensor",
                "device_class": "problem",
                "entity_category": "diagnostic",
                "state_topic": self.topic("status"),
                "value_template": "{{ 'OFF' if value_json.health.ok else 'ON' }}",
                "json_attributes_topic": self.topic("status"),
                "json_attributes_template": "{{ value_json.health | tojson }}",
            },
        }

    def _sensor(self, field: str, **options: object) -> dict[str, object]:
        return {
            "platform": "sensor",
            "state_topic": self.topic("status"),
            "value_template": f"{{{{ value_json.{field} }}}}",
            **options,
        }


def base_topic(name: str) -> str:
    """Gives a name's topic. Spaces and signs are escaped as in a URL, so names stay distinct."""
    # Some editors save an accent apart from its letter.
    letters = normalize("NFC", name)
    escaped = (letter if letter.isalnum() else quote(letter, safe="") for letter in letters)
    return f"pegboard/{''.join(escaped)}"


def _machine_id() -> bytes:
    for path in map(Path, _MACHINE_ID_FILES):
        with suppress(OSError):
            if found := path.read_bytes().strip():
                return found
    return socket.gethostname().encode()
