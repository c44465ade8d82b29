"""`pegboard run` while the address for its pages is not up yet."""

import errno
import re
import socket
import sys
from threading import Thread

import httpx
import pytest

from pegboard.cli import main
from pegboard.config import Settings
from pegboard.daemon import listener, web_thread
from pegboard.daemon.listener import PendingAddress, listen_or_defer
from pegboard.daemon.web_thread import WebThread
from pegboard.devices.hardware import monotonic_ms
from pegboard.errors import Failure, InputError
from pegboard_sim.rig import Rig
from tests.support.daemon import eventually

NOT_UP = OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
NOT_RESOLVED = socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")
BUSY = OSError(errno.EADDRINUSE, "Address already in use")


class Network:
    """Binding raises `error` for as long as there is one."""

    def __init__(self):
        self.error, self.tries, self._bind = NOT_UP, 0, listener._bind

    def bind(self, host, port):
        self.tries += 1
        if self.error:
            raise self.error
        return self._bind(host, port)

    def await_tries(self):
        tries = self.tries
        eventually(lambda: self.tries > tries + 2)


@pytest.fixture
def network(monkeypatch):
    network, interval = Network(), sys.getswitchinterval()
    monkeypatch.setattr(listener, "_bind", network.bind)
    monkeypatch.setattr(web_thread, "_RETRY_SECONDS", 0.01)
    yield network
    sys.setswitchinterval(interval)


def test_the_game_starts_and_the_pages_follow(network, monkeypatch, tmp_path, caplog, capsys):
    rig, stops, seen = Rig(Settings(), monotonic_ms), [], {}
    monkeypatch.setattr("pegboard.devices.hardware.real_hardware", lambda host: rig.hardware)
    monkeypatch.setattr("pegboard.devices.hardware.host_for_play", stops.append)

    def play():
        try:
            eventually(lambda: any(rig.panel.pixels))
            for closed in (True, False):
                rig.pins.switch(Settings().buttons.colours[2], closed, monotonic_ms())
            network.await_tries()
            network.error = None
            address = eventually(lambda: re.search(r"now at (\S+)", caplog.text))[1]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as http:
                seen["draft"] = eventually(
                    lambda: http.get("/api/status").json()["draft"].strip(".")
                )
        finally:
            stops[0]()

    player = Thread(target=play)
    player.start()
    status = main(["run", "--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path)])
    player.join()

    assert (status, seen) == (0, {"draft": "3"})
    assert "Its page will be at" in capsys.readouterr().out


def test_each_obstacle_is_logged_once_and_a_stop_ends_the_wait(network, caplog):
    with WebThread(PendingAddress("127.0.0.1", 0), pytest.fail) as thread:
        for network.error in (NOT_UP, NOT_RESOLVED, BUSY):
            network.await_tries()

    eventually(lambda: not thread._thread.is_alive())
    absent, busy = caplog.messages
    assert ("no address of this machine" in absent, "is in use" in busy) == (True, True)


@pytest.mark.parametrize("error", [NOT_UP, NOT_RESOLVED])
def test_an_address_or_a_name_that_may_yet_come_is_awaited(network, error):
    network.error = error

    assert listen_or_defer("localhost", 80) == PendingAddress("localhost", 80)


@pytest.mark.parametrize(("error", "refusal"), [(UnicodeError(), InputError), (BUSY, Failure)])
def test_a_malformed_name_or_a_busy_port_is_still_said_at_once(network, error, refusal):
    network.error = error

    with pytest.raises(refusal):
        listen_or_defer("localhost", 80)
