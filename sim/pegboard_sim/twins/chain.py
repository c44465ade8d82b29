"""A chain of LEDs on a simulated Pi's pin, which either LED library can reach."""

from functools import partial

from pegboard.devices.base import Roles
from pegboard.devices.spi import BUFSIZ, buffer_to_ask_for, open_spi
from pegboard.devices.ws281x import open_strip
from pegboard_sim.spi import SpiDev
from pegboard_sim.strip import PixelStrip
from pegboard_sim.twins.base import Bench, Twin


class ChainTwin(Twin):
    plays = ("auto", "ws281x", "spi")

    def __init__(self, bench: Bench, roles: Roles) -> None:
        super().__init__(bench, roles)
        host, conditions = bench.host, bench.strip_conditions
        # A larger panel's owner has raised the buffer further, as pegboard install does.
        host.files[BUFSIZ] = f"{buffer_to_ask_for(roles.leds.chain_bytes)}\n"
        host.stand_ins[open_strip] = partial(PixelStrip, bench.panel, conditions)
        host.stand_ins[open_spi] = partial(SpiDev, bench.panel, conditions, host)
