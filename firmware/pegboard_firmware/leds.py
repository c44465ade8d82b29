"""The LED strip, fed by DMA, so that interrupts and the main loop run on while a frame leaves."""

from binascii import crc32

from pegboard_firmware import pio
from pegboard_firmware.messages import paint_runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STATE_MACHINE = 0
_PIO0_TX_FIFO0, _PIO0_TX_REQUEST0 = 0x5020_0010, 0
# The FIFO's last five bytes take 52 µs to leave, and V5 LEDs latch after 280 µs more.
_LATCH_US = 400


class Leds:
    """The host paints on a canvas; DMA reads a copy, so a frame on the wire never tears."""

    def __init__(self, machine: "Any", rp2: "Any", time: "Any") -> None:
        self._machine, self._rp2, self._time = machine, rp2, time
        self._program = pio.assemble(rp2)
        self._dma = rp2.DMA()
        # A byte that is written to the FIFO fills its whole word, the top eight bits included.
        self._control = self._dma.pack_ctrl(
            size=0,
            inc_write=False,
            treq_sel=_PIO0_TX_REQUEST0,
            # These three are the defaults, but before 1.26 MicroPython puts the channel's number
            # at the RP2040's place for `chain_to`, which on an RP2350 is in the ring's fields.
            chain_to=self._dma.channel,
            ring_size=0,
            ring_sel=False,
        )
        self._canvas = self._leaving = bytearray()
        self.channels = 3
        self.wanted = False

    def attach(self, pin_number: int | None, length: int, channels: int) -> None:
        """Starts on a dark canvas, which is empty if there are no LEDs."""
        self._dma.active(False)
        self.channels, size = channels, channels * length
        if len(self._canvas) != size:
            self._canvas, self._leaving = bytearray(size), bytearray(size)
        self.clear()
        self.wanted = False
        if pin_number is None:
            return
        pin = self._machine.Pin(pin_number)
        self._rp2.StateMachine(
            _STATE_MACHINE, self._program, freq=pio.HERTZ, out_base=pin, set_base=pin
        ).active(True)

    def clear(self) -> None:
        self._canvas[:] = bytes(len(self._canvas))

    def paint(self, runs: bytes) -> None:
        paint_runs(self._canvas, runs, self.channels)

    def checksum(self) -> int:
        return crc32(self._canvas)

    def poll(self) -> None:
        """Sends the canvas if that is `wanted`, as soon as the frame before it has left."""
        if not self.wanted or self._dma.active():
            return
        self.wanted = False
        if not self._canvas:
            return
        self._leaving[:] = self._canvas
        self._time.sleep_us(_LATCH_US)
        self._dma.config(
            read=self._leaving,
            write=_PIO0_TX_FIFO0,
            count=len(self._leaving),
            ctrl=self._control,
            trigger=True,
        )
