"""Disks that stall, refuse writes or cannot be read for a while."""

import errno
import json
import os
import shlex
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from subprocess import run

import pytest

from pegboard import disk
from pegboard.daemon.saver import STALLED_MS
from pegboard.errors import Failure
from pegboard.store import files, game_file
from tests.controller.store.disks import FILES, fault_words, seen_in, with_syncs_of
from tests.support.board import PlayedBoard
from tests.support.daemon import PEGBOARD


@pytest.fixture
def board(stored_board):
    stored_board.start(secret="1234")
    stored_board.play_rows(["1234"])
    stored_board.start(secret="6543")
    stored_board.play_rows(["1111"])
    return stored_board


def secrets(board):
    return [str(stored.finished.game.secret) for stored in board.database.games(10)]


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(files, "_BUSY_SECONDS", 0)


def test_keys_wait_for_the_disk_until_it_counts_as_stalled(board):
    board.enter("6555")
    board.disk.hold()

    board.down("ok")
    board.quick_tap("colour2", then_ms=STALLED_MS - 31)
    assert (len(board.status.rows), board.pixel(8, 14)) == (1, (0, 0, 0))
    assert board.pixel(0, 13)[0] > 10

    board.wait(1)
    assert (len(board.status.rows), board.pixel(8, 14)) == (2, (77, 0, 0))

    board.up("ok")
    board.enter(".222")
    board.quick_tap("ok")
    assert len(board.status.rows) == 3


def test_keys_wait_for_their_own_save_behind_a_slow_one(board):
    board.disk.hold()
    board.enter("6555")
    board.wait(1500)
    board.quick_tap("ok", then_ms=500)
    board.disk.release()
    board.disk.hold()

    board.wait(STALLED_MS - 1)
    assert (len(board.status.rows), fault_words(board)) == (1, [])
    board.disk.release()
    board.wait(0)
    assert len(board.status.rows) == 2


def test_no_row_is_played_over_one_that_waits(board):
    board.disk.hold()
    board.play_rows(["2222", "3333"])
    board.disk.release()
    board.wait(0)

    assert ([row.guess for row in board.status.rows], board.status.draft) == (
        ["1111", "2222"],
        "3333",
    )


def test_a_row_whose_keys_wait_does_not_give_away_a_win():
    def while_waiting(secret):
        board = PlayedBoard()
        board.start(secret=secret)
        board.enter("1234")
        board.disk.hold()
        board.quick_tap("ok")
        return board.status, board.leds

    assert while_waiting("1234") == while_waiting("6543")


def test_a_stalled_disk_is_named_and_saving_catches_up(board):
    board.disk.hold()

    board.play_rows(["2222"])
    board.wait(STALLED_MS)
    board.play_rows(["6543"])
    board.start(secret="2345")
    board.play_rows(["2345"])
    assert fault_words(board) == ["storage_stalled"]

    board.disk.release()
    board.wait(0)
    assert (fault_words(board), secrets(board)) == ([], ["2345", "6543", "1234"])


@pytest.mark.parametrize(
    ("number", "word"),
    [
        (errno.ENOSPC, "storage_full"),
        (errno.EROFS, "storage_read_only"),
        (errno.EIO, "storage_failed"),
    ],
)
def test_play_goes_on_with_a_refusing_disk_and_saving_catches_up(board, monkeypatch, number, word):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(number))
        board.restart()
        board.play_rows(["2222", "6543"])
        assert (board.status.phase, len(board.status.rows)) == ("won", 3)
        assert (fault_words(board), secrets(board)) == ([word], ["1234"])

    board.wait(2000)
    assert fault_words(board) == []
    board.pull_plug()
    assert (board.status.phase, secrets(board)) == ("won", ["6543", "1234"])


def test_a_save_that_fails_at_its_very_end_stores_its_game_once(board, monkeypatch):
    board.enter("6543")
    with monkeypatch.context() as patch:
        patch.setattr(disk, "sync", failing(errno.EIO))
        board.tap("ok")
        assert fault_words(board) == ["storage_failed"]

    board.wait(2000)
    board.pull_plug()
    assert (secrets(board), board.database.summary().everyone.overall.won) == (["6543", "1234"], 2)


def test_a_repair_with_no_room_backs_off_while_the_sound_file_answers(board, monkeypatch):
    (board.data_dir / "pegboard.db").write_bytes(b"")
    tries = []
    with monkeypatch.context() as patch:
        patch.setattr(game_file, "build", lambda *_: tries.append(1) or failing(errno.ENOSPC)())
        board.play_rows(["6543"])
        board.wait(600_000)
        assert fault_words(board) == ["storage_full", "storage_damaged"]
        assert (len(tries), secrets(board)) == (9, ["6543", "1234"])

    board.wait(300_000)
    assert (fault_words(board), secrets(board)) == (["storage_damaged"], ["6543", "1234"])


def test_the_panel_shows_trouble_with_saving_for_as_long_as_it_lasts(board, monkeypatch):
    def corner_over_a_pulse():
        return {board.wait(200) or tuple(map(any, board.line(0, (14, 15)))) for _ in range(6)}

    assert corner_over_a_pulse() == {(False, False)}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.EIO))
        board.play_rows(["2222"])
        assert corner_over_a_pulse() == {(True, False), (False, True)}

    board.wait(2000)
    assert corner_over_a_pulse() == {(False, False)}


def test_a_stop_with_play_unsaved_is_a_failure_and_one_with_none_is_not(board, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.EROFS))
    board.restart()
    board.close()
    board.board.require_saved()

    board.restart()
    board.play_rows(["6543"])
    board.close()
    with pytest.raises(Failure, match=r"not saved\. The disk is read-only"):
        board.board.require_saved()


def test_a_stop_waits_for_a_slow_card(live_sim, tmp_path):
    PlayedBoard(data_dir=tmp_path / "data").close()
    sim = live_sim("--level", "mini", "--secret", "1111", program=with_syncs_of(0.8))
    sim.play_row_of("colour1")

    sim.stop()

    games = seen_in(tmp_path / "data")[0]["games"][0]
    assert (sim.process.returncode, len(games)) == (0, 1)


def test_the_reserve_saves_games_on_a_disk_that_is_really_full(tmp_path):
    win = "tap colour1\n" * 4 + "tap ok\nstatus\n"
    (tmp_path / "win").write_text(win)
    (tmp_path / "disk").mkdir()
    play = (
        f"{shlex.join(PEGBOARD)} sim --script win --data-dir disk/data --level mini --secret 1111"
    )
    fill_up = "cat /dev/zero >> disk/filler 2> /dev/null"
    steps = f"{play}; {fill_up}; {play} && {fill_up}; {play} && cp -r disk/data kept"
    in_own_namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=2m tmpfs disk"
    if not shutil.which("unshare") or run([*in_own_namespace, mount], cwd=tmp_path).returncode:
        pytest.skip("this user cannot mount a small disk")

    done = run([*in_own_namespace, f"{mount}; {steps}"], cwd=tmp_path, capture_output=True)

    statuses = [json.loads(line) for line in done.stdout.splitlines()]
    faults = [[fault["word"] for fault in status["health"]["faults"]] for status in statuses]
    assert (done.returncode, faults) == (0, [[], ["storage_full"], ["storage_full"]])
    seen, words = seen_in(tmp_path / "kept")
    assert (len(seen["games"][0]), words) == (3, [])


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("name", FILES[:2])
def test_a_game_file_that_another_program_has_locked_holds_up_nothing(board, name):
    with locked(board.data_dir / name):
        board.restart()
        board.play_rows(["6543"])
        assert (fault_words(board), secrets(board)) == (["storage_stalled"], ["6543", "1234"])
        board.pull_plug()

    board.wait(10_000)
    assert (fault_words(board), secrets(board)) == ([], ["6543", "1234"])
    assert [len(list(game_file.GameFile(board.data_dir / name))) for name in FILES[:2]] == [2, 2]


@pytest.fixture
def unread(board, monkeypatch):
    """Started, in mid-match, while nothing could be read. Now it can."""
    board.open_item("theme")
    board.tap("copy", "ok", "menu")
    board.start("mini", mode="duel")
    board.play_rows(["1234", "1234"])
    board.wait(10_000)
    board.next_game()
    board.play_rows(["4321", "1111"])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", failing(errno.EIO))
        board.restart()
        assert (board.status.rows, board.status.health.ok) == ((), False)
    board.wait(2000)
    assert fault_words(board) == []
    return board


def test_a_choice_made_after_an_unread_start_joins_those_that_were_stored(unread):
    unread.start("super")
    unread.restart()
    assert ([row.guess for row in unread.status.rows], unread.status.theme) == (
        ["1111"],
        "colour-blind",
    )

    unread.start(mode="solo")
    assert unread.status.level.id == "super"


def test_a_match_that_could_not_be_read_resumes_once_no_other_game_is_under_way(unread):
    unread.start("original", secret="5555", mode="solo")
    unread.play_rows(["2222"])
    unread.restart()
    unread.play_rows(["5555"])
    unread.restart()
    unread.next_game()
    unread.play_rows(["4321"])

    (stored,) = unread.database.matches(10)
    assert (stored.match.scores, stored.game_ids) == ((1, 2), (3, 5))
    unread.restart()
    assert unread.status.match.over


def test_the_history_revision_grows_only_once_an_ended_game_is_on_the_disk(board):
    before = board.status.history_revision
    board.play_rows(["2222"])
    board.disk.hold()
    board.play_rows(["6543"])
    board.wait(STALLED_MS)
    assert (board.status.phase, board.status.history_revision) == ("won", before)

    board.disk.release()
    board.wait(0)
    assert board.status.history_revision == before + 1


def test_a_row_costs_three_syncs_and_no_database(board, monkeypatch):
    board.enter("2222")
    board.wait(2000)
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    monkeypatch.delattr(files, "connect")

    board.tap("ok")

    paths = [*(board.data_dir / name for name in FILES[2:]), board.data_dir]
    assert (synced, fault_words(board)) == ([path.stat().st_ino for path in paths], [])
