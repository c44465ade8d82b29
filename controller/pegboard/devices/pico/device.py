"""The settings, needs and checks of a Pico."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic import StrictInt
from pydantic.dataclasses import dataclass

from pegboard.devices.base import Device, Driver, Wake
from pegboard.devices.chain import ChainSection
from pegboard.devices.checks import (
    Check,
    Finding,
    Inspection,
    fault,
    join_groups_fix,
    ok,
)
from pegboard.devices.hardware import Hardware
from pegboard.devices.host import Host
from pegboard.devices.needs import Header, Needs, Pin
from pegboard.devices.pico.finding import AUTO, MICROPYTHON_USB_ID, pico_ports
from pegboard.devices.pico.probe import firmware_version
from pegboard.devices.sections import NO_EXTRA_KEYS
from pegboard.devices.switches import SwitchesSection
from pegboard_firmware.messages import VERSION

# GP23 to GP25 are internal to the Pico.
PICO = Header("Pico", "GP", (*range(23), 26, 27, 28))

_IS_PICO = 'ATTRS{{idVendor}}=="{:04x}", ATTRS{{idProduct}}=="{:04x}"'.format(*MICROPYTHON_USB_ID)
_UDEV_RULES = (
    "# ModemManager would type AT commands at the Pico.",
    f'{_IS_PICO}, ENV{{ID_MM_DEVICE_IGNORE}}="1"',
    f'SUBSYSTEM=="tty", {_IS_PICO}, GROUP="dialout", MODE="0660"',
)


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class PicoButtonsSection(SwitchesSection):
    header = PICO
    kit_pins: ClassVar[dict[str, Any]] = {
        "slots": tuple(range(7)),
        "colours": tuple(range(7, 17)),
        "ok": 17,
        "copy": 18,
        "hint": 19,
        "menu": 20,
    }


@dataclass(frozen=True, config=NO_EXTRA_KEYS)
class PicoLedsSection(ChainSection):
    pin: StrictInt = 22


class Pico(Device):
    name = "serial"
    buttons_section = PicoButtonsSection
    leds_section = PicoLedsSection
    makes_sound = True
    known_as = ("pico",)

    @property
    def needs(self) -> Needs:
        roles = self.roles
        pins = (
            *([Pin(PICO, roles.leds.pin, "leds.pin")] if roles.leds else ()),
            *(roles.buttons.needed_pins if roles.buttons else ()),
            *([Pin(PICO, roles.buzzer.pin, "buzzer.pin")] if roles.buzzer else ()),
        )
        return Needs(
            pins=pins, groups=("dialout",), udev_rules=_UDEV_RULES, udev_subsystems=("tty",)
        )

    @property
    def checks(self) -> Sequence[Check]:
        return [Check("serial port", self._check_port)]

    @classmethod
    def suggestion(cls, host: Host) -> str | None:
        ports = host.use(pico_ports)()
        return f'To use the Pico on {ports[0]}, set leds.driver = "serial"' if ports else None

    def open(self, hardware: Hardware, wake: Wake) -> Driver:
        from pegboard.devices.pico.driver import SerialDriver

        return SerialDriver(self.roles, hardware, wake)

    def _check_port(self, ctx: Inspection) -> Iterator[Finding]:
        named = self.roles.serial.port
        ports = ctx.machine.use(pico_ports)() if named.casefold() == AUTO else [named]
        findings = [_ask_firmware(ctx, port) for port in ports]
        # The driver tries each Pico in turn, so one that answers is enough.
        yield from [finding for finding in findings if not finding.fix][:1] or findings
        if not ports:
            yield fault(
                "No Pico with MicroPython is on USB.",
                "Plug it in with a cable that carries data. A new one needs MicroPython's .uf2 "
                "file, copied on with BOOTSEL held, and then pegboard flash.",
            )


def _ask_firmware(ctx: Inspection, device: str) -> Finding:
    if ctx.is_for_service and ctx.service_runs and ctx.has_file(device):
        return ok(f"The service has {device}.")
    try:
        version = ctx.machine.use(firmware_version)(device)
    except OSError as error:
        return _open_failure(ctx, device, str(error))
    if version == VERSION:
        return ok(f"The firmware answers on {device}.")
    problem = "No firmware answers" if version is None else "The firmware is of another version"
    return fault(f"{problem} on {device}.", f"Run pegboard flash --port {device}.")


def _open_failure(ctx: Inspection, device: str, why: str) -> Finding:
    if "closed to this user" in why:
        group = ctx.machine.run("stat", "-Lc", "%G", device).stdout.strip() or "dialout"
        return fault(f"{device} is closed to this user.", join_groups_fix([group], ctx.user_name))
    if "in use" in why and ctx.service_runs:
        return ok(f"The service has {device}.")
    if "in use" in why:
        return fault(f"{why}.", "Close that program: another pegboard, Thonny or mpremote.")
    return fault(f"{why}.", 'Replug the Pico, or set serial.port = "auto".')
