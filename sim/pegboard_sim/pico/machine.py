"""The parts of MicroPython's `machine` that the firmware uses, with switches wired to the pins."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LAMP = 25
_LONGEST_WATCHDOG_MS = 8388
_GPIO_IN = 0xD000_0004
_LOWEST_PWM_HERTZ = 8


class Pin:
    """A pin that reads low until it is pulled up, as a Pico's pins start pulled down."""

    OUT = 1

    def __init__(self, number: int, closed_switches: set[int], closed_level: int) -> None:
        self.number = number
        self.mode: int | None = None
        self.pull: int | None = None
        self._closed_switches, self._closed_level = closed_switches, closed_level
        self._driven = 0
        self._handler: Callable[[Pin], None] | None = None
        self._trigger = 0

    def init(self, mode: int, value: int) -> None:
        self.mode, self._driven = mode, value

    def value(self, level: int | None = None) -> int:
        if level is not None:
            self._driven = int(level)
        if self.mode == Pins.OUT:
            return self._driven
        if self.number in self._closed_switches:
            return self._closed_level
        return 1 if self.pull == Pins.PULL_UP else 0

    def irq(
        self, handler: "Callable[[Pin], None] | None", trigger: int = 0, hard: bool = False
    ) -> None:
        self._handler, self._trigger = handler, trigger

    def interrupt(self) -> None:
        edge = Pins.IRQ_RISING if self.value() else Pins.IRQ_FALLING
        if self._handler and self._trigger & edge:
            self._handler(self)


class Pins:
    """Called like the class `machine.Pin`, which has one object for each pin."""

    IN, OUT, PULL_UP, PULL_DOWN, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 2, 4, 8

    def __init__(self, closed_switches: set[int], closed_level: int = 0) -> None:
        self._pins = [Pin(number, closed_switches, closed_level) for number in range(30)]

    def __call__(self, name: int | str, mode: int | None = None, pull: int | None = None) -> Pin:
        number = _LAMP if name == "LED" else name
        if not isinstance(number, int) or not 0 <= number < len(self._pins):
            raise ValueError("invalid pin")
        pin = self._pins[number]
        if mode is not None:
            pin.mode, pin.pull = mode, pull
        return pin

    def __getitem__(self, address: int) -> int:
        """Stands in for `machine.mem32`, at the register with every pin's level."""
        if address != _GPIO_IN:
            raise ValueError("no such register is simulated")
        return sum(pin.value() << pin.number for pin in self._pins)


class Pwm:
    """Tells `on_tone` its pin and its hertz, or 0 for a steady level, whenever that changes."""

    def __init__(self, pin: Pin, on_tone: "Callable[[int, int], None]") -> None:
        self._pin, self._on_tone = pin, on_tone
        self._hertz = self._duty = self._sounding = 0

    def freq(self, hertz: int) -> None:
        if hertz < _LOWEST_PWM_HERTZ:
            raise ValueError("freq too small")
        self._hertz = hertz
        self._tell()

    def duty_u16(self, duty: int) -> None:
        self._duty = duty
        self._tell()

    def deinit(self) -> None:
        self.duty_u16(0)

    def _tell(self) -> None:
        before, self._sounding = self._sounding, self._hertz if 0 < self._duty < 0xFFFF else 0
        if self._sounding != before:
            self._on_tone(self._pin.number, self._sounding)


class Machine:
    def __init__(
        self,
        closed_switches: set[int],
        clock: "Callable[[], int]",
        on_tone: "Callable[[int, int], None]",
        closed_level: int = 0,
    ) -> None:
        self.Pin = self.mem32 = Pins(closed_switches, closed_level)
        self._on_tone = on_tone
        self._pwms: dict[int, Pwm] = {}
        self.resets_at: int | None = None
        self._clock = clock
        self._timeout = 0

    def PWM(self, pin: Pin, freq: int, duty_u16: int) -> Pwm:  # noqa: N802 (MicroPython's name)
        pwm = self._pwms.setdefault(pin.number, Pwm(pin, self._on_tone))
        pwm.freq(freq)
        pwm.duty_u16(duty_u16)
        return pwm

    def stop_pwm(self) -> None:
        """Silences every pin, as a loss of power does."""
        for pwm in self._pwms.values():
            pwm.deinit()

    def WDT(self, timeout: int) -> "Machine":  # noqa: N802 (MicroPython's name)
        """Starts the watchdog, which cannot be stopped."""
        if timeout > _LONGEST_WATCHDOG_MS:
            raise ValueError("timeout exceeds 8388")
        self._timeout = timeout
        self.feed()
        return self

    def feed(self) -> None:
        self.resets_at = self._clock() + self._timeout
