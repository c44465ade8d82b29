"""What systemd, the daemon and `doctor` do when something goes wrong."""

import re

import pytest

from tests.linux.board import keys_shown

SPI_FAILS = "/sys/module/fake_pi/parameters/spi_fails"
DOORBELL = "/opt/pegboard/bin/python /run/doorbell.py 2>&1"
HOLD_GPIO_17 = """
import gpiod, time
request = gpiod.request_lines("/dev/gpiochip0", {17: None}, consumer="doorbell")
print(flush=True)
time.sleep(600)
"""


@pytest.mark.parametrize(("signal", "result"), [("STOP", "watchdog"), ("KILL", "signal")])
def test_a_hang_or_a_crash_darkens_restarts_and_resumes(pi4, signal, result):
    keys = pi4.play("1234")
    pi4.call("wait", 1)
    before = pi4.status

    pi4.call("perform", [[signal, pi4.pid]])
    pi4.until(lambda: not pi4.is_lit, seconds=90)
    pi4.wait_until_up()

    assert f"Failed with result '{result}'" in pi4.journal
    assert pi4.service("NRestarts") == "1"
    assert pi4.status["rows"] == before["rows"]
    pi4.until(lambda: keys_shown(pi4.wire.latest, 0) == keys)


def test_a_lasting_spi_fault_leaves_the_buttons_and_the_pages_alive(pi):
    pid, rows = pi.pid, len(pi.status["rows"])
    pi.write(SPI_FAILS, b"Y")
    pi.until(lambda: pi.call("get", "/healthz")[0] == 503)
    open_files = len(pi.shell(f"ls /proc/{pid}/fd").split())

    # Longer than the watchdog waits.
    pi.call("wait", 35)
    pi.type("1123")
    pi.tap("ok")

    played = pi.until(lambda: pi.status["rows"][rows:])[0]
    assert "Input/output error" in pi.call("get", "/healthz")[1]
    assert len(pi.shell(f"ls /proc/{pid}/fd").split()) <= open_files + 2
    pi.write(SPI_FAILS, b"N")
    pi.until(lambda: keys_shown(pi.wire.latest, rows) == (played["black"], played["white"]), 5)
    assert pi.call("get", "/healthz")[0] == 200
    assert pi.pid == pid
    assert len(pi.journal.splitlines()) < 40, "A lasting fault is not to fill the log"


def test_the_board_starts_in_spite_of_an_spi_fault(pi4):
    pi4.write(SPI_FAILS, b"Y")

    pi4.shell("systemctl restart pegboard")

    pi4.until(lambda: "Input/output error" in pi4.call("get", "/healthz")[1])
    before = pi4.wire.latest.number
    pi4.write(SPI_FAILS, b"N")
    pi4.until(lambda: pi4.wire.latest.number > before and pi4.is_lit, 5)


def test_the_board_starts_with_a_busy_pin_and_takes_it_once_it_is_free(pi4):
    pi4.write("/run/doorbell.py", HOLD_GPIO_17.encode())
    pi4.shell("systemctl stop pegboard")
    pi4.shell(f"({DOORBELL} & echo $! > /run/doorbell.pid) | read -r _")

    pi4.shell("systemctl start pegboard")

    pi4.until(lambda: "GPIO 17: doorbell holds it" in pi4.call("get", "/healthz")[1])
    pi4.type("123")
    pi4.shell("kill $(cat /run/doorbell.pid)")
    pi4.until(lambda: pi4.status["health"]["ok"], 5)
    pi4.tap("slot2")
    assert (pi4.status["draft"], pi4.status["slot"]) == ("123.", 2)


def test_doctor_names_a_busy_pin_and_who_holds_it(pi4):
    pi4.write("/run/doorbell.py", HOLD_GPIO_17.encode())
    pi4.shell("systemctl stop pegboard")
    pi4.shell(f"({DOORBELL} &) | read -r _")

    said = pi4.as_owner("sudo pegboard doctor", status=1)

    (fault,) = re.findall("^FAULT.*", said, re.M)
    assert re.search(r"GPIO 17, .*slot2.* doorbell \(process \d+, python", fault)
