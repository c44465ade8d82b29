"""Every check, by name and in order. The chosen devices add their own."""

from collections.abc import Callable, Iterable, Iterator

from pegboard.devices.checks import Check, Finding, Verdict, skipped
from pegboard.setup.doctor import boot, daemon, devices
from pegboard.setup.doctor.context import Context

_Checks = dict[str, Callable[[Context], Iterator[Finding]]]

_FIRST_CHECKS: _Checks = {
    "settings": daemon.settings,
    "current": daemon.current,
    "model": devices.model,
    "supply and heat": devices.supply_and_heat,
    "groups": devices.groups,
    "libraries": devices.libraries,
    "solver": daemon.solver,
}
_BOOT_CHECKS: _Checks = {
    "SPI": boot.spi,
    "SPI buffer": boot.spi_buffer,
    "core clock": boot.core_clock,
    "sound": boot.sound,
    "pins": boot.pins,
}
_LAST_CHECKS: _Checks = {
    "data directory": daemon.data_directory,
    "web port": daemon.web_port,
    "service": daemon.service_unit,
    "health": daemon.running_board,
    "power off": daemon.power_off,
}


def run_checks(ctx: Context) -> Iterator[tuple[str, Finding]]:
    for name, run in _all_checks(ctx):
        findings = list(run)
        yield from ((name, finding) for finding in _faults(findings) or findings)


def awaits_reboot(ctx: Context) -> bool:
    """Whether a boot check fails, so that the changes need a reboot."""
    own = (run for check, run in _device_checks(ctx) if check.fixed_by_reboot)
    return any(map(_faults, (*(run for _, run in _boot_checks(ctx)), *own)))


def faults_that_stop_install(ctx: Context) -> Iterator[Finding]:
    yield from _faults(devices.model(ctx))
    for check, run in _device_checks(ctx):
        if check.stops_install:
            yield from _faults(run)


def _all_checks(ctx: Context) -> Iterator[tuple[str, Iterable[Finding]]]:
    yield from ((name, check(ctx)) for name, check in _FIRST_CHECKS.items())
    yield from _boot_checks(ctx)
    yield from ((check.name, run) for check, run in _device_checks(ctx))
    yield from ((name, check(ctx)) for name, check in _LAST_CHECKS.items())


def _boot_checks(ctx: Context) -> Iterator[tuple[str, Iterable[Finding]]]:
    for name, check in _BOOT_CHECKS.items():
        if not ctx.build.needs.raspberry_pi:
            yield name, [skipped("Nothing is on a Pi's header.")]
        else:
            yield name, check(ctx) if ctx.model else [devices.NEEDS_A_PI]


def _device_checks(ctx: Context) -> Iterator[tuple[Check, Iterable[Finding]]]:
    """Each check, with its findings, which are looked for only when they are read."""
    for device in ctx.devices:
        can_run = ctx.model or not device.needs.raspberry_pi
        for check in device.checks:
            yield check, check.run(ctx) if can_run else [devices.NEEDS_A_PI]


def _faults(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.verdict is Verdict.FAULT]
