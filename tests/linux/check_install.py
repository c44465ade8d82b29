"""The install command, an upgrade, the piezo, powering off, and undoing."""

import json
import re

from tests.linux import cards
from tests.linux.board import press
from tests.linux.conftest import OLD_SETTINGS, SETTINGS, installed_pi4, released_pi5
from tests.linux.system import GUEST_FILES

TONES = "/sys/module/fake_pi/parameters/tones"
LIST_VERSIONS = "ls /opt/pegboard/lib/python3*/site-packages"


def test_a_new_card_passes_doctor_with_the_tested_versions(pi4):
    said = pi4.as_owner("sudo pegboard doctor")

    assert "Run sudo reboot" in (installed_pi4() / "install.txt").read_text()
    assert re.search("^ok +service +It is running", said, re.M)
    assert pi4.service("NRestarts") == "0"
    assert "with sudo" in pi4.as_owner("pegboard doctor", status=2)
    assert pi4.shell("ls /sys/class/net") == "lo"
    versions = re.findall(r"^(\S+)-(\S+)\.dist-info", pi4.shell(LIST_VERSIONS), re.M)
    unpinned = {(cards.plain_name(name), version) for name, version in versions}
    unpinned -= cards.pinned_versions().items()
    assert {name for name, _ in unpinned} == {"pegboard", "pip"}


def test_the_command_is_safe_to_run_again(pi4):
    fingerprint = "find /etc/pegboard /etc/systemd/system /boot/firmware -type f | xargs md5sum"
    pi4.play("1123")
    files, rows = pi4.shell(fingerprint), pi4.status["rows"]

    said = pi4.install()

    pi4.wait_until_up()
    assert not re.search("^(Write|Change|Copy|Remove)|reboot", said, re.M)
    assert (pi4.shell(fingerprint), pi4.status["rows"]) == (files, rows)
    assert pi4.shell(f"find {cards.CHECKOUT} ! -user maker") == ""


def test_a_command_that_cannot_go_on_leaves_all_as_it_was(pi4):
    command = f"sudo sh pegboard/{cards.INSTALL_SCRIPT}"
    pid, versions = pi4.pid, pi4.shell(LIST_VERSIONS)

    assert f"Run {command}" in pi4.as_owner(command.removeprefix("sudo "), status=1)
    pi4.shell("mv /opt/packages /opt/unreachable")
    assert "Check the network" in pi4.as_owner(command, status=1)
    pi4.shell("mv /opt/pegboard/pyvenv.cfg /opt")
    assert "Move it away first" in pi4.as_owner(command, status=1)

    assert (pi4.pid, pi4.shell(LIST_VERSIONS)) == (pid, versions)


def test_an_upgrade_keeps_the_games_and_the_settings(pi5):
    before = json.loads((released_pi5() / "before.json").read_text())
    (old_game,), (game,) = before["/api/games"]["games"], pi5.get("/api/games")["games"]

    assert old_game.items() <= game.items()
    assert pi5.status["rows"] == before["/api/status"]["rows"] != []
    assert pi5.call("read", SETTINGS) == OLD_SETTINGS.decode()
    pi5.as_owner("sudo pegboard doctor")


def test_a_piezo_on_gpio_7_sounds(pi5):
    """The plug is pulled in place of the reboot."""
    pi5.write(SETTINGS, OLD_SETTINGS + b"[buzzer]\npin = 7\n")

    assert "Run sudo reboot" in pi5.as_owner("sudo pegboard install")
    pi5.cut_power()
    pi5.switch_on()
    pi5.wait_until_up()

    pi5.until(lambda: pi5.status["health"]["ok"])
    before = int(pi5.call("read", TONES))
    pi5.play("1123")
    assert int(pi5.call("read", TONES)) > before
    assert re.search("^ok +piezo", pi5.as_owner("sudo pegboard doctor"), re.M)


def test_a_clean_stop_darkens_the_leds_and_starts_no_second_python(pi4):
    pi4.shell("mv /opt/pegboard/bin/python /opt/pegboard/bin/gone; systemctl stop pegboard")

    assert not pi4.is_lit
    assert pi4.service("Result") == "success"
    assert "code=exited ; status=0" in pi4.service("ExecStopPost")


def test_the_menu_powers_off_while_someone_is_logged_in(pi4):
    pi4.shell("systemd-run --quiet --uid maker --property PAMName=login sleep 600")
    pi4.until(lambda: "maker" in pi4.shell("loginctl list-sessions"))
    pi4.tap("menu")
    pi4.until(lambda: pi4.tap("slot1") or pi4.status["menu_item"] == "power_off")

    pi4.send("perform", press("ok", seconds=1.2))
    pi4.wait_until_off()

    assert "reboot: Power down" in (pi4.folder / "console.log").read_text(errors="replace")
    assert not pi4.is_lit


def test_undoing_restores_the_card_and_keeps_the_games_for_the_next_install(pi4):
    pi4.play("1123")
    rows = pi4.status["rows"]

    pi4.as_owner("sudo pegboard install --undo")

    assert not pi4.is_lit
    assert pi4.shell("ls /boot/firmware").split() == ["cmdline.txt", "config.txt"]
    for name in ("cmdline.txt", "config.txt"):
        assert pi4.call("read", f"/boot/firmware/{name}") == (GUEST_FILES / name).read_text()
    assert pi4.service("LoadState") == "not-found"
    pi4.shell("getent passwd _pegboard", status=2)
    assert pi4.shell("find /var/lib/pegboard /etc/pegboard -nouser -o -nogroup") == ""

    pi4.shell("useradd --system --user-group other; pegboard install; systemctl start pegboard")
    pi4.wait_until_up()
    assert pi4.status["rows"] == rows
