"""`install` and `doctor`, for a board that is played from a keyboard or a pad."""

import re

import pytest

from pegboard.devices.evdev.listing import LISTING
from pegboard_sim.evdev.kernel import Plugged
from pegboard_sim.evdev.products import ARCADE_ENCODER, HDMI_REMOTE, KEYBOARD
from tests.controller.setup.machines import SPI, UNIT

EVDEV = SPI + "[buttons]\ndriver = 'evdev'\n"


def plug(machine, *products):
    plugged = (Plugged(each, f"/dev/input/event{n}", None) for n, each in enumerate(products))
    machine.write(LISTING, "".join(each.entry for each in plugged))


def keys_line(done):
    return " ".join(re.search(r"^\w+ +keys .*(\n +Fix: .*)?", done.text, re.M)[0].split())


def test_install_brings_the_library_and_the_group(installed):
    machine = installed(settings=EVDEV)

    assert "evdev" in machine.modules
    assert re.search(r"^SupplementaryGroups=.*\binput\b", machine.read(UNIT), re.M)


@pytest.mark.parametrize(
    ("device", "products", "said"),
    [
        (None, [ARCADE_ENCODER], "ok keys DragonRise Inc. Generic USB Joystick plays arrows."),
        (None, [HDMI_REMOTE, KEYBOARD], 'FAULT keys No number pad.* = "USB Keyboard"'),
        ("keyb", [HDMI_REMOTE, KEYBOARD], "ok keys USB Keyboard plays full."),
        ("xbox", [ARCADE_ENCODER], 'FAULT keys No device has "xbox".* = "DragonRise Inc. Gen'),
    ],
)
def test_doctor_says_what_the_service_plays_from(installed, shell, device, products, said):
    machine = installed(settings=EVDEV + (f"device = '{device}'" if device else ""))
    plug(machine, *products)

    assert re.match(said, keys_line(shell(machine, "sudo doctor")))


def test_doctor_tells_a_user_to_join_the_group(new_machine, shell):
    machine = new_machine(settings=EVDEV)
    plug(machine, KEYBOARD)

    assert "usermod -aG input pi" in keys_line(shell(machine, "doctor"))
