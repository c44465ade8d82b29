"""The daemon on the real clock."""

import signal
import socket
import subprocess
import sys
import textwrap
from contextlib import closing

import pytest

from pegboard.daemon.listener import listen
from pegboard.daemon.loop import Loop
from pegboard.daemon.watchdog import Watchdog
from pegboard.faults import Fault, FaultCode
from tests.support.daemon import pegboard, run_script

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or sockets")

SIMULATOR = """
    import sys
    from pathlib import Path
    from threading import Event
    from pegboard.cli import sim
    from pegboard.config import Settings
    from pegboard.daemon.daemon import public_app
    from pegboard.daemon.listener import listen
    from pegboard.play.controls import Control
    from pegboard_sim.live import LiveSimulator

    simulator = LiveSimulator(Settings(), Path(sys.argv[1]), None, None)
    listener, panel = listen("127.0.0.1", 0), simulator.rig.panel
"""


def python(program, *arguments):
    source = textwrap.dedent(SIMULATOR) + textwrap.dedent(program)
    command = [sys.executable, "-c", source, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_darkens_the_leds_saves_and_exits_with_a_viewer_connected(tmp_path, stop):
    program = """
        simulator.rig.switches.move(Control.COLOUR3, down=True)
        simulator.rig.switches.move(Control.COLOUR3, down=False)
        with simulator.loop.stopped_by_signals():
            print(listener.getsockname()[1], any(panel.pixels), flush=True)
            simulator.serve(listener)
        print(any(panel.pixels))
    """
    with python(program, tmp_path) as daemon:
        port, was_lit = daemon.stdout.readline().split()
        with socket.create_connection(("127.0.0.1", int(port)), timeout=30) as viewer:
            viewer.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"200 OK" in viewer.recv(1000)

            daemon.send_signal(stop)
            is_lit, log = daemon.communicate(timeout=30)

    assert (was_lit, is_lit, log, daemon.returncode) == ("True", "False\n", "", 0)
    assert run_script("status", "--data-dir", tmp_path)[0]["draft"] == "3..."


def test_the_panel_is_lit_and_buttons_work_before_the_web_stack_and_the_solver_load(tmp_path):
    program = """
        later = ("pegboard.view.status", "fastapi", "uvicorn", "numpy")
        print([name for name in later if name in sys.modules])
        board = simulator.daemon.board

        def app_that_is_slow_to_load(source):
            shown = Event()
            board.publisher.status.listeners.append(shown.set)
            simulator.loop.inbox.post(lambda: simulator.rig.switches.move(Control.COLOUR2, True))
            while board.publisher.status.value.draft == "....":
                shown.wait()
            print(board.publisher.status.value.draft, any(panel.pixels))
            simulator.loop.stop()
            return public_app(source)

        simulator.daemon.serve(listener, app_that_is_slow_to_load, before=(simulator.rig,))
    """
    with python(program, tmp_path) as daemon:
        printed, _ = daemon.communicate(timeout=60)

    assert printed.splitlines() == ["[]", "2... True"]


def test_a_second_daemon_on_the_same_directory_exits_1_and_names_it(live_sim, tmp_path):
    live_sim(data_dir=tmp_path)

    second = pegboard("sim", "--no-browser", "--port", 0, "--data-dir", tmp_path)

    assert second.returncode == 1
    assert f"{tmp_path} is in use by another pegboard" in second.stderr


def test_the_simulator_moves_on_from_a_busy_port():
    with listen("127.0.0.1", 0) as busy:
        port = busy.getsockname()[1]
        with listen("127.0.0.1", port, or_next=True) as found:
            assert found.getsockname()[1] > port


class Faulty:
    def __init__(self, loop, errors):
        self.loop, self.errors, self.polls = loop, errors, 0

    def deadline(self):
        return None

    def poll(self, now_ms):
        self.loop.inbox.drain()
        self.polls += 1
        if self.polls <= self.errors:
            raise RuntimeError("a bug")
        self.loop.stop()


@pytest.fixture
def loop():
    interval = sys.getswitchinterval()
    yield Loop(lambda: 0)
    sys.setswitchinterval(interval)


def test_one_error_is_reported_and_the_loop_goes_on(loop):
    reported, part = [], Faulty(loop, errors=1)
    loop.on_error = reported.append

    loop.run(part)

    assert (len(reported), part.polls) == (1, 2)


@posix_only
def test_a_readable_file_wakes_the_loop(loop):
    class Reader:
        polls = 0

        def deadline(self):
            return None

        def poll(self, now_ms):
            self.polls += 1
            pin.send(b".") if self.polls == 1 else loop.stop()

    line, pin = socket.socketpair()
    with line, pin, pytest.MonkeyPatch.context() as patch:
        # With no wake, this would wait for ever.
        patch.setattr("pegboard.daemon.loop._LONGEST_WAIT_MS", 10**9)
        loop.run(reader := Reader(), files=lambda: [line.fileno()])

    assert reader.polls == 2


def test_endless_errors_end_the_process_and_leave_no_dead_buttons(loop):
    with pytest.raises(RuntimeError):
        loop.run(Faulty(loop, errors=10**6))


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_systemd_hears_of_a_long_start_and_then_of_life_while_the_buttons_work(tmp_path):
    faults = [Fault(FaultCode.LEDS_FAILED), Fault(FaultCode.SOUND_FAILED)]
    address = str(tmp_path / "n")
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        systemd.bind(address)
        environ = {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "10000000"}
        watchdog = Watchdog(environ, iter([0, 9999, 10_000]).__next__, lambda: faults)

        for _ in range(3):
            watchdog.extend_start()
        assert [systemd.recv(99) for _ in range(2)] == [b"EXTEND_TIMEOUT_USEC=300000000"] * 2
        watchdog.announce_ready()
        for now_ms in (0, 4999, 5000):
            watchdog.poll(now_ms)
        faults.append(Fault(FaultCode.BUTTONS_FAILED))
        watchdog.poll(10_000)

        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        with pytest.raises(BlockingIOError):
            systemd.recv(99, socket.MSG_DONTWAIT)
