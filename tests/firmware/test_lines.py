"""The wire format, pinned byte for byte, and its reader under fuzzing."""

from binascii import crc32
from random import Random

import pytest

from pegboard_firmware.lines import MAX_LINE, MAX_MESSAGE, Reader, encode
from pegboard_firmware.messages import (
    BYE,
    GREETING,
    HELLO,
    PAINT,
    REPORT,
    SHOW,
    TONES,
    VERSION,
    Wiring,
    pack_run,
    pack_tone,
    paint_runs,
    unpack_wiring,
)
from tests.firmware.noise import spoil

EXAMPLES = {
    "HELLO": HELLO.pack(VERSION, 7) + Wiring(2, 22, (0, 1), buzzer_pin=21).pack(),
    "GREETING": GREETING.pack(VERSION, 7),
    "PAINT": PAINT.pack() + pack_run(1, b"\x10\x20\x30"),
    "SHOW": SHOW.pack(1, crc32(b"\0\0\0\x10\x20\x30")),
    "REPORT": REPORT.pack(1, 0b10, 0xFFFF, 1, True, 1000, 1002),
    "TONES": TONES.pack() + pack_tone(440, 100) + pack_tone(0, 50),
    "BYE": BYE.pack(),
}


VERSION_3 = {
    "HELLO": b"#SAMAAAAHVwACFhX//wQDAAABpXnzsw==\n",
    "GREETING": b"#RwMAAAAHelt0BA==\n",
    "PAINT": b"#UAABARAgMJQez2I=\n",
    "SHOW": b"#UwEeuRbdmAsMxw==\n",
    "REPORT": b"#UgEAAAAC//8BAQAAA+gAAAPqMELNGQ==\n",
    "TONES": b"#VAG4AGQAAAAysuKFgA==\n",
    "BYE": b"#QkrQzzE=\n",
}


def test_the_bytes_change_only_with_the_version():
    assert (VERSION, {kind: encode(message) for kind, message in EXAMPLES.items()}) == (
        3,
        VERSION_3,
    )


def test_messages_come_out_the_same_byte_by_byte():
    reader, messages = Reader(), [*EXAMPLES.values(), Random(1).randbytes(MAX_MESSAGE)]
    stream = b"".join(map(encode, messages))

    assert [got for byte in stream for got in reader.feed(bytes([byte]))] == messages
    assert reader.damaged == 0


def test_a_message_over_the_limit_is_refused_however_it_arrives():
    line, reader = encode(bytes(MAX_MESSAGE + 1)), Reader()

    assert reader.feed(line) + reader.feed(line[:-1]) + reader.feed(b"\n") == []


def test_junk_before_a_line_does_not_spoil_it():
    assert Reader().feed(b"AT+GCAP\r#half" * 100 + encode(b"B")) == [b"B"]


def test_no_flipped_bit_makes_another_message():
    message = EXAMPLES["REPORT"]
    line = int.from_bytes(encode(message))

    for bit in range(line.bit_length()):
        flipped = (line ^ 1 << bit).to_bytes(len(encode(message)))
        assert Reader().feed(flipped + b"\n") in ([], [message])


@pytest.mark.parametrize("seed", range(3))
def test_a_spoilt_stream_gives_every_whole_line_and_nothing_made_up(seed):
    random, reader = Random(seed), Reader()

    for _ in range(3000):
        message = random.randbytes(random.randint(1, MAX_MESSAGE))
        whole = random.random() < 0.5
        data = encode(message) if whole else spoil(encode(message)[:-1], random)[:-4]
        cut = random.randint(0, len(data))
        got = reader.feed(data[:cut]) + reader.feed(data[cut:])

        assert got == ([message] if whole else [])
        assert len(reader.unfinished) <= MAX_LINE


@pytest.mark.parametrize(
    "wiring",
    [
        Wiring(0, 22, (0,)),
        Wiring(4097, 22, (0,)),
        Wiring(1, 22, (22,)),
        Wiring(1, 25, (0,)),
        Wiring(1, 22, (29,)),
        Wiring(1, 22, (0,), encoder=(1, 1)),
        Wiring(1, 22, (0,), encoder=(1, 255)),
        Wiring(1, 22, (0,), encoder=(1, 2), steps_per_click=0),
        Wiring(1, 22, (0,), buzzer_pin=0),
        Wiring(1, 22, (0,), buzzer_pin=23),
    ],
)
def test_wiring_that_no_pico_has_is_refused(wiring):
    assert unpack_wiring(wiring.pack()) is None


@pytest.mark.parametrize("bad", [pack_run(2, b"xxxxxx"), pack_run(0, b"xxxxxx")[:-1], b"\0"])
def test_painting_stops_at_a_run_that_does_not_fit(bad):
    canvas = bytearray(b".........")

    paint_runs(canvas, pack_run(1, b"abc") + bad)

    assert canvas == b"...abc..."
