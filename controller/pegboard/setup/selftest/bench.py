"""The devices under test, which are opened anew whenever the test must hear other pins."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pegboard.config import Settings
from pegboard.devices.assembly import Drivers
from pegboard.devices.base import Wake
from pegboard.devices.hardware import Hardware
from pegboard.devices.needs import PI
from pegboard.devices.sections import SINGLE_BUTTONS, ButtonsSection, Source
from pegboard.devices.switches import SwitchesSection
from pegboard.play.controls import COLOURS, SLOTS, Control

_Section = TypeVar("_Section", bound=ButtonsSection)


class Bench:
    """Holds the open `drivers`, and the `buttons` that they were opened with."""

    def __init__(self, settings: Settings, hardware: Hardware, wake: Wake) -> None:
        self.settings, self.buttons = settings, settings.buttons
        self._hardware, self._wake = hardware, wake
        self.drivers = Drivers(settings.devices, hardware, wake)

    def listen_to(self, buttons: ButtonsSection) -> None:
        self.drivers.close()
        devices = self.settings.model_copy(update={"buttons": buttons}).devices
        self.drivers, self.buttons = Drivers(devices, self._hardware, self._wake), buttons

    def listen_to_every_pin(self) -> bool:
        """Reads the free pins and the encoder's as buttons too. Gives whether there are any.

        Claiming a pin takes it from any other use, so this waits until a press has gone unheard.
        """
        buttons = self.buttons
        if not isinstance(buttons, SwitchesSection) or not (spare := self._spare_pins(buttons)):
            return False
        while True:
            self.listen_to(_with_spare_buttons(buttons, spare))
            refused = {fault.detail.partition(":")[0] for fault in self.drivers.faults}
            free = [pin for pin in spare if buttons.source_name(pin) not in refused]
            if free == spare:
                return True
            spare = free

    def close(self) -> None:
        self.drivers.close()

    def _spare_pins(self, buttons: SwitchesSection) -> list[int]:
        header, needs = buttons.header, self.settings.needs
        taken = {
            *buttons.pins.values(),
            *(pin.number for pin in needs.pins if pin.header == header and not pin.is_input),
            *(needs.spi_pins if header == PI else ()),
            *(header.pulled_up if buttons.is_active_high else ()),
        }
        return [pin for pin in header.pins if pin not in taken]


def with_sources(buttons: _Section, sources: Mapping[Control, Source], **others: Any) -> _Section:
    """The section with exactly these buttons."""
    singles: dict[str, Any] = {str(control): sources.get(control) for control in SINGLE_BUTTONS}
    return replace(
        buttons,
        slots=tuple(sources[slot] for slot in SLOTS if slot in sources),
        colours=tuple(sources[colour] for colour in COLOURS if colour in sources),
        **singles,
        **others,
    )


def _with_spare_buttons(buttons: SwitchesSection, spare: Sequence[int]) -> SwitchesSection:
    """Lends each spare pin the name of a control that the build lacks."""
    unused = (control for control in Control if control not in buttons.pins)
    return with_sources(
        buttons, buttons.pins | dict(zip(unused, spare, strict=False)), encoder=None
    )
