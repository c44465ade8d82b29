"""The wled driver: through real sockets on loopback, and on its twin's network."""

import json
import re
import socket
from threading import Event

import pytest

from pegboard.cli import main
from pegboard.config import parse_settings
from pegboard.devices.wled import Network
from pegboard.errors import InputError
from pegboard_sim.clock import InlineJobs
from pegboard_sim.twins.registry import TWINS
from pegboard_sim.twins.wled import WledTwin
from tests.controller.devices.bench import Bench
from tests.support.board import PlayedBoard
from tests.support.wled import LoopbackWled, colours

NAME = 'leds.host = "matrix.test"'
SIZES = [(16, 16), (64, 32)]


def settings(host, width=16, height=16):
    return f'[leds]\ndriver = "wled"\nhost = "{host}"\nwidth = {width}\nheight = {height}\n'


@pytest.fixture
def new_wled():
    made = []
    yield lambda *arguments: made.append(LoopbackWled(*arguments)) or made[-1]
    for wled in made:
        wled.close()


@pytest.fixture
def real_network(monkeypatch):
    """Gives a simulated board the real network, with its jobs run at once."""

    class NoTwin(WledTwin):
        def __init__(self, bench, roles):
            super().__init__(bench, roles)
            network = Network()
            network.jobs = InlineJobs()
            bench.host.stand_ins[Network] = lambda: network

    monkeypatch.setitem(TWINS, "wled", NoTwin)


@pytest.fixture
def played_on_loopback(new_wled, real_network):
    boards = []

    def start(width, height):
        wled = new_wled(width, height, lambda: boards[-1].clock())
        boards.append(PlayedBoard(settings(wled.host, width, height) + "[game]\nsleep_minutes = 1"))
        wled.take()
        boards[-1].start("original", "1234")
        return boards[-1], wled

    yield start
    boards[-1].close()


def pass_time(board, wled, ms, step_ms=250):
    for _ in range(ms // step_ms):
        board.wait(step_ms)
        wled.take()


def faults(board):
    return [fault.detail for fault in board.board.faults]


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_receiver_gets_the_picture_line_by_line_with_its_empty_holes(
    played_on_loopback, width, height
):
    board, wled = played_on_loopback(width, height)

    for button in ("colour1", "colour2", "colour2", "colour3", "ok", "colour4"):
        board.quick_tap(button)
        pass_time(board, wled, 750)

    frame, lit = board.board.lights.frame, colours(wled.controller.dimmed(wled.frames[-1]))
    assert colours(wled.frames[-1]) == frame
    assert [bool(led) for led in lit] == [bool(pixel) for pixel in frame]
    places = board.board.state.config.layout.places(board.board.state.level)
    assert {lit[pixel] for hole in places.lines[4].pegs for pixel in hole} == {0x010101}
    assert faults(board) == []


def test_a_large_frame_is_cut_into_packets_of_which_the_last_is_pushed(played_on_loopback):
    _, wled = played_on_loopback(64, 32)

    packets = wled.take()[-5:]

    assert [packet[0] for packet in packets] == [0x40] * 4 + [0x41]
    assert [packet[2:10].hex() for packet in packets] == [
        f"0b01{1440 * nth:08x}{length:04x}" for nth, length in enumerate([1440] * 4 + [384])
    ]
    assert all(1 <= packet[1] <= 15 for packet in packets)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_receiver_never_times_out_while_the_board_waits_or_sleeps(
    played_on_loopback, width, height
):
    board, wled = played_on_loopback(width, height)

    pass_time(board, wled, 90_000)

    assert board.board.state.asleep
    assert (wled.controller.timeouts, any(wled.frames[-1])) == (0, False)
    board.clock.now_ms += 2600
    wled.take()
    assert wled.controller.timeouts == 1, "the receiver does time out when nothing is sent"


def test_a_port_that_takes_no_frames_is_named_in_health(played_on_loopback):
    board, wled = played_on_loopback(16, 16)

    # A socket that is connected to itself keeps its port, and refuses everyone else.
    wled.udp.connect(wled.udp.getsockname())
    board.wait(3000)

    assert "frames do not reach WLED at 127.0.0.1" in faults(board)[0]


def test_a_controller_that_goes_away_is_named_and_comes_back_at_another_address():
    board = PlayedBoard(settings("matrix.test"))
    wled = board.rig.twin(WledTwin)
    board.start("original", "1234")

    wled.is_on = False
    board.wait(7000)
    board.play_rows(["1122"])
    assert (faults(board), len(board.status.rows)) == (["WLED at matrix.test does not answer"], 1)

    wled.is_on, wled.address = True, "192.0.2.51"
    wled.names["matrix.test"] = ["2001:db8::1", wled.address]
    board.wait(2000)
    assert (faults(board), board.rig.panel.colours) == ([], board.board.lights.frame)


def test_one_lost_question_is_no_fault():
    bench = Bench("wled", NAME).start()
    wled = bench.rig.twin(WledTwin)

    wled.is_on = False
    bench.wait(5500)

    assert bench.faults == []


def test_a_name_that_does_not_resolve_is_named_until_it_does():
    bench = Bench("wled", NAME)
    wled = bench.rig.twin(WledTwin)
    names, wled.names = wled.names, {}

    bench.start().show(bench.picture(1))
    assert "the name matrix.test does not resolve" in bench.driver.faults[0].detail

    wled.names = names
    bench.wait(1000)
    assert (bench.faults, bench.pixels) == ([], [lit(pixel) for pixel in bench.picture(1)])


def lit(pixel):
    return int.from_bytes(value if value > 1 else 0 for value in pixel.to_bytes(3))


def test_a_look_up_that_hangs_delays_no_press_and_no_exit(monkeypatch):
    asked, test_is_over, returned = Event(), Event(), Event()

    def hang(*_, **__):
        asked.set()
        test_is_over.wait(60)
        returned.set()
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    class NoTwin(WledTwin):
        def __init__(self, bench, roles):
            super().__init__(bench, roles)
            bench.host.stand_ins[Network] = Network

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    monkeypatch.setitem(TWINS, "wled", NoTwin)
    board = PlayedBoard(settings("matrix.test"))
    assert asked.wait(60)

    board.start("original", "1234")
    board.play_rows(["1122", "1234"])
    board.close()

    assert (len(board.status.rows), returned.is_set()) == (2, False)
    test_is_over.set()


MANY = ["255.255.255.255", "192.168.1.255", "224.0.0.251", "ff02::1", "::ffff:239.1.2.3", "0.0.0.0"]


@pytest.mark.parametrize("host", [*MANY, "239.255.0.1:4048", "[ff02::1]:4048"])
def test_the_settings_refuse_a_broadcast_or_multicast_address(host):
    with pytest.raises(InputError, match="is a broadcast or multicast address"):
        parse_settings(settings(host))


@pytest.mark.parametrize("address", [*MANY, "192.0.2.127"])
@pytest.mark.parametrize("is_later", [False, True])
def test_nothing_is_sent_to_a_name_that_resolves_to_one(address, is_later):
    bench = Bench("wled", NAME)
    wled = bench.rig.twin(WledTwin)
    if is_later:
        bench.start()
    wled.is_on, wled.names["matrix.test"] = False, [address]

    (bench if is_later else bench.start()).wait(10_000)
    wled.sent_to.discard(wled.address)
    bench.show(bench.picture(1))

    assert wled.sent_to == set()
    assert f"{address} is a broadcast or multicast address" in bench.driver.faults[0].detail


@pytest.mark.parametrize(
    ("host", "endpoint", "web_port"),
    [
        ("wled.local", ("wled.local", 4048), 80),
        ("192.0.2.7:4048", ("192.0.2.7", 4048), 80),
        ("matrix:5000", ("matrix", 5000), 5000),
        ("2001:db8::7", ("2001:db8::7", 4048), 80),
        ("[2001:db8::7]:5000", ("2001:db8::7", 5000), 5000),
    ],
)
def test_a_host_may_have_a_port(host, endpoint, web_port):
    found = parse_settings(settings(host)).leds.endpoint

    assert (found, found.web_port) == (endpoint, web_port)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('leds.driver = "wled"', "the wled driver needs leds.host"),
        ('leds.host = "wled.local"', 'It goes with leds.driver = "wled"'),
        *[
            (settings(host), "leds.host must be a name or an address")
            for host in ("http://wled.local/", "a b", "a:0", "a:65536", "a:b", "a..b", "[a]")
        ],
    ],
)
def test_a_bad_host_is_refused(text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        parse_settings(text)


def run_script(tmp_path, host, *flags):
    (tmp_path / "wled.toml").write_text(settings(host))
    (tmp_path / "script").write_text("tap colour1\nstrip\n")
    files = ["--config", str(tmp_path / "wled.toml"), "--script", str(tmp_path / "script")]
    return main(["sim", *files, *flags])


@pytest.mark.parametrize("name", ["127.0.0.1", "matrix.test"])
def test_a_script_with_real_leds_lights_the_controller(
    tmp_path, new_wled, capsys, monkeypatch, name
):
    wled, look_up = new_wled(), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: look_up("127.0.0.1", *a, **k))

    assert run_script(tmp_path, wled.host.replace("127.0.0.1", name), "--real-leds") == 0

    wled.take()
    strip = "".join(json.loads(capsys.readouterr().out))
    assert [frame.hex() for frame in wled.frames[-2:]] == [strip, "000000" * 256]


def test_real_leds_says_why_the_controller_stayed_dark(tmp_path, capsys, monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)

    assert run_script(tmp_path, "matrix.test", "--real-leds") == 0
    assert "the name matrix.test does not resolve" in capsys.readouterr().err


def test_without_the_flag_the_simulator_sends_nothing(tmp_path, new_wled, monkeypatch):
    wled, asked = new_wled(), []
    monkeypatch.setattr(wled.controller, "page", asked.append)

    assert run_script(tmp_path, wled.host) == 0

    assert (wled.take(), asked) == ([], [])
