"""What the board needs from its buttons, its display and its sound, however they are attached.

A `Device` is a kind of hardware, and one line of `registry` makes it known. It names its own keys
in the settings, says what it `Needs`, brings its checks for `doctor`, and opens. Every check of the
settings imports it, so it imports its library only when it opens, and reaches the library through
`Host.use`, where the simulator puts its twin.

Opening gives a `Driver`, which is also `Buttons`, a `Display` or `Sound`, for each role that the
settings gave the device. A driver keeps no timer. The board polls it at its deadline, when one of
its `files` is readable, and when it calls `wake`, so it runs on the real clock and on virtual time.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol, runtime_checkable

from pegboard.devices.checks import Check
from pegboard.devices.hardware import Hardware
from pegboard.devices.host import Host
from pegboard.devices.needs import Needs
from pegboard.devices.sections import ButtonsSection, LedsSection, SerialSection
from pegboard.faults import Fault
from pegboard.play.choices import HOLD_MS
from pegboard.play.controls import Control, Input, Keypad
from pegboard.play.sounds import Tone
from pegboard.words.language import Message

RETRY_MS = 1000
"""How soon a part that has failed is tried again."""

Clock = Callable[[], int]
"""Monotonic milliseconds."""

Wake = Callable[[], None]
"""Asks for a poll soon. Safe to call from any thread."""


class Driver(ABC):
    """An open device. Nothing here raises or waits: trouble shows in `faults`.

    A driver whose hardware is missing or has failed tries again by itself. `BUTTONS_FAILED` is for
    what only a new process can fix, as it makes systemd restart the board.
    """

    @property
    @abstractmethod
    def faults(self) -> tuple[Fault, ...]: ...

    @property
    def counters(self) -> Mapping[str, int]:
        """Totals that only grow, for the metrics."""
        return {}

    @property
    def files(self) -> Sequence[int]:
        """Descriptors to wait on. A poll must leave none of them readable."""
        return ()

    @property
    def is_starting(self) -> bool:
        """Whether it has yet to reach its hardware, or to fail to."""
        return False

    @abstractmethod
    def poll(self, now_ms: int) -> None:
        """Does what is due."""

    @abstractmethod
    def deadline(self) -> int | None: ...

    @abstractmethod
    def close(self) -> None:
        """Turns off any light and sound, and releases the hardware."""


@runtime_checkable
class Buttons(Protocol):
    def take_inputs(self) -> Sequence[Input]:
        """The inputs that the polls have found, oldest first, each with the time of its own edge.

        The first is a `FoundDown`. So is the one after any loss, so that no button stays down.
        """


@runtime_checkable
class NamedKeys(Protocol):
    on_key: Callable[[str], None]
    """Is told the settings' name of each key that a poll finds pressed, even one with no use."""


@runtime_checkable
class Display(Protocol):
    def show(self, leds: Sequence[int]) -> None:
        """Takes 0xRRGGBB for each LED, in the order and at the levels that its section gives."""


@runtime_checkable
class Sound(Protocol):
    def play(self, tones: Sequence[Tone]) -> None:
        """Sounds the tones in turn, in place of any that are sounding."""


@dataclass(frozen=True, slots=True)
class Roles:
    """A device's settings. A role that it was not given is None.

    The first three are its own `buttons_section`, its own `leds_section`, and a `BuzzerSection`.
    """

    buttons: Any = None
    leds: Any = None
    buzzer: Any = None
    serial: SerialSection = field(default_factory=SerialSection)
    hold_ms: int = HOLD_MS


class Remedy(NamedTuple):
    """What `selftest` says of a known flaw, and the `leds.driver` that fixes it, if one does."""

    text: str
    driver: str | None = None


class KeyChart(NamedTuple):
    """Which keys of a keyboard or a pad are which button, and which turn its knob."""

    device: str | Message
    keypad: Keypad
    keys: Mapping[Control, Sequence[str]]
    turning_keys: Sequence[str]


class Device(ABC):
    """A kind of hardware, with its settings. Making one touches nothing."""

    name: ClassVar[str]
    """The value of `driver` that chooses it."""
    buttons_section: ClassVar[type[ButtonsSection] | None] = None
    """Its keys under [buttons], if it has buttons."""
    leds_section: ClassVar[type[LedsSection] | None] = None
    """Its keys under [leds], if it is a display."""
    makes_sound: ClassVar[bool] = False
    known_as: ClassVar[tuple[str, ...]] = ()
    """What people call it, so that such a word in the settings is answered with its `name`."""
    examples: ClassVar[dict[str, str]] = {}
    """By table, the comments on its own keys that `pegboard config init` prints."""

    def __init__(self, roles: Roles) -> None:
        self.roles = roles

    @property
    @abstractmethod
    def needs(self) -> Needs: ...

    @property
    def checks(self) -> Sequence[Check]:
        """What `doctor` should check, beyond the `needs`."""
        return ()

    @property
    def stray_led(self) -> Remedy | None:
        """What to do if the first LED stays lit, for a display that is known to do that."""
        return None

    @classmethod
    def suggestion(cls, host: Host) -> str | None:
        """Says how to choose this device, if one is plainly attached to the machine."""
        return None

    def key_charts(self, host: Host) -> Sequence[KeyChart]:
        """For buttons that come with labels of their own: a chart of each device in use."""
        return ()

    def on(self, host: Host) -> "Device":
        """The device that does the work on this machine."""
        return self

    @abstractmethod
    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        """Raises `Failure`, with the fix, only for what waiting cannot put right."""


def earliest(*deadlines: int | None) -> int | None:
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
