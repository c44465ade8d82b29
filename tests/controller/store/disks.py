"""What can befall a data directory, and what a board then makes of it."""

import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

from pegboard.history.games import GameFilter
from pegboard.play.choices import Mode, Player
from tests.support.board import PlayedBoard
from tests.support.history import ending, fill

FILES = ("pegboard.db", "pegboard-copy.db", "pegboard.state", "pegboard-copy.state")
_FILTERS = (GameFilter(), GameFilter(Player.RED), GameFilter("guest", "original", Mode.SOLO))
# A journal's magic, and "all the pages that follow".
_HOT_JOURNAL = bytes.fromhex("d9d505f920a163d7 ffffffff")
_FILE_CALLS = ("posix", "io", "_io", "sqlite3")


def family_board(directory):
    """Several pages of games, a whole match, a menu choice, and a match with a half-typed row."""
    solos = [
        ending(*["1111"] * (number % 4), "1234", player=[None, "red", "blue"][number % 3])
        for number in range(30)
    ]
    board = PlayedBoard(data_dir=fill(directory, solos))
    board.open_item("theme")
    board.tap("copy", "ok", "menu")
    board.start("mini", mode="duel")
    for _ in range(3):
        board.play_rows(["1234", "1234"])
        board.wait(10_000)
        board.next_game()
    board.play_rows(["4321", "1111"])
    board.enter("43..")
    board.wait(2000)
    return board


def seen_on(board):
    """All that a user could ask of the board, but for its health."""
    database = board.database
    return {
        "status": replace(board.status, revision=0, health=None),
        "games": [database.games(100, only=only) for only in _FILTERS],
        "matches": database.matches(100),
        "summary": database.summary(),
    }


def seen_in(directory):
    with closing(PlayedBoard(data_dir=directory)) as board:
        seen = seen_on(board)
        board.wait(0)
        return seen, fault_words(board)


def fault_words(board):
    return [fault.word for fault in board.status.health.faults]


def contents_of(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {str(path.relative_to(directory)): path.read_bytes() for path in files}


def flip(path, byte, bit):
    with path.open("r+b") as file:
        file.seek(byte)
        (value,) = file.read(1)
        file.seek(byte)
        file.write(bytes([value ^ 1 << bit]))


def spoil_game(path, game_id):
    run_sql(path, f"UPDATE games SET record = record || ' ' WHERE id = {game_id}")


def with_syncs_of(seconds):
    """The command, on a card that takes this long over each sync but SQLite's."""
    slowly = f"os.fsync = lambda file, sync=os.fsync: time.sleep({seconds}) or sync(file)"
    code = f"import os, sys, time; {slowly}; from pegboard.cli import main; sys.exit(main())"
    return [sys.executable, "-c", code]


def run_sql(path, statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statements)


def kills_during(action, directory, into):
    """Gives a copy of each state that the directory passes through, as a kill would leave it."""
    copies, last = [], None

    def look(frame, event, function):
        nonlocal last
        if event != "c_return":
            return
        module = function.__module__ or type(function.__self__).__module__
        if module in _FILE_CALLS and (now := _listing(directory)) != last:
            last = now
            copies.append(shutil.copytree(directory, into / f"kill-{len(copies)}"))

    sys.setprofile(look)
    try:
        action()
    finally:
        sys.setprofile(None)
    return [copy for pair in pairwise([*copies, None]) for copy in _with_commits_cut_short(*pair)]


def _with_commits_cut_short(before, after):
    """No hook can stop SQLite inside a commit, so that state is made from those on either side.

    Its pages are written, and its journal is marked as one to roll back.
    """
    yield before
    for journal in before.glob("*-journal"):
        if after and not (after / journal.name).exists():
            copy = shutil.copytree(after, before.with_name(f"{before.name}-committing"))
            (copy / journal.name).write_bytes(_HOT_JOURNAL + journal.read_bytes()[12:])
            yield copy


def _listing(directory):
    stats = ((path, path.stat()) for path in directory.rglob("*"))
    return {path: (stat.st_ino, stat.st_size, stat.st_mtime_ns) for path, stat in stats}
