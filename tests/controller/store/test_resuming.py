"""What a restart brings back."""

from dataclasses import replace

import pytest

from pegboard.errors import Failure
from tests.support.board import PlayedBoard

TINY = "[levels.tiny]\npegs = 2\ncolours = 3\nrows = 5\n"


@pytest.fixture
def board(stored_board):
    return stored_board


def half_typed(board):
    board.start("master-medium", secret="87162")
    board.tap("hint", "ok")
    board.enter("1.3..")
    board.hold("slot1")


def won(board):
    board.start(secret="1234")
    board.play_rows(["1234"])


def second_round(board):
    board.start("super-blank", mode="duel")
    board.play_rows(["1.2.3", "1.2.3"])
    board.next_game()
    board.play_rows(["88888", "12345"])


def marking(board):
    board.start("original", mode="reverse")
    board.give_keys(1, 1)
    board.tap("slot2")


def revealing(board):
    marking(board)
    board.hold("hint")
    board.tap("colour3")


def revealed(board):
    revealing(board)
    board.play_rows([".333"])


@pytest.mark.parametrize("reach", [half_typed, won, second_round, marking, revealing, revealed])
@pytest.mark.parametrize("stop", [PlayedBoard.restart, PlayedBoard.pull_plug])
def test_a_restart_brings_back_the_same_status_and_history(board, reach, stop):
    reach(board)
    if stop is PlayedBoard.pull_plug:
        board.wait(1000)
    before, history = board.status, board.database.games(10)

    stop(board)

    assert replace(board.status, revision=0) == replace(before, revision=0)
    assert board.database.games(10) == history


def test_the_code_survives_and_so_does_one_half_hidden(board):
    board.start("mini", mode="duel")
    board.tap("colour6", "colour5")

    board.restart()
    board.tap("colour4", "colour3", "ok")
    board.pull_plug()
    board.play_rows(["6543"])

    assert board.status.phase == "won"


def test_typing_that_never_pauses_is_saved_within_two_seconds(board):
    board.tap("colour1")
    for _ in range(14):
        board.quick_tap("slot3")
        board.quick_tap("colour2")

    board.pull_plug()

    assert board.status.draft == "1.2."


def test_choices_survive_and_the_rest_follow_the_settings(board):
    board.open_item("theme")
    board.tap("copy", "ok")

    board.restart('[leds]\nkey_style = "black-white"\ntheme = "default"\n[game]\nlevel = "super"')

    status = board.status
    assert (status.theme, status.key_style, status.level.id) == (
        "colour-blind",
        "black-white",
        "super",
    )


@pytest.mark.parametrize(
    ("item", "setting", "chosen", "edited"),
    [
        ("brightness", "[leds]\nbrightness = {}", 50, 10),
        ("level", '[game]\nlevel = "{}"', "mini", "super"),
    ],
)
def test_the_later_of_a_menu_choice_and_an_edit_stands(board, item, setting, chosen, edited):
    def in_force():
        value = getattr(board.board.state.choices, item)
        return getattr(value, "id", value)

    board.choose(item, chosen)
    board.restart(setting.format(edited))
    assert in_force() == edited
    board.restart()
    assert in_force() == edited

    board.choose(item, chosen)
    board.restart()
    assert in_force() == chosen


def test_an_edit_that_is_undone_does_not_bring_back_the_choice_before_it(board):
    board.choose("brightness", 50)
    board.restart("[leds]\nbrightness = 10")
    board.restart("")

    assert board.board.state.choices.brightness == 30


@pytest.mark.parametrize(
    ("edited", "next_pegs"), [(TINY.replace("pegs = 2", "pegs = 3"), 3), ("", 4)]
)
def test_editing_or_removing_a_level_spoils_no_game(board, edited, next_pegs):
    board.restart(TINY)
    board.start("tiny", secret="12")
    board.play_rows(["12"])
    board.start(secret="33")
    board.play_rows(["13"])

    board.restart(edited)
    board.play_rows(["33"])
    board.next_game()

    assert [str(stored.finished.game.secret) for stored in board.database.games(10)] == ["33", "12"]
    assert board.status.level.pegs == next_pegs


def test_a_second_board_on_the_same_directory_is_refused_by_name(board):
    with pytest.raises(Failure, match="in use by another pegboard") as refusal:
        PlayedBoard(data_dir=board.data_dir)

    assert str(board.data_dir) in str(refusal.value)


def test_an_idle_board_writes_nothing(board):
    def on_disk():
        return {
            path: (path.stat().st_mtime_ns, path.read_bytes()) for path in board.data_dir.iterdir()
        }

    board.restart("[game]\nsleep_minutes = 1")
    half_typed(board)
    board.wait(2000)
    before = on_disk()

    board.wait(24 * 3600 * 1000)
    board.tap("menu", "menu", "slot2", "menu")

    assert on_disk() == before


def test_a_chosen_level_outlasts_a_start_without_it(board):
    board.restart(TINY)
    board.start("tiny")

    board.restart("")
    assert board.status.level.id == "master-easy"

    board.restart(TINY)
    assert board.status.level.id == "tiny"


def test_the_menu_offers_an_edited_level_as_it_now_is(board):
    board.restart(TINY)
    board.start("tiny", secret="12")
    board.play_rows(["11"])
    board.restart(TINY.replace("rows = 5", "rows = 9"))

    board.tap("menu")
    board.hold("ok")

    assert board.status.level.rows == 9
