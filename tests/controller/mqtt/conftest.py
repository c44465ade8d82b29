from contextlib import ExitStack

import pytest

from pegboard.mqtt import bridge
from pegboard.mqtt.device import Device
from tests.controller.mqtt import mosquitto
from tests.support.board import PlayedBoard


@pytest.fixture
def broker(tmp_path):
    """Not yet started."""
    made = mosquitto.Broker(tmp_path)
    yield made
    made.stop()


@pytest.fixture
def publishing(broker, tmp_path, monkeypatch):
    """Makes a board on virtual time, whose bridge runs on the real clock but retries at once."""
    for name in ("POLL_SECONDS", "CLAIM_SECONDS", "FIRST_RETRY_SECONDS", "LONGEST_RETRY_SECONDS"):
        monkeypatch.setattr(bridge, name, 0.05)

    def make(mqtt="", name="den", data_dir="data", **game):
        board = PlayedBoard(
            f'board.name = "{name}"\n[mqtt]\nhost = "127.0.0.1"\nport = {broker.port}\n{mqtt}'
        )
        board.start("original", **{"secret": "1234", **game})
        device = Device.on_this_machine(board.settings.board.name, tmp_path / data_dir)
        made = bridge.Bridge(
            board.settings.mqtt, device, board.board.publisher.status, lambda: None
        )
        board.board.other_faults.append(lambda: made.faults)
        board.device = device
        board.running = stack.enter_context(ExitStack())
        board.bridge = board.running.enter_context(made)
        return board

    with ExitStack() as stack:
        yield make
