"""Flipped bits at random, after a clean stop and after kills. `make flip-test` flips 2,000."""

import os
import shutil
from collections import Counter
from contextlib import closing
from random import Random

from pegboard.store import files
from tests.controller.store.disks import fault_words, flip, kills_during, seen_in, seen_on
from tests.support.board import PlayedBoard

FLIPS = int(os.environ.get("PEGBOARD_FLIPS", "24"))


def holds_data(path):
    return path.stat().st_size and path.name != files.RESERVE_NAME


def choose_bit(directory, random):
    """Most of a small database is unused, so two flips in three go to bytes that are in use."""
    path = random.choice(sorted(path for path in directory.iterdir() if holds_data(path)))
    content = path.read_bytes()
    used = [place for place, byte in enumerate(content) if byte]
    structure = [place for place in range(len(content)) if place < 128 or place % 4096 < 16]
    return path, random.choice(random.choice([range(len(content)), used or [0], structure]))


def saves_a_game(board):
    board.wait(10_000)
    board.start("mini", secret="6543", mode="solo")
    board.play_rows(["6543"])
    board.pull_plug()
    newest = board.database.games(1)[0].finished.game
    return (str(newest.secret), board.status.phase, fault_words(board)) == ("6543", "won", [])


def test_one_flipped_bit_loses_nothing(family, tmp_path):
    stopped = shutil.copytree(family, tmp_path / "stopped")
    with closing(PlayedBoard(data_dir=family)) as board:
        board.enter("4321")
        killed = kills_during(lambda: board.tap("ok"), family, tmp_path)
    # A flip in the first state file shows the second, which a kill can leave one save behind.
    expected = {
        start: seen_in(shutil.copytree(start, tmp_path / f"sound-{start.name}"))[0]
        for start in (stopped, *killed)
    }
    random, counts, losses = Random(1), Counter(), []

    for number in range(FLIPS):
        start = random.choice(killed) if number % 2 else stopped
        directory = shutil.copytree(start, tmp_path / "flipped")
        path, byte = choose_bit(directory, random)
        flip(path, byte, bit := random.randrange(8))
        is_unacknowledged = (directory / "pegboard-copy.state.new").exists()
        with closing(PlayedBoard(data_dir=directory)) as board:
            seen = seen_on(board)
            words = fault_words(board)
            is_whole = seen == expected[start] or (
                is_unacknowledged and seen == expected[killed[0]]
            )
            if not (is_whole and words in ([], ["storage_damaged"]) and saves_a_game(board)):
                losses.append((start.name, path.name, byte, bit, words))
        is_repaired = any(directory.glob("*-damaged-*"))
        assert is_repaired or not words
        counts[path.name, "repaired" if is_repaired else "harmless"] += 1
        shutil.rmtree(directory)

    print(f"\n{FLIPS} flips, after a stop and {len(killed)} kills; {len(losses)} lost anything")
    print(*(f"{count:5} {name} {fate}" for (name, fate), count in sorted(counts.items())), sep="\n")
    assert losses == []
    assert any(fate == "repaired" for _, fate in counts)
