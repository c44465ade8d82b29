import json
import subprocess
import sys

import pytest

from pegboard.engine import LEVELS, code_numbered


def sim(flags, script="status"):
    command = [sys.executable, "-m", "pegboard", "sim", "--script", "-", *flags.split()]
    return subprocess.run(command, input=script, capture_output=True, text=True, check=False)


def status(flags, script=""):
    return json.loads(sim(flags, f"{script}\nstatus\n").stdout)


def test_the_flags_start_a_puzzle_a_daily_and_a_numbered_game():
    puzzle = status("--puzzle 3 --player Gul")
    assert (puzzle["mode"], puzzle["puzzle"], puzzle["player"]) == ("puzzle", 3, "yellow")

    assert status("--mode daily --today 2030-01-31")["date"] == "2030-01-31"

    taps = "".join(f"tap colour{peg}\n" for peg in code_numbered(LEVELS["mini"], 77))
    won = status("--level mini --number 77", taps + "tap ok")
    assert (won["phase"], won["number"], won["stars"]) == ("won", 77, 3)


def test_a_player_alone_starts_no_game(tmp_path):
    status(f"--data-dir {tmp_path} --player red", "tap colour1\ntap ok")

    guests = status(f"--data-dir {tmp_path} --player guest")
    resumed = status(f"--data-dir {tmp_path} --player red")

    assert (guests["rows"], guests["parked"][0]["players"]) == ([], ["red"])
    assert (len(resumed["rows"]), resumed["player"]) == (1, "red")


def test_a_duel_seats_the_player_and_the_opponent():
    match = status("--mode duel --player red --opponent Plava")["match"]

    assert [seat["colour"] for seat in match["players"]] == ["red", "blue"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--player red --opponent 1", "--opponent: red is the player. Choose another colour."),
        ("--opponent gren", "--opponent: there is no player 'gren'"),
        ("--player gren", "Did you mean green?"),
        ("--mode evil", "for '--mode': 'evil' is not one of 'solo'"),
        ("--puzzle 0", "from 1 to"),
        ("--puzzle 1 --level mini", "Leave out --level"),
        ("--number 361", "1 to 360"),
        ("--number 1 --secret 1234", "Give only one"),
        ("--mode daily --secret 1234", "the day's own code"),
        ("--today 2030-02-30", "is no date"),
    ],
)
def test_a_bad_flag_gets_a_clear_error(flags, said):
    done = sim(flags)

    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
