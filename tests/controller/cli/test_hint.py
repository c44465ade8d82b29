import json

import pytest
import typer
from typer.testing import CliRunner

from pegboard.cli.hint import hint
from pegboard.engine import LEVELS, Game
from pegboard.errors import InputError
from pegboard.solver import suggest

TINY = '[levels.tiny]\npegs = 2\ncolours = 3\nrows = 2\nmax_repeats = 2\nempty_holes = "ignored"\n'


@pytest.fixture
def ask(tmp_path):
    config = tmp_path / "board.toml"
    config.write_text(TINY)
    app = typer.Typer()
    app.command()(hint)

    def ask(level_id, *words):
        words = ["--config", str(config), "--level", level_id, *words]
        return CliRunner().invoke(app, words, catch_exceptions=False)

    return ask


def test_json_has_the_count_and_the_solvers_guess(ask):
    game = Game.start(LEVELS["original"], "3632").play("1122")

    answer = json.loads(ask("Original", "1122=1,0", "--json").stdout)

    assert answer == {"remaining": 256, "guess": str(suggest(game.level, game.rows))}


def test_no_rows_ask_for_an_opening(ask):
    assert ask("original").stdout == "1,296 codes are possible. Try 1123.\n"


@pytest.mark.parametrize(
    "row",
    ["red,red,yellow,yellow=0,4", "röd,röd,gul,gul=0,4", "“1122=0,4”", "1122\u00a0= 0, 4"],
)
def test_a_row_may_be_typed_in_many_ways(ask, row):
    assert ask("original", row).stdout == "1 code is possible. Try 2211.\n"


def test_a_row_may_have_empty_holes_where_the_level_allows(ask):
    assert json.loads(ask("master-easy", "1...=1,0", "--json").stdout)["remaining"] == 60


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("132=bww", "1 code is possible. Try 123."),
        ("red,blue,yellow=BWW", "1 code is possible. Try 123."),
        ("“132 = b.w”", "1 code is possible. Try 124."),
        ("132=bbb", "Solved: the code is 132."),
        ("132=1,2", "3 codes are possible. Try 123."),
        ("112=.w.", "0 codes are possible."),
    ],
)
def test_a_junior_level_takes_a_key_for_each_hole_or_a_count(ask, row, said):
    assert ask("junior-easy", row).stdout == f"{said}\n"


def test_a_won_game_names_its_code(ask):
    assert ask("tiny", "11=0,0", "23=2,0").stdout == "Solved: the code is 23.\n"


def test_a_full_board_gets_a_count_but_no_guess(ask):
    result = ask("tiny", "11=0,0", "22=1,0", "--json")

    assert json.loads(result.stdout) == {"remaining": 2, "guess": None}
    assert "row 2 is the last" in result.stderr


@pytest.mark.parametrize(
    ("rows", "fix"),
    [
        (["1234=3,1"], "Check row 1."),
        (["1111=1,0", "5555=0,0", "1111=2,0"], "Check row 1 or 3."),
        (["1234=3,1", "2345=3,1"], "More than one row is wrong."),
    ],
)
def test_keys_that_admit_no_code_get_a_message_and_no_guess(ask, rows, fix):
    result = ask("original", *rows, "--json")

    assert json.loads(result.stdout) == {"remaining": 0, "guess": None}
    assert result.stderr == f"No code on original gives those keys. {fix}\n"
    assert ask("original", *rows).stdout == "0 codes are possible.\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["orignal"], "--level: .* Did you mean original"),
        (["original", "1122"], "row 1: '1122' is not a row"),
        (["original", "1122=1"], "is not a row"),
        (["original", "1122=-1,0"], "is not a row"),
        (["original", "1122=" + "9" * 5000 + ",0"], "is not a row"),
        (["original", "1122=1,0", "112=1,0"], "row 2: original has 4 holes"),
        (["original", "1127=1,0"], "colours 1 to 6"),
        (["original", "11.2=1,0"], "a peg in every hole"),
        (["original", "1122=3,2"], "0 to 4 keys"),
        (["original", "1122=bw.."], "row 1: original has grouped keys"),
        (["junior-easy", "132=bw"], "row 1: junior-easy has 3 holes, not 2. Write the guess"),
        (["junior-easy", "132=bwx"], "is not a row. Write the guess, then b, w or a full stop"),
        (["junior-easy", "135=bw."], "colours 1 to 4"),
        (["junior-easy", "132=bbb", "123=bww"], "row 2: the game ended on row 1"),
        (["original", "red,red,red,bleu=1,0"], "row 1: 'bleu' is not a colour"),
        (["original", "1122=4,0", "1234=1,1"], "row 2: the game ended on row 1"),
        (["tiny", "11=0,0", "11=0,0", "11=0,0"], "row 3: the game ended on row 2"),
    ],
)
def test_a_mistake_is_named(ask, words, message):
    with pytest.raises(InputError, match=message):
        ask(*words)
