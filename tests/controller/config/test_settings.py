import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pegboard.config import Settings, load_settings, parse_settings
from pegboard.config.messages import keys_of
from pegboard.errors import InputError
from pegboard.places import default_settings_file
from tests.support.daemon import pegboard

OWN = '[game]\nlevel = "Tiny"\nplayers = ["Žuta", "Åke"]\n\n[levels.tiny]\npegs = 2\ncolours = 3\n'
KEYS = {name: keys_of(name) for name in Settings.model_fields}


def test_the_printed_file_holds_the_defaults_and_names_every_key():
    printed = pegboard("config", "init").stdout

    assert parse_settings(printed) == Settings()
    assert [k for keys in KEYS.values() for k in keys if not re.search(rf"\b{k} = ", printed)] == []


def test_the_commented_pins_are_the_defaults_too():
    printed = pegboard("config", "init").stdout

    uncommented = re.sub(
        r"^# (slots|colours = \[|ok|copy|menu|hint|pin )", r"\1", printed, flags=re.M
    )
    assert parse_settings(uncommented.replace("slots 0-6", "#")) == Settings()


def test_the_usual_file_is_read_if_it_is_there():
    assert load_settings() == Settings()

    default_settings_file().parent.mkdir(parents=True)
    default_settings_file().write_text(OWN, encoding="utf-8")

    assert load_settings().play_config.defaults.level.pegs == 2


@pytest.mark.parametrize(
    "saved",
    [
        OWN.encode("utf-8-sig"),
        OWN.replace("\n", "\r\n").encode("utf-8-sig"),
        OWN.replace("\n", "\r").encode(),
        OWN.encode("utf-16"),
        OWN.encode("utf-16-le"),
        OWN.encode("utf-16-be"),
        OWN.encode("utf-32"),
        OWN.replace("colours", "Colors").replace("[game]", " [GAME]  ").encode(),
        OWN.replace('"Tiny"', '" Tiny "').encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, saved):
    (path := tmp_path / "board.toml").write_bytes(saved)

    assert load_settings(path) == parse_settings(OWN)


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (OWN.encode("cp1252"), "line 3 is not UTF-8"),
        (OWN.replace('"Tiny"', "“Tiny”").encode(), "line 2 has curly quotes"),
        (
            OWN.replace("pegs =", "pegs\u00a0=").encode(),
            "line 6 has an invisible character, U.00A0",
        ),
        (b"#" * 2_000_000, "the limit is 200,000 bytes"),
        (b"a = " + b"[ " * 50_000, "too deeply nested"),
        (b"a = " + b"{a = " * 3000, "too deeply nested"),
        (b"web.port = " + (b"[{a" + b".a" * 90 + b" = [\n") * 40 + b"]}]\n" * 40, "deeply nested"),
        (b"[web]\nport = " + b"9" * 100_000, "line 2 has a word of over 2,000 characters"),
        (b"[web]\nport = 0x" + b"f" * 5000, "line 2 has a word of over"),
        (b"[web]\nport = 0x" + b"f" * 1990, "web.port must be at most 65535"),
        (b"board.name = '" + b"a " * 5000 + b"'", "board.name may be 60 characters long at most"),
        (b"a" + b".a" * 15_000 + b" = 1", "line 1 has more than 100 dots"),
        (b"\n[game.level" + b' . "a"' * 3000 + b"]", "line 2 has more than 100 dots"),
        (b"leds.map = [" + b"[]," * 60_000 + b"]", "leds.map must hold 16 lists"),
    ],
    ids=range(14),
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, saved, complaint):
    (path := tmp_path / "board.toml").write_bytes(saved)

    with pytest.raises(InputError, match=f"board.toml: .*{complaint}"):
        load_settings(path)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("leds.brightnes = 5", "leds.brightnes is not a setting. Did you mean brightness?"),
        ("led.pin = 10", "Did you mean leds?"),
        ("game.brightness = 5", "Did you mean brightness under [leds]?"),
        ("levels.tiny.peg = 3", "levels.tiny.peg is not a setting. Did you mean pegs?"),
        ("leds.brightness = 101", "leds.brightness must be at most 100. Found 101."),
        ("leds.brightness = true", "leds.brightness must be a whole number"),
        ('leds.driver = "pwm"', "leds.driver must be 'auto', 'ws281x', 'spi', 'serial'"),
        ("game.rounds = 3", "game.rounds must be an even number"),
        ('game.level = "supr"', "game.level: there is no level 'supr'. Did you mean super?"),
        ("game = 3", "game must be a table"),
        (
            "buttons.copy = 9",
            "buttons.copy is GPIO 9, which SPI needs while leds.pin is 10. Free pins: 14.",
        ),
        (
            "buttons.ok = 4",
            "buttons.ok is GPIO 4, which buttons.slots (slot1) uses too. Free pins: 3.",
        ),
        ("leds.pin = 18", "buttons.hint is GPIO 18, which leds.pin uses too"),
        ("[gamepad]", 'gamepad is not a setting. Set driver = "evdev" under [buttons].'),
        ("[sense-hat]", 'Set driver = "sense-hat" under [leds].'),
        ("[scoreboard]", "scoreboard is not a setting. Choose from board, game,"),
        ('buttons.driver = "keyboard"', """'keyboard'. Set driver = "evdev" under [buttons]."""),
        ('buttons.driver = "wled"', 'Set driver = "wled" under [leds].'),
        ("leds.pin = 9", "cannot drive LEDs"),
        ('leds.driver = "serial"\nbuttons.ok = 25', "GP25, which a Pico does not offer"),
        (
            "buttons.slots = [4, 17]",
            "master-easy: it has 4 pegs, and there are 2 slot buttons",
        ),
        ("levels.a = {pegs = 5, colours = 4, max_repeats = 1}", "levels.a: no code is possible"),
        ("levels.a.pegs = 8", "levels.a: pegs must be from 2 to 7"),
        ("levels.SUPER.pegs = 3", "levels.SUPER has the name of another level"),
        ("buttons.colors = []\nbuttons.colours = []", "buttons.colours is set twice"),
        ("leds.tiles = [3, 1]", "does not divide 16 by 16"),
        ("leds.map = [[0, 1]]", "leds.map must hold 16 lists of 16 numbers"),
        (f"leds.map = {[[0] * 16] * 16}", "holds LED 0 more than once"),
        ("leds.width = 128\nleds.height = 128", "4096 at most"),
        ("leds.width = 1000000000", "leds.width must be at most 128"),
        ("leds.max_milliamps = 200", "must be 277 or more"),
        ("[leds]\nsnake = yes", "line 2 is not valid TOML"),
        ("[levels.lätt]", 'Put the name in quotes: [levels."lätt"]'),
        ("[ Levels . my level ] # mine", 'Put the name in quotes: [levels."my level"]'),
        ("[levels.Ana's]", """Put the name in quotes: [levels."Ana's"]"""),
        ("[levels.v1.5]", 'needs quotes: [levels."v1.5"]'),
        ("levels.lätt.pegs = 3", "Put a name in quotes"),
        ("[levels]\nmy level = {pegs = 3}", "Put a name in quotes"),
        ("[levels.a]\n[levels.a]", "Write each key once"),
        (r'serial.port = "C:\Users"', "in single quotes"),
        (r'levels."\u001b[2J\n".pegs = 9', r"levels.\u001b[2J: pegs must be"),
        ('mqtt.host = "nas:1883"', "mqtt.host must be a bare name or address"),
        ('mqtt.username = "a"', "Did you mean user?"),
        ('mqtt.password = "a"', "mqtt has a password but no user"),
        ('mqtt.ca_file = "ca.crt"', "mqtt.ca_file must be a whole path"),
        (f"mqtt.ca_file = '{__file__}'", "Set mqtt.tls = true"),
        ('mqtt.discovery_prefix = "#"', "mqtt.discovery_prefix must be letters"),
    ],
    ids=lambda text: text[:25],
)
def test_a_mistake_names_the_setting_and_the_fix(text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        parse_settings(text)


@pytest.mark.parametrize(
    "text",
    [
        "mqtt.password = 271828",
        'mqtt.password = ["271828"]',
        'mqtt.password = "271828"',
        'mqtt.password = "271828',
        "mqtt.password = x271828",
        'mqtt.pasword = "271828"',
        'web.password = "271828"',
        'mqtt.host = "mqtt://user:271828@nas"',
        '[[mqtt]]\npassword = "271828"',
        '[[web]]\npassword = "271828"',
    ],
)
def test_no_complaint_shows_a_password(text):
    with pytest.raises(InputError) as raised:
        parse_settings(text)

    assert "271828" not in f"{raised.value} {raised.value.__context__}"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ('host = " nas.local "', "nas.local port 1883"),
        ('host = "fe80::1%eth0"\ntls = true', "fe80::1%eth0 port 8883"),
        ('host = "core_mosquitto"\ntls = true\nport = 443', "core_mosquitto port 443"),
    ],
)
def test_the_brokers_port_follows_tls_unless_it_is_set(text, address):
    assert parse_settings(f"[mqtt]\n{text}").mqtt.address == address


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_texts_and_comments_are_not_nesting(quotes):
    name = "a.[{#" * 12

    settings = parse_settings(f"# it's {'.' * 200}\nboard.name = {quotes}{name}{quotes} # {name}")

    assert settings.board.name == name


def test_the_largest_settings_are_within_the_limits(tmp_path):
    lines = [list(range(start, start + 32)) for start in range(0, 4096, 32)]
    level = "pegs = 2\ncolours = 3\nrows = 5\nmax_repeats = 2\nempty_holes = 'ignored'\n"
    levels = "".join(f"[levels.own{number}]\n{level}" for number in range(100))
    leds = f"[leds]\nwidth = 32\nheight = 128\nmax_milliamps = 9000\nmap = {lines}"
    (path := tmp_path / "board.toml").write_text(levels + leds, encoding="utf-32")

    assert load_settings(path).leds.panel_map.length == 4096


def test_the_pwm_wiring_swaps_two_wires_and_frees_spis_pins():
    settings = parse_settings("leds.pin = 18\nbuttons.hint = 10\nbuttons.copy = 9")

    assert settings.buttons.pins["hint"] == 10


def test_a_pico_has_default_pins_of_its_own():
    settings = parse_settings('leds.driver = "Serial"')

    assert (list(settings.buttons.pins.values()), settings.leds.pin) == (list(range(21)), 22)


VALUES = [
    "0",
    "-1",
    "7",
    "1e99",
    "nan",
    "true",
    '""',
    '"x"',
    "[]",
    "[1, 2]",
    '["a", "b"]',
    "[[]]",
    "{}",
    "2026-01-01",
]
PATHS = [*KEYS, *(f"{t}.{'own.' * (t == 'levels')}{k}" for t, keys in KEYS.items() for k in keys)]


@given(st.dictionaries(st.sampled_from(PATHS), st.sampled_from(VALUES), max_size=2))
def test_any_value_under_any_key_works_or_gets_one_line(values):
    try:
        outcome = parse_settings("\n".join(f"{key} = {value}" for key, value in values.items()))
    except InputError as error:
        outcome = str(error)

    assert outcome.play_config.levels if isinstance(outcome, Settings) else "\n" not in outcome
