"""The presets, and the recipes and pictures that must agree with them."""

import re

import pytest

from docs.images import wiring
from pegboard.cli import main
from pegboard.config import load_settings, parse_settings
from pegboard.config.presets import NAMES, Preset
from pegboard.errors import InputError
from pegboard.places import default_data_dir

ROW = "[leds]\nrows = [{ pegs = [0, 1, 2, 3], keys = [4, 5, 6, 7] }]\n"


def recipe(name):
    return (wiring.FOLDER / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_config_init_prints_a_preset_that_passes_the_check(name, tmp_path, capsys):
    assert main(["config", "init", "--preset", name]) == 0
    (file := tmp_path / "board.toml").write_text(text := capsys.readouterr().out)

    assert main(["config", "check", str(file)]) == 0
    assert capsys.readouterr().err == ""
    assert load_settings(file) == Preset(name).settings
    assert Preset(name).is_origin_of(text)
    assert f"install.sh --preset {name}" in recipe(name)


def test_every_list_of_the_presets_is_whole(capsys):
    main(["sim", "--help"])
    script = (wiring.FOLDER.parents[1] / "controller/install.sh").read_text()
    readme = (wiring.FOLDER.parents[1] / "README.md").read_text(encoding="utf-8")

    for text in re.sub(r"(?<=-)\s+", "", capsys.readouterr().out), script, readme:
        assert [name for name in NAMES if name not in text] == []


@pytest.mark.parametrize("name", wiring.WIRED)
def test_the_wiring_picture_is_the_presets(name):
    drawn = (wiring.FOLDER / f"{name}-wiring.svg").read_text(encoding="utf-8")

    assert drawn == wiring.picture(name), "Run python -m docs.images.wiring"
    assert f"({name}-wiring.svg)" in recipe(name)


def test_the_pictures_use_the_headers_own_numbers():
    grounds_and_3v3 = (wiring.BUTTONS_GROUND, wiring.LEDS_GROUND, wiring.PIN_3V3)

    assert [wiring.physical(gpio) for gpio in (3, 4, 17, 27, 22, 10)] == [5, 7, 11, 13, 15, 19]
    assert [wiring.HEADER[pin].name for pin in grounds_and_3v3] == ["GND", "GND", "3V3"]


@pytest.mark.parametrize("name", [*wiring.WIRED, "wled"])
def test_the_limit_leaves_a_quarter_of_the_recipes_supply_to_spare(name):
    assert re.findall(r"5 V, (\d) A", recipe(name)) == [str(wiring.SUPPLY_AMPS)]
    assert Preset(name).settings.leds.max_milliamps <= 750 * wiring.SUPPLY_AMPS


def test_trying_a_preset_keeps_its_games_apart(monkeypatch):
    folders = []
    monkeypatch.setattr("pegboard.cli.sim._serve", lambda *given: folders.append(given[2]))

    for flags in [], ["--preset", "knob"], ["--preset", "classic"]:
        assert main(["sim", "--port", "0", *flags]) == 0

    assert folders[0] == default_data_dir()
    assert len(set(folders)) == 3


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("sim --preset wled --real-leds", "Add --wled HOST"),
        ("config init --wled http://127.0.0.1/", "--wled: leds.host must be a name or an address"),
    ],
)
def test_a_matrix_that_is_not_named_properly_is_refused(flags, said, capsys):
    assert main(flags.split()) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("buttons.colours = []", "full scheme needs buttons.colours or buttons.encoder"),
        ("buttons.slots = [19, 26, 23, 24]", '"full", buttons.colours has it by default'),
        ('buttons = {scheme = "knob", encoder = [3, 4]}', '"knob", buttons.ok has it by default'),
        ('buttons = {scheme = "cycle", slots = [7, 11, 13, 15]}', "not places on the header"),
        ('buttons = {scheme = "cycle", ok = 29}', "not places on the header"),
        (ROW.replace("7", "-1"), "each peg and key needs an LED"),
        (ROW.replace("0", "8") + "count = 8", "as the first LED is 0"),
        (ROW.replace("pegs", "peg"), r"leds.rows must be written as \[{ pegs"),
        ("leds.rows = [[0, 1, 2, 3, 4, 5, 6, 7]]", r"leds.rows must be written as \[{ pegs"),
        ("leds = {width = 8, height = 8, count = 60}", "Correct that, or leds.width"),
    ],
)
def test_a_makers_slip_is_explained(settings, said):
    with pytest.raises(InputError, match=said):
        parse_settings(settings)
