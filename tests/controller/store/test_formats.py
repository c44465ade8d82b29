"""What a release stored opens whole in every later one. Never edit a file in formats/.

`1.tar.xz` is a data directory of the first release, killed in mid-match with games in its log.
`2.tar.xz` is one of release 1.1.0, also left in mid-match, with a backup that it made. In each,
`served.json` is what that release's API said just before.
"""

import errno
import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from pegboard import disk
from pegboard.cli import main
from pegboard.errors import Failure
from pegboard.play.choices import PlayConfig
from pegboard.store.database import Database
from pegboard.store.state_files import seal, unseal
from pegboard.view.history import GameView
from tests.controller.store.disks import (
    FILES,
    contents_of,
    fault_words,
    flip,
    kills_during,
    run_sql,
    seen_in,
)
from tests.controller.web.served import Served
from tests.support.board import PlayedBoard
from tests.support.history import ending, fill

FORMATS = Path(__file__).with_name("formats")


def unpack(version, directory):
    directory.mkdir()
    with tarfile.open(FORMATS / f"{version}.tar.xz") as archive:
        for member in archive:
            (directory / member.name).write_bytes(archive.extractfile(member).read())
    return directory


@pytest.fixture
def old(tmp_path):
    return unpack(1, tmp_path / "old")


@pytest.fixture
def migrated(tmp_path):
    """What a board shows of the old directory, if nothing goes wrong."""
    return seen_in(unpack(1, tmp_path / "undisturbed"))[0]


def pruned(new, old):
    """A reply without the fields that have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: pruned(new[key], old[key]) for key in old}
    if isinstance(old, list) and len(old) == len(new):
        return list(map(pruned, new, old))
    return new


def test_format_1_is_served_as_its_own_release_served_it(old):
    then = json.loads((old / "served.json").read_text())
    with closing(PlayedBoard(data_dir=old)) as board, closing(Served.board(board)) as web:
        now = {path: web.json(path) for path in then}

    then["/api/status"]["revision"] = now["/api/status"]["revision"]
    # Two wins, a hinted loss and three wins, which that release miscounted as a streak of five.
    (tiny,) = (level for level in then["/api/stats"]["levels"] if level["level"] == "tiny")
    tiny |= {"streak": 3, "best_streak": 3}
    assert pruned(now, then) == then
    assert {game["player"] for game in now["/api/games?limit=100"]["games"]} == {None}


@pytest.mark.parametrize("from_backup", [False, True])
def test_format_2_and_its_backup_are_served_as_their_own_release_served_them(tmp_path, from_backup):
    directory = unpack(2, tmp_path / "old")
    then = json.loads((directory / "served.json").read_text())
    if from_backup:
        backup, directory = directory / "games.backup", tmp_path / "new"
        assert main(["restore", str(backup), "--data-dir", str(directory)]) == 0
    settings = "[levels.tiny]\npegs = 2\ncolours = 3\nrows = 5"
    board = PlayedBoard(settings, directory, today=date(2026, 6, 1))

    with closing(board), closing(Served.board(board)) as web:
        now = {path: web.json(path) for path in then}
        board.play_rows(["..21"])
        assert [stored.game_ids for stored in board.database.matches(9)] == [(13, 14), (11, 12)]
        assert (board.board.state.choices.brightness, fault_words(board)) == (50, [])

    then["/api/status"]["revision"] = now["/api/status"]["revision"]
    assert pruned(now, then) == then


def test_another_board_s_games_are_noticed_in_format_2(tmp_path):
    whole = seen_in(unpack(2, tmp_path / "sound"))[0]
    directory = unpack(2, tmp_path / "old")
    shutil.copy(fill(tmp_path / "other", [ending("1234")] * 13) / "pegboard.db", directory)

    assert seen_in(directory) == (whole, ["other_games"])


def test_a_migration_reports_its_progress(old):
    steps = []
    with closing(Database(old, on_progress=lambda: steps.append(1))) as database:
        database.load(PlayConfig())

    assert len(steps) == database.last_id == 13


def test_a_match_begun_in_format_1_is_stored_whole(old):
    with closing(PlayedBoard(data_dir=old)) as board:
        board.play_rows(["88765"])
        board.wait(10_000)
        board.next_game()
        board.play_rows(["11111", "11111"])

        (stored,) = board.database.matches(10)

    assert (stored.match.scores, stored.game_ids) == ((2, 1, 2, 1), (12, 13, 14, 15))


def test_a_cleanly_closed_format_1_file_opens_whole(tmp_path):
    run_sql(tmp_path / "pegboard.db", (FORMATS / "1.sql").read_text(encoding="utf-8"))

    with closing(PlayedBoard(data_dir=tmp_path)) as board:
        status, games = board.status, [GameView.of(stored) for stored in board.database.games(9)]

    assert (status.draft, status.kept, status.theme) == ("8.7..", (1,), "colour-blind")
    assert [(game.level, game.mode, game.outcome, game.secret) for game in games] == [
        ("super-blank", "duel", "won", "1.2.3"),
        ("original", "reverse", "abandoned", "6666"),
        ("tiny", "solo", "won", "31"),
    ]


def test_the_old_file_is_kept_as_it_was_and_its_release_will_refuse_the_new(old):
    before = contents_of(old)

    seen_in(old)

    for log in ("", "-wal"):
        assert (old / f"pegboard-format-1.db{log}").read_bytes() == before[f"pegboard.db{log}"]
    with closing(sqlite3.connect(old / "pegboard.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_kill_at_any_point_of_the_migration_loses_nothing(old, migrated, tmp_path):
    log = (old / "pegboard.db-wal").read_bytes()

    kills = kills_during(lambda: seen_in(old), old, tmp_path)

    assert len(kills) >= 20
    for directory in kills:
        assert seen_in(directory) == (migrated, [])
        assert (directory / "pegboard-format-1.db-wal").read_bytes() == log


def test_a_migration_that_has_no_room_is_tried_again(old, migrated, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "copy", no_room)
        board = PlayedBoard(data_dir=old)
        assert fault_words(board) == ["storage_full"]
    board.wait(2000)
    board.close()

    assert seen_in(old) == (migrated, [])


@pytest.mark.parametrize(("byte", "bit"), [(18, 2), (60, 7), (63, 1)])
def test_a_flip_in_a_format_1_header_costs_nothing(old, migrated, byte, bit):
    run_sql(old / "pegboard.db", "PRAGMA wal_checkpoint")
    flip(old / "pegboard.db", byte, bit)

    assert seen_in(old) == (migrated, [])


@pytest.mark.parametrize(
    ("change", "games", "word"),
    [
        ("UPDATE games SET moves = '9999' WHERE id = 1", 12, "games_lost"),
        ("UPDATE current SET snapshot = '[]'", 13, "game_in_play_lost"),
    ],
)
def test_a_damaged_format_1_record_is_lost_alone_and_told(old, change, games, word):
    run_sql(old / "pegboard.db", change)

    seen, words = seen_in(old)

    assert (len(seen["games"][0]), words) == (games, [word])


def test_an_empty_format_1_file_beside_its_log_is_recovered(tmp_path):
    with closing(sqlite3.connect(tmp_path / "pegboard.db")) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {(FORMATS / '1.sql').read_text()}")
        unplugged = shutil.copytree(tmp_path, tmp_path / "unplugged")
    (unplugged / "pegboard.db").write_bytes(b"")

    seen, words = seen_in(unplugged)

    assert (len(seen["games"][0]), seen["status"].draft, words) == (3, "8.7..", [])


def newer_state(directory):
    path = directory / "pegboard.state"
    path.write_bytes(seal(unseal(path.read_bytes()) | {"format": 4}))


def newer_game_files(directory):
    for name in FILES[:2]:
        run_sql(directory / name, "PRAGMA user_version = 4")


def newer_alone(directory):
    for name in (*FILES[1:], "pegboard.lock"):
        (directory / name).unlink()
    run_sql(directory / "pegboard.db", "PRAGMA user_version = 4")


def far_newer(directory):
    run_sql(directory / "pegboard.db", "PRAGMA user_version = 99")


@pytest.mark.parametrize("upgrade", [newer_state, newer_game_files, newer_alone, far_newer])
def test_a_directory_from_a_newer_release_is_left_untouched(family, upgrade):
    upgrade(family)
    before = contents_of(family)

    with pytest.raises(Failure, match="newer release"):
        PlayedBoard(data_dir=family)

    assert contents_of(family) == before
