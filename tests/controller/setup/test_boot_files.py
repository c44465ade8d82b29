"""What `install` makes of the overlays and parameters that it finds in config.txt."""

import pytest

from pegboard.setup.boot_config import BootConfig
from pegboard.setup.overlays import pins_taken
from tests.controller.setup.machines import (
    CMDLINE,
    CONFIG,
    NEW_CMDLINE,
    NEW_CONFIG,
    OLD_MODELS,
    PIEZO,
    PWM,
    SETTINGS,
    SPI,
    UNIT,
)


def block(machine):
    lines = machine.read(CONFIG).partition("# Begin pegboard")[2].splitlines()
    return lines[2:-1]


@pytest.mark.parametrize(
    ("lines", "on_a_pi_4", "on_a_pi_5"),
    [
        ("spi1-1cs", (18, 19, 20, 21), None),
        ("spi1-3cs", (16, 17, 18, 19, 20, 21), None),
        ("spi1-2cs,cs1_pin=4", (4, 18, 19, 20, 21), None),
        ("spi0-0cs", (9, 10, 11), None),
        ("spi3-1cs", (0, 1, 2, 3), (4, 5, 6, 7)),
        ("pwm-2chan", (18, 19), None),
        ("pwm-2chan,pin=12,func=4,pin2=13,func2=4", (12, 13), None),
        ("pwm-2chan\ndtparam=pin2=13\ndtoverlay=\ndtparam=pin=12", (13, 18), None),
        ("uart3", (4, 5), (8, 9)),
        ("uart3,ctsrts", (4, 5, 6, 7), (8, 9, 10, 11)),
        ("uart0-pi5,ctsrts=off", (14, 15), None),
        ("uart1,txd1_pin=32,rxd1_pin=33", (32, 33), (0, 1)),
        ("i2c3", (4, 5), (6, 7)),
        ("i2c6,pins_0_1", (0, 1), ()),
        ("i2c-gpio", (23, 24), None),
        ("i2c-rtc,ds3231", (2, 3), None),
        ("i2c-rtc,pcf85063a,i2c_csi_dsi", (), None),
        ("audremap,pins_18_19", (18, 19), None),
        ("rpi-dacplus", (18, 19, 20, 21), None),
        ("mcp2515-can0,oscillator=16000000,interrupt=25", (25,), None),
        ("vc4-kms-v3d,cma-256", (), None),
    ],
)
def test_the_pins_of_an_overlay(lines, on_a_pi_4, on_a_pi_5):
    config = BootConfig.of(CONFIG, "", lambda _: f"dtoverlay={lines}")
    (line,) = config.overlays

    found = [pins_taken(line.overlay, config.parameters(line), pi5)[1] for pi5 in (False, True)]

    assert found == [on_a_pi_4, on_a_pi_4 if on_a_pi_5 is None else on_a_pi_5]


@pytest.mark.parametrize("earlier", ["", "dtparam=audio=off"])
def test_the_sound_goes_off_though_an_open_overlay_has_an_audio_too(new_machine, shell, earlier):
    machine = new_machine("4", PWM)
    machine.add_to_config(earlier)

    shell(machine, "sudo install")
    machine.reboot()

    assert block(machine) == ["dtoverlay=", "dtparam=audio=off"]
    assert machine.booted["audio"] == "off"


def test_a_hats_own_overlay_is_not_suppressed(new_machine, shell):
    machine = new_machine("5")
    machine.write(CONFIG, "arm_64bit=1\n")

    shell(machine, "sudo install")

    assert block(machine) == ["dtparam=spi=on"]


@pytest.mark.parametrize("overlay", ["disable-bt", "miniuart-bt"])
@pytest.mark.parametrize("model", ["zero2w", "4", "5"])
def test_a_uart_that_bluetooth_gave_up_is_switched_off(new_machine, shell, model, overlay):
    machine = new_machine(model)
    machine.add_to_config(f"dtoverlay={overlay}")
    machine.missing_programs.add("pinctrl")
    assert ("The UART takes GPIO 14" in shell(machine, "sudo doctor").text) == (model != "5")

    shell(machine, "sudo install")
    machine.reboot()

    assert machine.booted.get("enable_uart") == (None if model == "5" else "0")
    assert overlay in machine.booted
    assert shell(machine, "sudo doctor").status == 0


@pytest.mark.parametrize(
    ("overlay", "pins"),
    [("spi1-3cs", "16, 17, 18, 19, 20, 21"), ("pwm-2chan", "18, 19"), ("x,int_pin=25", "25")],
)
def test_an_overlay_in_the_way_is_named_and_commented_out(new_machine, shell, overlay, pins):
    machine = new_machine()
    machine.add_to_config(f"dtoverlay={overlay}")
    before = machine.read(CONFIG)

    done = shell(machine, "sudo install")
    machine.reboot()

    assert f"dtoverlay={overlay} would take GPIO {pins}, and is commented out" in done.text
    assert overlay not in machine.booted
    shell(machine, "sudo install --undo")
    assert machine.read(CONFIG) == before


def test_what_cannot_be_fixed_is_named(new_machine, shell):
    machine = new_machine()
    machine.add_to_config("dtoverlay=my-hat", "include extra.txt")
    machine.write("/boot/firmware/extra.txt", "dtoverlay=pwm\n")

    said = shell(machine, "sudo install").text

    assert "dtoverlay=my-hat may take pins" in said
    assert "pwm takes GPIO 18. Remove it from line 1 of /boot/firmware/extra.txt." in said
    assert "vc4" not in said


def test_a_piezo_gets_its_pin_its_pwm_and_the_right_to_use_it(installed, shell):
    machine = installed("5", PIEZO)

    assert block(machine) == [
        "dtoverlay=",
        "dtparam=spi=on",
        "dtoverlay=spi0-0cs",
        "dtoverlay=pwm-gpio,gpio=7",
    ]
    assert "ReadWritePaths=-/sys/devices/platform/pwm_gpio@7\n" in machine.read(UNIT)
    assert shell(machine, "sudo doctor").status == 0

    machine.write(SETTINGS, SPI)
    shell(machine, "sudo install")

    assert block(machine) == ["dtoverlay=", "dtparam=spi=on"]
    assert "pwm" not in machine.read(UNIT) + machine.read("/etc/udev/rules.d/70-pegboard.rules")


@pytest.mark.parametrize(("settings", "stays"), [(SPI, True), (PIEZO, False)])
def test_chip_selects_are_in_the_way_of_a_piezo_only(new_machine, shell, settings, stays):
    machine = new_machine("4", settings)
    machine.write(CONFIG, NEW_CONFIG + "[all]\ndtoverlay=spi0-2cs\n")

    shell(machine, "sudo install")
    machine.reboot()

    assert ("spi0-2cs" in machine.booted) == stays


@pytest.mark.parametrize(
    ("filters", "applies"),
    [
        ("[board-type=0x11]", True),
        ("[board-type=0x14]", False),
        ("[pi5]\n[board-type=0x11]", True),
        ("[board-type=0x11]\n[pi5]", False),
        ("[0xa1b2c3d4]", True),
        ("[0xa1b2c3d5]", False),
    ],
)
def test_i2c_under_a_filter_for_this_board_is_switched_off(new_machine, shell, filters, applies):
    machine = new_machine("4")
    machine.add_to_config(filters, "dtparam=i2c_arm=on")

    shell(machine, "sudo install")
    machine.reboot()

    assert machine.booted.get("i2c_arm") == ("off" if applies else None)
    assert shell(machine, "sudo doctor").status == 0


@pytest.mark.parametrize(
    ("lines", "file"),
    [
        ("cmdline=other.txt", "other.txt"),
        ("os_prefix=current/", "current/cmdline.txt"),
        ("os_prefix=new-\ncmdline=other.txt", "new-other.txt"),
        ("os_prefix=current/\ncmdline=/other.txt", "other.txt"),
        ("os_prefix=missing/", "cmdline.txt"),
    ],
)
def test_the_command_line_that_the_firmware_reads_is_edited(new_machine, shell, lines, file):
    machine = new_machine("5")
    machine.add_to_config(lines)
    machine.cmdline_in_use = f"/boot/firmware/{file}"
    machine.write(machine.cmdline_in_use, NEW_CMDLINE)
    before = boot_files(machine)

    shell(machine, "sudo install")
    machine.reboot()

    assert shell(machine, "sudo doctor").status == 0
    assert (machine.read(CMDLINE) == NEW_CMDLINE) == (machine.cmdline_in_use != CMDLINE)
    shell(machine, "sudo install --undo")
    assert boot_files(machine) == before


def boot_files(machine):
    return {path: text for path, text in machine.files().items() if path.startswith("/boot/")}


@pytest.mark.parametrize("model", OLD_MODELS)
def test_a_pi_with_no_bluetooth_has_its_uart_switched_off(new_machine, shell, model):
    machine = new_machine(model)
    assert "Add enable_uart=0 at the end of" in shell(machine, "sudo doctor").text

    shell(machine, "sudo install")
    machine.reboot()

    assert machine.booted["enable_uart"] == "0"
    assert shell(machine, "sudo doctor").status == 0
