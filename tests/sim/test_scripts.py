import io
import json
import subprocess

import pytest

from pegboard.config import Settings
from pegboard.errors import InputError
from pegboard.places import default_data_dir
from pegboard_sim.links import simulated_build
from pegboard_sim.script import read_steps
from pegboard_sim.simulation import Simulation
from tests.support.daemon import PEGBOARD, pegboard, run_script

SCRIPT = "# två pegs\ntap colour1\n\ndouble slot1  # and out again\nturn -1\nhold slot1\nstatus\n"


def run(saved, seed=1):
    settings = simulated_build(Settings())
    simulation = Simulation(settings, seed=seed)
    printed = [
        step(simulation)
        for step in read_steps(io.BytesIO(saved), "play.txt", settings.buttons.keypad)
    ]
    return simulation, [text for text in printed if text]


@pytest.mark.parametrize(
    ("step", "milliseconds"),
    [
        ("tap ok", 660),
        ("double ok", 820),
        ("hold ok", 1600),
        ("down ok", 0),
        ("wait 7", 7),
        ("status", 0),
    ],
)
def test_how_long_each_step_takes(step, milliseconds):
    simulation, _ = run(step.encode())

    assert simulation.clock() == milliseconds


@pytest.mark.parametrize(
    "saved",
    [
        SCRIPT.encode(),
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        SCRIPT.upper().replace("COLOUR", "color").encode(),
        SCRIPT.replace(" ", " \t\u00a0").replace("slot1", "“slot1”").replace("-", "–").encode(),
        SCRIPT.strip().encode(),
    ],
    ids=range(6),
)
def test_a_script_as_people_save_it(saved):
    _, (printed,) = run(saved)

    assert (json.loads(printed)["draft"], json.loads(printed)["kept"]) == ("6...", [1])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("tapp ok", "there is no step 'tapp'. Did you mean tap"),
        ("tap colour11", "there is no control 'colour11'. Did you mean colour1"),
        ("tap", "Write it like this: tap colour3"),
        ("status now", "Write it like this: status"),
        ("wait -5", "from 0 to 604800000"),
        ("wait 1.5", "whole number"),
        ("wait " + "9" * 500, "whole number"),
        ("wait " + "9" * 5000, "the limit is 1,000 characters"),
        ("turn 99999", "from -1000 to 1000"),
    ],
    ids=lambda text: text[:15],
)
def test_a_bad_line_is_named(line, complaint):
    with pytest.raises(InputError, match=f"play.txt: line 2: .*{complaint}"):
        run(f"status\n{line}\n".encode())


def test_an_absurd_script_is_refused_at_the_limit():
    with pytest.raises(InputError, match="10,000,000 bytes"):
        run(b"status\n" * 2_000_000)


def test_leds_prints_what_the_panel_received_and_draw_shows_it_to_people():
    _, (leds, drawing) = run(b"tap colour1\ntap colour6\nleds\ndraw")

    panel = json.loads(leds)
    assert (panel["width"], panel["height"], len(panel["pixels"])) == (16, 16, 256)
    assert panel["pixels"][240:242] == ["420000", "003801"]
    assert drawing.splitlines()[16].startswith("| R G")


def test_a_seed_repeats_the_codes():
    def secret(seed):
        simulation, _ = run(b"", seed)
        return simulation.board.state.phase.game.secret

    assert secret(1) == secret(1) != secret(2)


def test_a_script_stores_nothing_unless_it_is_given_a_directory(tmp_path):
    run_script("tap colour1\ntap ok")
    assert not default_data_dir().exists()

    run_script("tap colour1\ntap ok\ntap colour2", "--data-dir", tmp_path, "--level", "Master-Hard")
    (resumed,) = run_script("status", "--data-dir", tmp_path)
    (fresh,) = run_script("status", "--data-dir", tmp_path, "--mode", "solo")

    assert (resumed["level"]["id"], len(resumed["rows"]), resumed["draft"]) == (
        "master-hard",
        1,
        "2.....",
    )
    assert (fresh["level"]["id"], fresh["rows"]) == ("master-hard", [])


def test_the_secret_is_for_the_first_game_only():
    row = "".join(f"tap colour{peg}\n" for peg in "1234") + "tap ok\nstatus\n"

    first, second = run_script(
        f"{row}wait 1500\ntap ok\n{row}", "--secret", "red,gul,blau,4", "--seed", 1
    )

    assert (first["phase"], second["phase"]) == ("won", "guessing")


def test_a_script_with_a_bad_line_does_nothing_at_all(tmp_path):
    done = pegboard(
        "sim", "--script", "-", "--data-dir", tmp_path / "new", stdin="status\ntap okay\n"
    )

    assert (done.returncode, done.stdout) == (2, "")
    assert not (tmp_path / "new").exists()


def test_a_program_can_converse_through_a_pipe():
    command = [*PEGBOARD, "sim", "--script", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as sim:
        drafts = []
        for peg in "12":
            print(f"tap colour{peg}\nstatus", file=sim.stdin, flush=True)
            drafts.append(json.loads(sim.stdout.readline())["draft"])

    assert (drafts, sim.returncode) == (["1...", "12.."], 0)


@pytest.mark.parametrize("buttons", ["", "encoder = [19, 26]\nslots = [4, 17, 27, 22]"])
def test_either_link_plays_the_same_script_alike(tmp_path, buttons):
    (config := tmp_path / "board.toml").write_text(f"[buttons]\n{buttons}")
    flags = ("--config", config, "--secret", "1234")

    gpio, serial = (
        run_script("leds\nturn 2\ntap ok\nstatus", *flags, "--link", link)
        for link in ("gpio", "serial")
    )

    assert gpio[0] == serial[0]
    assert gpio[1]["rows"] == serial[1]["rows"] == [{"guess": "2...", "black": 0, "white": 1}]
