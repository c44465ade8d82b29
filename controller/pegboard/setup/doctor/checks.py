"""Every check, by name and in order."""

from collections.abc import Callable, Iterator

from pegboard.setup.doctor import boot, daemon, devices, lines
from pegboard.setup.doctor.context import Context, Finding, Verdict, skipped

Check = Callable[[Context], Iterator[Finding]]


def _pi_header_only(check: Check) -> Check:
    def where_it_applies(ctx: Context) -> Iterator[Finding]:
        if ctx.build.on_pico:
            yield skipped("The wiring is on a Pico.")
        elif not ctx.model:
            yield skipped("It needs a Raspberry Pi.")
        else:
            yield from check(ctx)

    return where_it_applies


BOOT_CHECKS = {
    "SPI": _pi_header_only(boot.spi),
    "SPI buffer": _pi_header_only(boot.spi_buffer),
    "core clock": _pi_header_only(boot.core_clock),
    "sound": _pi_header_only(boot.sound),
    "pins": _pi_header_only(boot.pins),
    "piezo": _pi_header_only(lines.piezo),
}
CHECKS: dict[str, Check] = {
    "settings": daemon.settings,
    "current": daemon.current,
    "model": devices.model,
    "groups": devices.groups,
    **BOOT_CHECKS,
    "gpiod": _pi_header_only(lines.gpiod),
    "lines": _pi_header_only(lines.lines),
    "LED library": _pi_header_only(devices.led_library),
    "serial port": devices.serial_port,
    "data directory": daemon.data_directory,
    "web port": daemon.web_port,
    "service": daemon.service_unit,
    "health": daemon.running_board,
    "power off": daemon.power_off,
}


def run_checks(ctx: Context) -> Iterator[tuple[str, Finding]]:
    for name, check in CHECKS.items():
        findings = list(check(ctx))
        faults = [finding for finding in findings if finding.verdict is Verdict.FAULT]
        yield from ((name, finding) for finding in faults or findings)


def awaits_reboot(ctx: Context) -> bool:
    """Whether a boot check fails, so that the changes need a reboot."""
    findings = (finding for check in BOOT_CHECKS.values() for finding in check(ctx))
    return any(finding.verdict is Verdict.FAULT for finding in findings)
