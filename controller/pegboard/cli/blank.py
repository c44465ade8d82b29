"""`pegboard blank`, which the service runs after it has stopped."""

from pegboard.cli.options import ConfigOption, read_settings


def blank(config: ConfigOption = None) -> None:
    """Darken LEDs that a killed daemon left lit."""
    from pegboard.devices.assembly import Drivers
    from pegboard.devices.hardware import real_hardware

    # Opening darkens LEDs on the Pi's pins, and closing darkens a Pico's.
    Drivers(read_settings(config).devices, real_hardware(), lambda: None).close()
