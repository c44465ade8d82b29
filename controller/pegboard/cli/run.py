"""`pegboard run`."""

import gc
from contextlib import closing, nullcontext

from pegboard.cli.options import (
    POWERED_OFF,
    ConfigOption,
    DataDirOption,
    HostOption,
    PortOption,
    read_settings,
)
from pegboard.places import default_data_dir


def run(
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    host: HostOption = None,
    port: PortOption = None,
) -> None:
    """Run the board on real hardware."""
    from pegboard.daemon.daemon import Daemon
    from pegboard.daemon.listener import PendingAddress, address_of, listen_or_defer
    from pegboard.daemon.loop import Loop
    from pegboard.daemon.terminal import MutedTerminal
    from pegboard.devices.hardware import host_for_play, monotonic_ms, real_hardware

    settings, loop = read_settings(config), Loop(monotonic_ms)
    hardware = real_hardware(host_for_play(loop.stop))
    web = settings.web
    listener = listen_or_defer(host or web.host, web.port if port is None else port)
    with (
        nullcontext() if isinstance(listener, PendingAddress) else listener,
        loop.stopped_by_signals(),
        closing(MutedTerminal()) as terminal,
    ):
        daemon = Daemon(loop, settings, hardware, data_dir or default_data_dir())
        verb = "will be" if isinstance(listener, PendingAddress) else "is"
        print(f"Pegboard is running. Its page {verb} at {address_of(listener)}/", flush=True)
        gc.enable()
        daemon.serve(listener, after=(terminal,))
    if daemon.board.state.powering_off:
        print(POWERED_OFF)
