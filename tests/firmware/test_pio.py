"""The firmware's PIO program, run instruction by instruction in an emulator."""

from collections import deque

import pytest
from pioemu import State, emulate

from tests.controller.devices.bench import Bench
from tests.firmware.timing import GENERATIONS, pulses

SENT = bytes([0x00, 0xFF, 0xA5, 0x01, 0x80, 0x7E])
CYCLES = 5000


@pytest.fixture(scope="module")
def machine():
    return Bench("serial").start().pico.rp2.state_machines[0]


@pytest.fixture(scope="module")
def line(machine):
    options = machine.program.options
    # The bus copies a written byte into all four of its word.
    fifo = deque(byte * 0x01010101 for byte in SENT)
    steps = emulate(
        machine.program.opcodes,
        initial_state=State(transmit_fifo=fifo, pin_directions=1),
        stop_when=lambda _, state: state.clock >= CYCLES,
        auto_pull=options["autopull"],
        pull_threshold=options["pull_thresh"],
        shift_osr_right=bool(options["out_shiftdir"]),
        out_count=1,
        set_count=1,
    )
    levels = [new.pin_values & 1 for old, new in steps for _ in range(new.clock - old.clock)]
    return pulses(levels, ns_a_sample=1e9 / machine.freq)


@pytest.mark.parametrize("leds", GENERATIONS, ids=["original", "V5"])
def test_both_generations_of_led_read_what_was_sent(line, leds):
    assert leds.read(line) == SENT


def test_the_pulses_are_as_wide_as_the_docs_say(line):
    assert {high for high, _ in line} == {320, 800}


@pytest.mark.parametrize("megahertz", [125, 150, 200])
def test_each_picos_clock_divides_without_jitter(machine, megahertz):
    assert megahertz * 10**6 % machine.freq == 0
