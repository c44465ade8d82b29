"""Damage to one place loses nothing; damage to both copies loses only what it hit."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from pegboard.play.choices import PlayConfig
from pegboard.store import game_file
from pegboard.store.database import Database
from pegboard.store.files import InUse
from tests.controller.store.disks import (
    FILES,
    contents_of,
    fault_words,
    flip,
    kills_during,
    run_sql,
    seen_in,
    seen_on,
    spoil_game,
)
from tests.support.board import PlayedBoard
from tests.support.history import ending, fill

GAME_FILES, STATE_FILES = FILES[:2], FILES[2:]


def flip_at(byte, bit):
    return lambda path: flip(path, byte, bit)


def flip_in(text, bit=0):
    return lambda path: flip(path, path.read_bytes().index(text), bit)


def empty(path):
    path.write_bytes(b"")


def remove(path):
    path.unlink()


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


GAME_DAMAGE = {
    "schema's text": flip_in(b"CREATE TABLE", 7),
    "column's name": flip_in(b"player TEXT"),
    "version negative": flip_at(60, 7),
    "version high": flip_at(61, 0),
    "version next": flip_at(63, 0),
    "version none": flip_at(63, 1),
    "a move": flip_in(b"1111 1234"),
    "cut short": cut_short,
    "lengthened": lambda path: path.write_bytes(path.read_bytes() + bytes(4096)),
    "game gone": lambda path: run_sql(path, "DELETE FROM games WHERE id = 7"),
    "last games gone": lambda path: run_sql(path, "DELETE FROM games WHERE id > 20"),
    "table gone": lambda path: run_sql(path, "DROP TABLE games"),
    "emptied": empty,
}
STATE_DAMAGE = {
    "game in play": flip_in(b"4321"),
    "a tally": flip_in(b"overall", 1),
    "format": flip_in(b'3,"summary"'),
    "emptied": empty,
}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        pytest.param(name, damage, id=f"{name}: {kind}")
        for names, damages in ((GAME_FILES, GAME_DAMAGE), (STATE_FILES, STATE_DAMAGE))
        for name in names
        for kind, damage in damages.items()
    ],
)
def test_a_damaged_file_is_kept_named_and_replaced(family, whole, name, damage):
    damage(family / name)
    damaged = (family / name).read_bytes()

    with closing(PlayedBoard(data_dir=family)) as board:
        (fault,) = board.status.health.faults
        assert (seen_on(board), fault.word) == (whole, "storage_damaged")

    assert (family / fault.detail).read_bytes() == damaged
    assert seen_in(family) == (whole, [])


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file_is_named_and_replaced(family, whole, name):
    remove(family / name)

    assert seen_in(family) == (whole, ["storage_damaged"])
    assert seen_in(family) == (whole, [])


@pytest.mark.parametrize("damage", [remove, empty, cut_short])
@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_lost_while_the_board_runs_is_replaced(family, whole, name, damage):
    with closing(PlayedBoard(data_dir=family)) as board:
        damage(family / name)
        board.play_rows(["4321"])
        assert fault_words(board) == ["storage_damaged"]
        board.pull_plug()

        assert board.database.games(100)[1:] == whole["games"][0]
        assert (board.status.phase, fault_words(board)) == ("won", [])


def test_a_file_whose_header_forbids_writing_is_replaced_when_a_game_ends(family, whole):
    flip(family / "pegboard.db", 18, 2)

    with closing(PlayedBoard(data_dir=family)) as board:
        board.play_rows(["4321"])
        assert fault_words(board) == ["storage_damaged"]

    assert seen_in(family)[0]["games"][0][1:] == whole["games"][0]


@pytest.mark.parametrize("name", GAME_FILES)
@pytest.mark.parametrize("statements", ["ANALYZE", "VACUUM", "PRAGMA page_size = 8192; VACUUM"])
def test_a_file_that_sqlite_has_tuned_is_sound(family, whole, name, statements):
    run_sql(family / name, statements)

    assert seen_in(family) == (whole, [])


def test_files_that_reserve_bytes_in_each_page_are_sound(family, whole):
    for name in GAME_FILES:
        with closing(sqlite3.connect(family / name)) as db:
            dump = "\n".join(db.iterdump())
        (family / name).unlink()
        run_sql(family / name, f"PRAGMA user_version = {game_file.VERSION}")
        # The header's count of reserved bytes, and the end of the empty first page's usable part.
        with (family / name).open("r+b") as file:
            for place, value in (20, bytes([12])), (105, (4096 - 12).to_bytes(2)):
                file.seek(place)
                file.write(value)
        run_sql(family / name, dump)
        assert (family / name).read_bytes()[20] == 12

    assert seen_in(family) == (whole, [])


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
def test_a_second_board_is_refused_although_the_lock_file_is_gone(family):
    with closing(PlayedBoard(data_dir=family)) as board:
        for _ in range(2):
            remove(family / "pegboard.lock")
            with pytest.raises(InUse, match="in use by another pegboard"):
                PlayedBoard(data_dir=family)
            board.play_rows(["2222"])

        assert fault_words(board) == []


def test_removing_the_whole_directory_is_told_and_saving_goes_on(family, whole):
    with closing(PlayedBoard(data_dir=family)) as board:
        shutil.rmtree(family)
        board.play_rows(["4321"])
        assert ("games_lost", "32") in [(f.word, f.detail) for f in board.status.health.faults]
        board.pull_plug()

        assert [stored.id for stored in board.database.games(100)] == [34, 33]
        assert (board.status.theme, board.status.match.over) == ("colour-blind", True)


def test_a_query_that_meets_damage_is_answered_by_the_twin_and_starts_a_repair(family, whole):
    with closing(PlayedBoard(data_dir=family)) as board:
        spoil_game(family / "pegboard.db", 7)
        assert seen_on(board) == whole
        board.wait(0)
        assert [fault.detail for fault in board.status.health.faults] == ["pegboard-damaged-1.db"]


def test_a_history_past_the_limit_is_not_checked_at_the_start(family):
    spoil_game(family / "pegboard-copy.db", 7)

    for limit, faults in (32, 0), (33, 1):
        with closing(Database(family, checks_up_to=limit)) as database:
            database.load(PlayConfig())
            assert (database.maintain(), len(database.damage)) == (None, faults)


def test_both_game_files_damaged_in_different_games_lose_none(family, whole):
    spoil_game(family / GAME_FILES[0], 3)
    spoil_game(family / GAME_FILES[1], 4)

    assert seen_in(family) == (whole, ["storage_damaged"] * 2)


def test_a_ruined_page_in_one_file_and_the_loss_of_the_other_cost_only_that_page(family, whole):
    content = (family / GAME_FILES[0]).read_bytes()
    page = content.index(b'"1111 1234"') // 4096 * 4096
    flip(family / GAME_FILES[0], page, 1)
    remove(family / GAME_FILES[1])

    seen, words = seen_in(family)

    lost = content[page : page + 4096].count(b"ended_at")
    assert (0 < lost < 12, seen["games"][0]) == (True, whole["games"][0][:-lost])
    assert "games_lost" in words


@pytest.mark.parametrize("cut", [1, 4096, 10_000])
def test_both_game_files_cut_short_keep_every_row_that_is_left(tmp_path, cut):
    directory = fill(tmp_path / "data", [ending("1111", "1234")] * 60)
    for name in GAME_FILES:
        (directory / name).write_bytes(left := (directory / name).read_bytes()[:-cut])

    games = seen_in(directory)[0]["games"][0]

    # Whole pages count, and the state files have the games that they last committed.
    assert len(games) >= left[: len(left) // 4096 * 4096].count(b"ended_at") > 30


def test_a_spoiled_newest_game_is_lost_alone_and_told_with_no_state_file(family, whole):
    for state, games in zip(STATE_FILES, GAME_FILES, strict=True):
        empty(family / state)
        spoil_game(family / games, 33)

    with closing(PlayedBoard(data_dir=family)) as board:
        assert board.database.games(100) == whole["games"][0][1:]
        assert "lost from the history (1)" in " ".join(board.status.health.problems)


@pytest.mark.parametrize("games", [5, 33, 50])
@pytest.mark.parametrize("name", GAME_FILES)
def test_another_board_s_games_are_set_aside_and_named(family, whole, tmp_path, name, games):
    other = fill(tmp_path / "other", [ending("2222", secret="2222")] * games)
    shutil.copy(other / name, family)

    with closing(PlayedBoard(data_dir=family)) as board:
        (fault,) = board.status.health.faults
        assert (seen_on(board), fault.word) == (whole, "other_games")

    assert (family / fault.detail).read_bytes() == (other / name).read_bytes()
    assert seen_in(family) == (whole, [])


@pytest.mark.parametrize("name", STATE_FILES)
def test_another_board_s_state_file_is_set_aside(family, whole, tmp_path, name):
    other = fill(tmp_path / "other", [ending("2222", secret="2222")] * 50)
    with closing(PlayedBoard(data_dir=other)) as board:
        board.play_rows(["1111"])
    shutil.copy(other / name, family)

    assert seen_in(family) == (whole, ["storage_damaged"])


def test_a_game_file_that_is_copied_to_a_new_board_brings_its_games(family, whole, tmp_path):
    PlayedBoard(data_dir=tmp_path / "new").close()
    shutil.copy(family / "pegboard.db", tmp_path / "new")

    assert seen_in(tmp_path / "new")[0]["games"] == whole["games"]


@pytest.mark.parametrize("rows", [["2222"], ["2222", "3333", "4321"]])
@pytest.mark.parametrize("name", STATE_FILES)
def test_the_newer_state_file_wins(family, name, rows):
    older = (family / name).read_bytes()
    with closing(PlayedBoard(data_dir=family)) as board:
        board.play_rows(rows)
    newer = seen_in(family)[0]
    (family / name).write_bytes(older)

    assert seen_in(family)[0] == newer


def test_a_folder_of_the_owner_s_is_left_alone(family, whole):
    for name in ("incoming", "incoming.new"):
        (family / name).mkdir()
        (family / name / "pegboard.db").write_text("mine")
    before = contents_of(family)

    assert (seen_in(family), contents_of(family)) == ((whole, []), before)


def test_a_game_damaged_in_both_files_is_lost_alone_and_still_counted(family, whole):
    for name in GAME_FILES:
        spoil_game(family / name, 3)

    with closing(PlayedBoard(data_dir=family)) as board:
        seen = seen_on(board)
        board.wait(0)
        assert "lost from the history (1)" in " ".join(board.status.health.problems)

    assert seen["games"][0] == [stored for stored in whole["games"][0] if stored.id != 3]
    assert seen["summary"] == whole["summary"]
    assert seen_in(family) == (seen, [])


def test_without_either_state_file_the_summary_is_rebuilt_from_the_games(family, whole):
    for name in STATE_FILES:
        empty(family / name)

    seen, words = seen_in(family)

    assert seen | {"status": None} == whole | {"status": None}
    assert words == ["game_in_play_lost", "storage_damaged", "storage_damaged"]


def test_state_files_from_an_older_copy_cost_no_newer_game(family):
    older = {name: (family / name).read_bytes() for name in STATE_FILES}
    with closing(PlayedBoard(data_dir=family)) as board:
        board.play_rows(["4321"])
        newer = seen_on(board)
    for name, content in older.items():
        (family / name).write_bytes(content)

    assert seen_in(family)[0] | {"status": None} == newer | {"status": None}


def test_a_second_damaged_file_does_not_replace_the_first(family):
    damaged = []
    for byte in (0, 1):
        flip(family / "pegboard.db", byte, 0)
        damaged.append((family / "pegboard.db").read_bytes())
        seen_in(family)

    assert [path.read_bytes() for path in sorted(family.glob("*damaged*"))] == damaged


def test_a_start_writes_nothing(family):
    before = contents_of(family)

    seen_in(family)

    assert contents_of(family) == before


def test_a_kill_at_any_point_of_an_ending_stores_it_once_or_not_at_all(family, tmp_path):
    with closing(PlayedBoard(data_dir=family)) as board:
        board.enter("4321")
        kills = kills_during(lambda: board.tap("ok"), family, tmp_path)

    assert sum(directory.name.endswith("committing") for directory in kills) == 2

    found = [seen_in(directory) for directory in kills]

    outcomes = [(seen["status"].phase, len(seen["games"][0]), words) for seen, words in found]
    before, after = ("guessing", 33, []), ("won", 34, [])
    assert outcomes == [before] * outcomes.count(before) + [after] * outcomes.count(after)
    assert min(outcomes.count(before), outcomes.count(after)) >= 3


def test_a_flip_in_the_length_that_a_journal_restores_loses_nothing(family, tmp_path):
    with closing(PlayedBoard(data_dir=family)) as board:
        board.enter("4321")
        kills = kills_during(lambda: board.tap("ok"), family, tmp_path)
    directory = next(directory for directory in kills if directory.name.endswith("committing"))
    flip(directory / "pegboard.db-journal", 18, 4)

    seen, words = seen_in(directory)

    assert (len(seen["games"][0]), words) == (34, ["storage_damaged"])
    assert max((directory / name).stat().st_size for name in FILES) < 100_000


def test_a_kill_at_any_point_of_a_repair_loses_nothing(family, whole, tmp_path):
    spoil_game(family / GAME_FILES[0], 3)
    spoil_game(family / GAME_FILES[1], 4)

    kills = kills_during(lambda: seen_in(family), family, tmp_path)

    assert len(kills) >= 8
    assert all(seen_in(directory)[0] == whole for directory in kills)
