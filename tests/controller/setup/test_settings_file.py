import codecs
import os
import sys

import pytest

from pegboard.config import load_settings
from pegboard.config.files import template
from pegboard.devices.chain import ColourOrder
from pegboard.display.panel_map import Corner
from pegboard.errors import Failure
from pegboard.setup.settings_file import as_toml, save_changes

CHANGES = {
    ("buttons", "colours"): [26, 19, 23, 24, 25, 12],
    ("leds", "colour_order"): ColourOrder.RGB,
    ("leds", "start"): Corner.BOTTOM_LEFT,
    ("leds", "snake"): False,
}
OWNERS = """\
# Šime's board
[LEDs]
Color-Order = 'GRB'   # from the seller's page
snake=true
start = "top-left"

[buttons]
colors = [
    19,  # red
    26,  # yellow
    23, 24, 25, 12,
]
"""
EDITED = (
    OWNERS.replace("'GRB'", '"rgb"')
    .replace("=true", "=false")
    .replace("top-left", "bottom-left")
    .replace("19,  # red", "26,  # red")
    .replace("26,  # yellow", "19,  # yellow")
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "board.toml"


def holds_the_changes(file):
    settings = load_settings(file)
    found = (settings.buttons.colours[:2], settings.leds.colour_order, settings.leds.start)
    return found == ((26, 19), "rgb", "bottom-left") and not settings.leds.snake


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")],
)
def test_only_the_values_change(file, line_end, mark, encoding):
    file.write_bytes(mark + OWNERS.replace("\n", line_end).encode(encoding))

    save_changes(file, CHANGES)

    assert file.read_bytes() == mark + EDITED.replace("\n", line_end).encode(encoding)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "[leds]\nwidth = 16",
        "leds.width = 16\nweb.port = 81\nleds.snake = true\n[game]\nrounds = 4\n",
        "leds.width = 16",
        "leds = {width = 16, color_order = 'grb'}\n",
        "[levels.a]\npegs = 3\n[leds]\n[levels.b]\npegs = 2\n",
    ],
)
def test_any_way_of_writing_a_table_can_be_added_to(file, text):
    file.write_text(text)

    save_changes(file, CHANGES)

    assert holds_the_changes(file)


def test_a_new_file_starts_from_the_template(tmp_path):
    file = tmp_path / "new" / "board.toml"

    save_changes(file, CHANGES)

    comments = [line.partition("#")[2] for line in template().splitlines()]
    assert holds_the_changes(file)
    assert all(comment in file.read_text() for comment in comments)


def test_the_printed_changes_are_settings(file):
    file.write_text(as_toml(CHANGES))

    assert holds_the_changes(file)


def test_changes_that_would_spoil_the_settings_are_not_written(file):
    file.write_text("[buttons]\nok = 3\n")

    with pytest.raises(Failure, match="cannot be changed safely"):
        save_changes(file, {("buttons", "ok"): 4})

    assert file.read_text() == "[buttons]\nok = 3\n"


def test_a_full_disk_leaves_the_old_file_whole(file, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file.write_bytes(OWNERS.encode())
    monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(Failure, match="No space left"):
        save_changes(file, CHANGES)

    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], OWNERS.encode())


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_and_the_files_mode_are_kept(file):
    file.write_text("")
    file.chmod(0o640)
    link = file.with_name("link.toml")
    link.symlink_to(file)

    save_changes(link, CHANGES)

    assert holds_the_changes(file)
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o640)
