import re
from pathlib import Path
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegboard.mqtt import device
from pegboard.mqtt.device import Device, base_topic


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("room-3_b.x", "pegboard/room-3_b.x"),
        ("Kök", "pegboard/Kök"),
        ("Ko\u0308k", "pegboard/Kök"),
        ("a/b +#", "pegboard/a%2Fb%20%2B%23"),
    ],
)
def test_a_name_gives_its_topic(name, topic):
    assert base_topic(name) == topic


ALIKE = st.text("aAáa\u0301 _-/+#$%20\0\x1b\uffff🎲", min_size=1, max_size=4)


@given(st.sets(ALIKE | st.text(min_size=1, max_size=60), min_size=2))
def test_any_names_give_safe_topics_and_ids_of_their_own(names):
    devices = [Device.on_this_machine(name, Path()) for name in names]

    assert len({d.id for d in devices}) == len(names)
    assert len({d.topic("status") for d in devices}) == len({normalize("NFC", n) for n in names})
    for each in devices:
        assert re.fullmatch(r"pegboard/[\w%.~-]+/status", each.topic("status"))
        assert re.fullmatch(r"[a-z0-9]{23}", each.id)


def test_boards_with_one_name_differ_by_machine_or_by_data_directory(tmp_path, monkeypatch):
    serial = tmp_path / "serial-number"
    monkeypatch.setattr(device, "_MACHINE_ID_FILES", (tmp_path / "missing", serial))

    def id_of(machine, folder):
        serial.write_text(machine)
        return Device.on_this_machine("raspberrypi", tmp_path / folder).id

    assert id_of("1", "a") == id_of("1", "a")
    assert len({id_of("1", "a"), id_of("2", "a"), id_of("1", "b"), id_of("", "a")}) == 4


def test_the_id_shows_no_part_of_the_machines(tmp_path, monkeypatch):
    machine_id = "5f2c9e71b8a04d36a1c7e09d4b63f82a"
    (file := tmp_path / "machine-id").write_text(machine_id)
    monkeypatch.setattr(device, "_MACHINE_ID_FILES", (file,))

    digits = Device.on_this_machine("den", Path("/")).id.removeprefix("pegboard")

    assert not any(digits[start : start + 6] in machine_id for start in range(10))
