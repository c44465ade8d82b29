"""The firmware alone on a simulated Pico, spoken to without the driver."""

from binascii import crc32
from random import Random

import pytest

from pegboard_firmware.firmware import SILENCE_MS
from pegboard_firmware.lines import Reader, encode
from pegboard_firmware.messages import (
    BYE,
    GREETING,
    HELLO,
    NO_TOKEN,
    PAINT,
    REPORT,
    SHOW,
    TONES,
    VERSION,
    Wiring,
    pack_run,
    pack_tone,
)
from tests.controller.devices.bench import Bench
from tests.firmware.noise import sound_nonsense

WHITE = b"\xff" * 3


class Caller:
    def __init__(self):
        self.bench = Bench("serial")
        self.pico, self._leds = self.bench.pico, 256
        self._port = self.pico.cable.open("auto", lambda: None)

    def say(self, *messages):
        self._port.write(b"".join(map(encode, messages)))
        return Reader().feed(self._port.read())

    def answers(self):
        """The tickets of the reports that have come since the last look."""
        return [REPORT.unpack(message)[3] for message in self.say()]

    def greet(self, leds=256):
        self._leds = leds
        return self.say(HELLO.pack(VERSION, 9) + Wiring(leds, 22, (0, 1), buzzer_pin=21).pack())

    def light(self, leds):
        picture = (WHITE * leds).ljust(3 * self._leds, b"\0")
        return self.say(PAINT.pack() + pack_run(0, WHITE * leds), SHOW.pack(leds, crc32(picture)))

    def wait(self, ms):
        self.bench.clock.now_ms += ms
        self.pico.poll(self.bench.clock.now_ms)

    @property
    def lit(self):
        return {place: pixel for place, pixel in enumerate(self.bench.pixels) if pixel}


@pytest.fixture
def caller():
    return Caller()


def test_a_hello_gets_a_greeting_and_the_state_of_the_buttons(caller):
    caller.pico.switch(1, True, at_ms=0)

    greeting, report = caller.greet()

    assert greeting == GREETING.pack(VERSION, 9)
    assert REPORT.unpack(report)[:5] == (0, 0b10, 0, 0, True)


def test_a_frame_from_a_stranger_gets_a_greeting_with_no_token(caller):
    assert caller.light(1) == [GREETING.pack(VERSION, NO_TOKEN)]
    assert not caller.lit


def test_the_watchdog_starts_only_when_a_host_has_given_its_wiring(caller):
    caller.pico.cable.to_pico(b"AT\r\n")
    caller.say(HELLO.pack(VERSION, 9), BYE.pack())
    assert caller.pico.machine.resets_at is None

    caller.greet()
    assert caller.pico.machine.resets_at is not None


def test_the_watchdog_is_fed_while_the_host_is_away(caller):
    caller.greet()
    machine = caller.pico.machine

    caller.wait(60_000)

    assert caller.pico.machine is machine


def test_silence_swaps_the_picture_for_a_dim_dot_that_walks(caller):
    caller.greet()
    caller.light(10)
    caller.wait(SILENCE_MS - 1)
    assert len(caller.lit) == 10

    signs = []
    for _ in range(4):
        caller.wait(500)
        signs.append(caller.lit)

    assert signs == [{place: 0x181818} for place in (2, 3, 0, 1)]


def test_after_bye_the_panel_stays_dark(caller):
    caller.greet()
    caller.light(10)

    caller.say(BYE.pack())
    caller.wait(10 * SILENCE_MS)

    assert not caller.lit


def test_the_picos_own_led_blinks_while_it_waits_and_is_steady_when_linked(caller):
    def watch():
        return [caller.wait(500) or caller.pico.lamp for _ in range(4)]

    assert watch() == [True, False, True, False]
    caller.greet()
    assert watch() == [True] * 4


def test_a_frame_is_acknowledged_only_once_the_wire_is_free_for_it(caller):
    caller.greet(leds=1024)
    caller.bench.rig.strip_conditions.spends_wire_time = True
    caller.light(1)
    caller.light(2)

    caller.wait(30)
    assert caller.answers() == [1]

    caller.wait(10)
    assert (len(caller.lit), caller.answers()) == (1, [2])


def test_a_frame_that_waits_for_the_wire_never_takes_half_of_the_next(caller):
    caller.greet(leds=1024)
    caller.bench.rig.strip_conditions.spends_wire_time = True
    caller.light(1)
    caller.light(2)

    caller.say(PAINT.pack() + pack_run(5, WHITE))
    caller.wait(100)

    assert list(caller.lit) == [0]


def test_a_pitch_that_pwm_would_refuse_is_a_rest(caller):
    heard = []
    caller.pico.buzzers[21] = heard.append
    caller.greet()

    caller.say(TONES.pack() + pack_tone(3, 10) + pack_tone(440, 10))
    caller.wait(100)

    assert heard == [440, 0]


@pytest.mark.parametrize("seed", range(3))
def test_sound_lines_with_any_content_leave_the_firmware_working(caller, seed):
    random = Random(seed)
    for _ in range(2000):
        caller.say(sound_nonsense(random))
        caller.wait(random.choice([0, 0, 10, 1000]))

    caller.greet()
    caller.light(3)

    assert caller.lit == dict.fromkeys(range(3), 0xFFFFFF)
