"""`pegboard install --preset`, which must lose nothing of the owner's."""

import re

import pytest

from pegboard.config.presets import Preset
from pegboard.places import default_settings_file
from tests.controller.setup.machines import SETTINGS, SPI, UNIT

NAMED = '\n[players]\nred = "Player 9"\n'


@pytest.mark.parametrize("name", ["kit", "breadboard", "knob", "classic"])
def test_a_preset_installs_on_a_new_card(new_machine, shell, name):
    machine = new_machine(settings=None)

    assert shell(machine, f"sudo install --preset {name}").status == 0
    machine.reboot()

    assert machine.read(SETTINGS) == Preset(name).text
    assert shell(machine, "sudo doctor").status == 0


def test_the_sense_hat_preset_gives_the_service_its_groups(new_machine, shell):
    machine = new_machine(settings=None)

    assert shell(machine, "sudo install --preset sense-hat").status == 0
    assert re.search("^SupplementaryGroups=input video$", machine.read(UNIT), re.MULTILINE)


def test_the_matrix_must_be_named_once_and_can_be_renamed(new_machine, shell):
    machine = new_machine(settings=None)
    assert "Add --wled HOST" in shell(machine, "sudo install --preset wled").text
    shell(machine, "sudo install --preset wled --wled 127.0.0.1")
    machine.write(SETTINGS, edited := machine.read(SETTINGS) + NAMED)

    assert shell(machine, "sudo install --preset wled").status == 0
    assert shell(machine, "sudo install --wled 127.0.0.2").status == 0

    assert machine.read(SETTINGS) == edited.replace("127.0.0.1", "127.0.0.2") != edited


def test_the_users_own_file_is_left_alone(new_machine, shell):
    machine = new_machine()

    shell(machine, "sudo install --preset knob")

    assert machine.read(SETTINGS) == Preset("knob").text
    assert machine.read(default_settings_file()) == SPI


def test_the_same_command_again_keeps_every_edit(new_machine, shell):
    machine = new_machine(settings=None)
    shell(machine, "sudo install --preset knob")
    machine.write(SETTINGS, edited := Preset("knob").text.replace("[17, 27]", "[27, 17]") + NAMED)

    assert shell(machine, "sudo install --preset knob").status == 0
    assert machine.read(SETTINGS) == edited


@pytest.mark.parametrize("first", ["", "--preset kit"])
def test_settings_that_nobody_edited_are_replaced(new_machine, shell, first):
    machine = new_machine(settings=None)
    shell(machine, f"sudo install {first}")

    assert shell(machine, "sudo install --preset classic").status == 0
    assert machine.read(SETTINGS) == Preset("classic").text


@pytest.mark.parametrize("own", [SPI, Preset("kit").text + NAMED], ids=["own", "edited preset"])
def test_edited_settings_are_not_replaced(installed, shell, own):
    machine = installed(settings=own)
    before = machine.files()

    done = shell(machine, "sudo install --preset knob")

    assert done.status == 2
    assert "pegboard config init --preset knob > board.toml" in done.text
    assert machine.files() == before


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--preset knob --undo", "--preset has no meaning with --undo"),
        ("--preset knob --config board.toml", "Leave one out"),
        ("--preset nob", "there is no preset 'nob'. Choose kit, "),
        ("--preset knob --wled 127.0.0.1", "--wled is for --preset wled"),
    ],
)
def test_a_slip_changes_nothing(new_machine, shell, flags, said):
    machine = new_machine()
    before = machine.files()

    done = shell(machine, f"sudo install {flags}")

    assert (done.status, machine.files()) == (2, before)
    assert said in done.text
