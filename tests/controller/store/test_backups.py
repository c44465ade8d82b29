"""`pegboard backup`, `restore` and `export`."""

import csv
import errno
import io
import json
import os
import sys
from contextlib import closing
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from pegboard.cli import main
from pegboard.config import load_settings
from pegboard.engine import LEVELS
from pegboard.setup import service
from pegboard.store.backups import reading_backup, reading_directory, write_backup
from tests.controller.store.disks import (
    FILES,
    contents_of,
    flip,
    kills_during,
    run_sql,
    seen_in,
)
from tests.controller.store.test_formats import unpack
from tests.support.board import PlayedBoard
from tests.support.history import ending, fill


@pytest.fixture
def command(capsys):
    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture
def backup(command, family, tmp_path):
    status, said, _ = command("backup", tmp_path / "backup", "--data-dir", family)
    assert (status, said.split(" from")[0]) == (0, "Backed up 33 ended games")
    return tmp_path / "backup"


@pytest.fixture
def other(tmp_path):
    return fill(tmp_path / "other", [ending("2222", secret="2222")])


def test_a_backup_brings_everything_back_on_a_new_board(command, backup, whole, tmp_path):
    assert command("restore", backup, "--data-dir", tmp_path / "new")[0] == 0

    assert seen_in(tmp_path / "new") == (whole, [])
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0


def test_a_backup_is_whole_although_games_end_while_it_is_made(command, family, whole, tmp_path):
    with closing(PlayedBoard(data_dir=family)) as board, reading_directory(family) as contents:
        board.play_rows(["4321"])
        write_backup(tmp_path / "backup", contents)

    command("restore", tmp_path / "backup", "--data-dir", tmp_path / "new")
    assert seen_in(tmp_path / "new") == (whole, [])


@pytest.mark.parametrize("name", FILES)
def test_a_backup_reads_round_damage_and_changes_nothing(command, family, backup, name):
    sound = backup.read_bytes()
    flip(family / name, (family / name).read_bytes().index(b"original"), 0)
    before = contents_of(family)

    assert command("backup", backup, "--data-dir", family)[::2] == (0, "")
    assert (backup.read_bytes(), contents_of(family)) == (sound, before)


def test_a_backup_says_how_many_games_it_could_not_read(command, family, tmp_path):
    for name in FILES[:2]:
        run_sql(family / name, "UPDATE games SET mode = 'duel' WHERE id = 2")

    _, said, warning = command("backup", tmp_path / "backup", "--data-dir", family)

    assert ("32 ended games" in said, warning) == (True, "Damage has left out 1 ended game.\n")


def test_restoring_keeps_what_it_replaces_and_can_be_undone(command, backup, other, whole):
    before = seen_in(other)

    _, said, _ = command("restore", backup, "--data-dir", other)
    assert (seen_in(other), str(other / "replaced-1") in said) == ((whole, []), True)

    command("restore", other / "replaced-1", "--data-dir", other)
    assert seen_in(other) == before


def test_an_older_backup_with_games_that_the_new_one_lacks_is_kept(command, backup, other, family):
    good = backup.read_bytes()
    PlayedBoard(data_dir=(new_card := other.with_name("new card"))).close()

    for directory, kept in (new_card, "backup.1"), (other, None), (family, "backup.2"):
        status, said, _ = command("backup", backup, "--data-dir", directory)
        assert (
            status,
            f"kept as {backup.with_name(kept)}" in said if kept else "kept as" not in said,
        ) == (0, True)

    assert backup.with_name("backup.1").read_bytes() == good


def test_an_older_backup_of_the_same_history_is_replaced(command, backup, family):
    with closing(PlayedBoard(data_dir=family)) as board:
        board.play_rows(["4321"])

    assert "34 ended games" in command("backup", backup, "--data-dir", family)[1]
    assert [path.name for path in backup.parent.glob("*backup*")] == ["backup"]


def test_only_a_real_backup_is_replaced_and_nothing_beside_it(command, backup, family):
    (script := backup.with_name("nightly.sh")).write_text('pegboard backup "pegboard backup"\n')
    backup.with_name("backup.new").write_text("mine")
    before = contents_of(backup.parent)

    assert command("backup", script, "--data-dir", family)[0] == 2
    assert command("backup", backup, "--data-dir", family)[0] == 0
    assert contents_of(backup.parent) == before


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_backup_goes_to_a_link_s_target(command, backup, family, tmp_path):
    (link := tmp_path / "link").symlink_to("target")

    for _ in range(2):
        command("backup", link, "--data-dir", family)

    assert (link.is_symlink(), (tmp_path / "target").read_bytes()) == (True, backup.read_bytes())


def test_two_backups_at_once_leave_one_whole(command, backup, family):
    whole_backup = backup.read_bytes()

    def interrupted(rows):
        for row in rows:
            if row.id == 30:
                assert command("backup", backup, "--data-dir", family)[0] == 0
            yield row

    with reading_directory(family) as contents:
        write_backup(backup, replace(contents, rows=interrupted(contents.rows)))

    assert backup.read_bytes() == whole_backup


def test_no_flipped_bit_costs_a_backup_more_than_one_game(backup):
    sound, random = backup.read_bytes(), Random(1)
    line_ends = [place for place, byte in enumerate(sound) if byte == 10]

    for place in (*line_ends, *range(40), *random.sample(range(len(sound)), 100)):
        backup.write_bytes(sound)
        flip(backup, place, random.randrange(8))
        with reading_backup(backup) as contents:
            lost = list(contents.rows).count(None)
        assert (contents.last_id, lost <= 1, bool(contents.snapshot)) == (33, True, True)
        assert lost == 0 or place not in line_ends


@pytest.mark.parametrize(
    ("spoil", "games", "warning"),
    [
        (lambda text: text.replace(b"1111 1234", b"1111 1235", 1), 32, "left out 1 ended game."),
        (lambda text: b"".join(text.splitlines(True)[:-3]), 31, "left out 2 ended games."),
        (lambda text: text.replace(b"4321", b"4320"), 33, "left out the game in play"),
        (lambda text: text + text, 33, ""),
        (lambda text: text.replace(b"\n", b"\r\n\r\n"), 33, ""),
    ],
)
def test_every_sound_game_of_a_backup_is_restored(command, backup, other, spoil, games, warning):
    backup.write_bytes(spoil(backup.read_bytes()))

    status, said, warned = command("restore", backup, "--data-dir", other)

    assert (status, f"Restored {games} ended" in said) == (0, True)
    assert (warning in warned, bool(warned)) == (True, bool(warning))
    assert len(seen_in(other)[0]["games"][0]) == games


@pytest.mark.parametrize("content", ["", "id,ended_at\r\n", "notes (text)", "games (title)"])
def test_what_is_no_backup_is_refused_and_nothing_changes(command, other, tmp_path, content):
    if "(" in content:
        run_sql(tmp_path / "file", f"CREATE TABLE {content}; PRAGMA user_version = 1")
    else:
        (tmp_path / "file").write_text(content)
    before = contents_of(tmp_path)

    status, _, said = command("restore", tmp_path / "file", "--data-dir", other)

    assert (status, "is not a backup" in said, contents_of(tmp_path)) == (2, True, before)


@pytest.mark.parametrize("files_that_fit", range(9))
def test_a_restore_that_runs_out_of_room_leaves_nothing_over(
    command, backup, other, monkeypatch, files_that_fit
):
    before, syncs = (contents_of(other), sorted(other.iterdir())), count()

    def sync(descriptor):
        if next(syncs) >= files_that_fit:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    status, _, said = command("restore", backup, "--data-dir", other)

    assert (status, "No space left" in said) == (1, True)
    assert (contents_of(other), sorted(other.iterdir())) == before


def test_the_settings_come_back_in_a_file_without_the_password(command, family, tmp_path):
    (config := tmp_path / "own.toml").write_text(
        '[players]\nred = "Åsa"\n[levels."Two pegs"]\npegs = 2\ncolours = 3\nrows = 5\n'
        '[MQTT]\nhost = "broker"\nuser = "me"\nPassword = "hunter2" # was hunter1\n',
        encoding="utf-8",
    )
    command("backup", tmp_path / "backup", "--config", config, "--data-dir", family)

    said = command("restore", tmp_path / "backup", "--data-dir", tmp_path / "new")[1]

    restored = load_settings(file := tmp_path / "new" / "restored-1.toml")
    assert (str(file) in said, b"hunter" in (tmp_path / "backup").read_bytes()) == (True, False)
    assert (restored.players.red, restored.mqtt.host) == ("Åsa", "broker")
    assert restored.all_levels == load_settings(config).all_levels


def test_a_slip_in_the_settings_does_not_stop_a_backup(command, family, tmp_path):
    (config := tmp_path / "own.toml").write_text("[players")

    status, said, warning = command(
        "backup", tmp_path / "b", "--config", config, "--data-dir", family
    )

    assert (status, "33 ended" in said, "settings are left out" in warning) == (0, True, True)


def test_a_kill_at_any_point_of_a_restore_leaves_the_old_games_or_the_new(
    command, backup, other, whole, tmp_path
):
    before = seen_in(other)

    kills = kills_during(lambda: command("restore", backup, "--data-dir", other), other, tmp_path)

    found = [seen_in(directory) for directory in kills]
    old, new = found.count(before), found.count((whole, []))
    assert (old + new, min(old, new) >= 4) == (len(kills), True)


def test_restoring_under_a_running_board_is_refused(command, backup, stored_board, family):
    status, _, said = command("restore", backup, "--data-dir", family)

    assert (status, "Stop it, then restore" in said) == (1, True)


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_what_root_restores_belongs_to_the_directory_s_owner(command, backup, tmp_path):
    (target := tmp_path / "service").mkdir()
    os.chown(target, 12345, 12345)

    for _ in range(2):
        command("restore", backup, "--data-dir", target)

    assert {path.stat().st_uid for path in target.rglob("*")} == {12345}


def test_format_1_can_be_backed_up_unmigrated_and_its_kept_file_restored(command, tmp_path):
    old = unpack(1, tmp_path / "old")
    before = contents_of(old)
    command("backup", tmp_path / "backup", "--data-dir", old)
    assert contents_of(old) == before
    migrated = seen_in(old)

    for number, source in enumerate([tmp_path / "backup", old / "pegboard-format-1.db"]):
        command("restore", source, "--data-dir", tmp_path / str(number))
        assert seen_in(tmp_path / str(number)) == migrated

    in_place = unpack(1, tmp_path / "in place")
    assert command("restore", in_place, "--data-dir", in_place)[0] == 0
    assert seen_in(in_place) == migrated


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("backup {data}/pegboard.db --data-dir {data}", "exists, and is not a backup"),
        ("backup {tmp} --data-dir {data}", "exists, and is not a backup"),
        ("backup {tmp}/no/file --data-dir {data}", "no is not a directory"),
        ("backup {tmp}/file --data-dir {tmp}/typo", "typo holds no games"),
        ("export --data-dir {tmp}/typo", "typo holds no games"),
        ("export --format xlsx --data-dir {data}", "Choose from csv, json"),
        ("export --separator | --data-dir {data}", 'give "," or ";"'),
        ("export --output {data}/pegboard.db --data-dir {data}", "may hold stored games"),
        ("restore {tmp}/typo --data-dir {data}", "There is no"),
        ("restore {tmp} --data-dir {data}", "holds no games"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(command, family, tmp_path, line, complaint):
    before = contents_of(tmp_path)

    status, printed, said = command(*line.format(data=family, tmp=tmp_path).split())

    assert (status, printed, complaint in said, contents_of(tmp_path)) == (2, "", True, before)


def test_the_service_s_games_are_found_once_it_is_installed(command, family, monkeypatch):
    monkeypatch.setattr(service, "is_installed", lambda machine: True)
    monkeypatch.setattr(service, "DATA_DIR", str(family))

    assert "33 ended games" in command("backup", family.parent / "backup")[1]


def test_an_export_has_the_ended_games_only_oldest_first(command, family):
    games = json.loads(command("export", "--format", "json", "--data-dir", family)[1])["games"]

    assert [game["id"] for game in games] == list(range(1, 34))
    assert games[1] | {"rows": None} == {
        "id": 2,
        "level": "original",
        "mode": "solo",
        "outcome": "won",
        "secret": "1234",
        "rows": None,
        "hinted_rows": [],
        "ended_at": "2026-03-14T12:00:00Z",
        "player": "red",
        "codemaker": None,
        "playing_ms": None,
        "aided": False,
        "stars": 3,
        "date": None,
        "puzzle": None,
        "given_rows": 0,
        "origin": "drawn",
        "match": None,
        "name": None,
        "codemaker_name": None,
    }
    for kind in ("csv", "json"):
        assert "4321" not in command("export", "--format", kind, "--data-dir", family)[1]


def test_csv_gives_codes_and_names_as_formulas_whose_value_is_the_text(command, tmp_path):
    (config := tmp_path / "names.toml").write_text(
        "[players]\nred = '=1+1'\nblue = 'Å \"b\", c'", encoding="utf-8"
    )
    own = replace(LEVELS["original"], id="1-2", colours=10)
    fill(
        tmp_path / "data",
        [
            ending("1111*", "0123", level=own, secret="0123", player="red"),
            ending("1.3.5", level="super-blank", secret="1.3.5", player="blue"),
        ],
    )

    printed = command("export", "--config", config, "--data-dir", tmp_path / "data")[1]

    rows = csv.DictReader(io.StringIO(printed.removeprefix("\ufeff")))
    assert [(row["name"], row["level"], row["secret"], row["guesses"]) for row in rows] == [
        ('="=1+1"', '="1-2"', '="0123"', "1111=1,0* 0123=4,0"),
        ('="Å ""b"", c"', "super-blank", '="1.3.5"', "1.3.5=5,0"),
    ]


def test_an_export_goes_to_a_file_with_the_chosen_separator(command, family, backup, tmp_path):
    flags = ("export", "--separator", ";", "--data-dir", family)

    assert command(*flags, "--output", tmp_path / "games.csv") == (0, "", "")

    saved = (tmp_path / "games.csv").read_bytes().decode()
    assert (saved, saved.startswith("\ufeffid;ended_at;")) == (command(*flags)[1], True)
    assert command(*flags, "--output", backup)[0] == 2


def test_progress_is_shown_on_a_terminal(command, family, tmp_path, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")

    assert "33/33" in command("backup", tmp_path / "backup", "--data-dir", family)[2]
