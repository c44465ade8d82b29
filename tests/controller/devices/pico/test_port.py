"""The threads around pyserial, on ptys and on ports that fail as real ones do."""

import io
import os
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest
import serial

from pegboard.devices.pico.finding import PortOpener, connect, pico_ports
from pegboard.devices.pico.port import MAX_UNREAD, ThreadedPort
from tests.firmware.real import raw_pty

termios = pytest.importorskip("termios", reason="needs a pty")

PATIENCE_SECONDS = 30
UNPLUG_ERRORS = [
    serial.SerialException("device disconnected: Input/output error"),
    OSError(5, "Input/output error"),
    termios.error(5, "Input/output error"),
]


class Waker(Event):
    def __call__(self):
        self.set()

    def read(self, port):
        """Reads only when woken, as the board does."""
        while True:
            assert self.wait(PATIENCE_SECONDS), "the port never woke the board"
            self.clear()
            if data := port.read():
                return data


class ScriptedSerial:
    """A port with no descriptor, as on Windows. It reads or raises what is put in `coming`."""

    def __init__(self, write_error=None):
        self.coming = SimpleQueue()
        self.closed = Event()
        self._write_error = write_error

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closed.set()

    def fileno(self):
        raise io.UnsupportedOperation("fileno")

    def read(self, size):
        item = b"" if self.coming.empty() else self.coming.get()
        if isinstance(item, Exception):
            raise item
        return item

    def write(self, data):
        raise self._write_error

    def reset_output_buffer(self):
        raise termios.error(5, "Input/output error")


@pytest.fixture
def wake():
    return Waker()


@pytest.fixture
def new_pty():
    ends = []

    def new_pty():
        pico_end, host_end, device = raw_pty()
        ends.extend([pico_end, host_end])
        return pico_end, device

    yield new_pty
    for end in ends:
        os.close(end)


def test_bytes_cross_both_ways_and_their_arrival_wakes_the_board(wake, new_pty):
    pico_end, device = new_pty()
    port = PortOpener()(device, wake)

    port.write(b"a\n")
    assert os.read(pico_end, 10) == b"a\n"
    os.write(pico_end, b"b")
    assert wake.read(port) == b"b"
    port.close(linger=True)


def test_a_read_gives_what_has_arrived_though_the_watching_thread_is_held_up(new_pty):
    (pico_end, device), is_held, may_go_on = new_pty(), Event(), Event()
    port = PortOpener()(device, lambda: is_held.set() or may_go_on.wait())
    port.write(b"open")
    os.read(pico_end, 10)
    os.write(pico_end, b"press ")
    assert is_held.wait(PATIENCE_SECONDS)

    os.write(pico_end, b"release")

    assert port.read() == b"press release"
    may_go_on.set()
    port.close(linger=True)


def test_a_port_that_is_slow_to_open_holds_up_nobody_and_loses_nothing(wake, new_pty):
    (pico_end, device), may_open = new_pty(), Event()
    port = ThreadedPort(lambda: may_open.wait() and connect(device), wake)

    port.write(b"early")
    assert port.read() == b""
    may_open.set()
    port.close(linger=True)

    assert os.read(pico_end, 10) == b"early"


def test_a_pico_that_stops_reading_breaks_the_port_instead_of_hanging_it(wake, new_pty):
    port = PortOpener()(new_pty()[1], wake)

    port.write(bytes(1_000_000))

    with pytest.raises(OSError, match="Write timeout"):
        wake.read(port)


@pytest.mark.parametrize("error", UNPLUG_ERRORS, ids=repr)
@pytest.mark.parametrize("during", ["read", "write"])
def test_every_error_of_an_unplug_becomes_an_os_error(wake, error, during):
    device = ScriptedSerial(write_error=error)
    port = ThreadedPort(lambda: device, wake)

    if during == "read":
        device.coming.put(error)
    else:
        port.write(b"x")

    with pytest.raises(OSError, match="Input/output error"):
        wake.read(port)
    port.close()
    assert device.closed.wait(PATIENCE_SECONDS)


def test_only_the_newest_bytes_are_kept_for_a_board_that_is_not_reading():
    device, wakes = ScriptedSerial(), SimpleQueue()
    port = ThreadedPort(lambda: device, lambda: wakes.put(None))

    for letter in (b"a", b"b", b"c"):
        device.coming.put(letter * MAX_UNREAD)
        wakes.get(timeout=PATIENCE_SECONDS)

    assert port.read() == b"c" * MAX_UNREAD
    port.close()


def test_several_picos_are_tried_in_turn(wake, new_pty):
    ptys = [new_pty(), new_pty()]
    open_serial = PortOpener(lambda: [device for _, device in ptys])

    for pico_end, _ in ptys:
        port = open_serial("Auto", wake)
        port.write(b"x")
        assert os.read(pico_end, 1) == b"x"
        port.close()


def test_no_pico_is_said_so(wake):
    with pytest.raises(OSError, match="no Pico"):
        wake.read(PortOpener(list)("auto", wake))


def test_a_second_board_cannot_take_the_same_pico(new_pty):
    _, device = new_pty()

    with connect(device), pytest.raises(OSError, match="in use by another program"):
        connect(device)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (serial.SerialException(13, "could not open port"), "group dialout"),
        (serial.SerialException("could not open port: PermissionError(13, 'Denied')"), "in use"),
        (termios.error(5, "Input/output error"), "cannot be opened"),
    ],
)
def test_a_port_that_will_not_open_says_why(monkeypatch, error, words):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(serial, "Serial", refuse)

    with pytest.raises(OSError, match=words):
        connect("COM3")


def test_picos_are_told_from_other_ports_by_their_usb_id():
    ids = {"COM9": (0x2E8A, 5), "COM1": (None, None), "COM4": (0x2E8A, 0xA), "COM3": (0x2E8A, 5)}
    ports = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, (vid, pid) in ids.items()]

    assert pico_ports(ports) == ["COM3", "COM9"]
