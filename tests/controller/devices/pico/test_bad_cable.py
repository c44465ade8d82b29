"""Whatever the cable does, no press is made up, no button sticks, and the picture comes back."""

from collections import Counter
from random import Random

import pytest

from pegboard.devices.pico.link import Link, LinkError
from pegboard.play.controls import KIT, Control, Down, FoundDown, Up
from pegboard_firmware.lines import encode
from pegboard_firmware.messages import GREETING, VERSION, Wiring
from tests.controller.devices.bench import Bench
from tests.firmware.noise import cut_mid_frame, noisy


class Witness:
    """Holds what the driver reports against what the fingers did."""

    def __init__(self, bench):
        self.bench = bench
        self.believed_down = set()
        self.made = self.seen = 0

    def tap(self, control):
        self.bench.tap(control, down_ms=60, quiet_ms=500)
        inputs = self.bench.take()
        presses = [each for each in inputs if isinstance(each, Down)]
        assert presses in ([], [Down(control)])
        for each in inputs:
            self._believe(each)
        assert not (presses and Up(control) not in inputs and FoundDown not in map(type, inputs))
        self.made, self.seen = self.made + 1, self.seen + len(presses)

    def check_recovery(self, picture):
        self.bench.wait(10_000)
        for each in self.bench.take():
            assert not isinstance(each, Down)
            self._believe(each)
        assert (self.believed_down, self.bench.faults) == (set(), [])
        assert self.bench.pixels == picture

    def _believe(self, event):
        match event:
            case Down(control):
                self.believed_down.add(control)
            case Up(control):
                self.believed_down.remove(control)
            case FoundDown(controls):
                self.believed_down = set(controls)
            case _:
                raise AssertionError(f"nobody made {event}")


@pytest.mark.parametrize("seed", range(5))
def test_line_noise(seed):
    bench, random = Bench("serial", seed=seed).start(), Random(seed)
    cable, witness = bench.pico.cable, Witness(bench)
    pictures = [bench.picture(number) for number in range(7)]
    shown = []
    bench.rig.panel.on_frame = lambda: shown.append(bench.pixels)
    cable.noise_up = cable.noise_down = noisy(random, chance=0.08)

    for number in range(100):
        bench.show(pictures[number % 7])
        witness.tap(random.choice(list(KIT)))
    cable.noise_up = cable.noise_down = bytes

    witness.check_recovery(pictures[99 % 7])
    assert witness.seen > witness.made / 2
    assert bench.driver.counters["link_damaged_lines"] > 0
    assert all(frame in pictures or sum(map(bool, frame)) <= 1 for frame in shown)


def test_100_unplugs_in_mid_frame():
    bench, random = Bench("serial").start(), Random(1)
    witness = Witness(bench)

    for number in range(100):
        before = bench.pixels
        cut_mid_frame(bench.pico, random.randrange(1000), keeps_power=random.random() < 0.5)
        bench.show(bench.picture(number))
        assert (bench.faults, bench.pixels) == (["link_lost"], before)
        if random.random() < 0.5:
            witness.tap(random.choice(list(KIT)))

        bench.pico.plug_in()
        bench.pico.cable.to_host(random.randbytes(50))
        witness.check_recovery(bench.picture(number))
        witness.tap(random.choice(list(KIT)))

    assert witness.seen == 100
    assert bench.driver.counters["link_connections"] == 101


def test_sound_lines_with_any_content_break_nothing_but_the_link():
    random, outcomes = Random(1), Counter()

    for _ in range(200):
        link = Link(Wiring(4, 22, (0, 1)), (Control.OK, Control.MENU), 600, Counter(), now_ms=0)
        link.send((0,) * 4, 0)
        link.receive(encode(GREETING.pack(VERSION, 1)), 0)
        try:
            for now_ms in range(0, 2000, 50):
                message = random.choice([b"R"] * 20 + [b"G", b"S", b"?"]) + random.randbytes(20)
                inputs = link.receive(encode(message[: random.randint(10, 21)]), now_ms)
                outcomes.update(map(type, inputs + link.expire(now_ms)))
                link.send((1,) * 4, now_ms)
                assert link.deadline > now_ms
        except LinkError:
            outcomes[LinkError] += 1

    assert outcomes[FoundDown] > 0
    assert outcomes[LinkError] > 0
