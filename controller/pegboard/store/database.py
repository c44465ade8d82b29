"""A data directory, as the board's `Storage` and as the web's `Archive`.

Everything is kept twice, under checksums, so that damage to any one place loses nothing.

- Two *state files* hold the game in play, the menu's choices, the history's summary, and the games
  that have just ended. Replacing them is what commits a save. Start-up reads one, and no game.
- Two *game files*, in SQLite, hold the ended games. These are filed after the save, by id, so that
  filing twice is harmless and a power cut only delays it.

Each save reads the state files back, each query is put to both game files, and `inspect` compares
those two after each start. A file found damaged is renamed, never deleted, and is replaced from its
twin. If both game files are damaged, new ones are built from the sound rows of either. If both
state files are, the summary is rebuilt from the games, and only the game in play and the choices
are lost. A directory from a newer release is not written to at all.

One thread saves, and any may read.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import reduce
from pathlib import Path

from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode
from pegboard.history.archive import ArchiveUnavailable
from pegboard.history.games import ANY_GAME, Ending, GameFilter, StoredGame, StoredMatch
from pegboard.history.summary import Summary
from pegboard.play.choices import PlayConfig
from pegboard.play.effects import Snapshot
from pegboard.play.lifecycle import is_mid_game
from pegboard.play.standings import Standings
from pegboard.store import files, formats, records
from pegboard.store.contents import Contents, write_files
from pegboard.store.entries import games_in, read_summary, write_entry, write_summary
from pegboard.store.files import Damaged
from pegboard.store.game_file import FILTERS, Entry
from pegboard.store.mirror import Mirror, copies_in, last_id_in, surviving
from pegboard.store.records import BadRecord
from pegboard.store.state_files import Saved, StateFiles

# A larger history would hold up the start, so the daemon inspects it once the panel is lit.
INSPECTED_AT_START_GAMES = 500

_MAX_ID = 2**63 - 1


class Database:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._lock: sqlite3.Connection | None = None
        self._state_files = StateFiles(directory)
        self._mirror = Mirror(directory, lambda: self._saved, lambda: self._lock is not None)
        self._summary = Summary()
        self._saved = Saved(write_summary(self._summary))
        self._losses: tuple[Fault, ...] = ()
        self._is_open = False
        self._trouble = Fault(FaultCode.STORAGE_FAILED)

    @property
    def last_id(self) -> int:
        return self._saved.last_id

    @property
    def damage(self) -> tuple[Fault, ...]:
        found = (*self._state_files.damage, *self._mirror.damage, *self._losses)
        return tuple(dict.fromkeys(found))

    def load(self, config: PlayConfig) -> Snapshot | None:
        try:
            self._open()
        except files.IO_ERRORS as error:
            self._trouble = files.diagnose(error, self.directory)
            return None
        if self._saved.last_id <= INSPECTED_AT_START_GAMES:
            self.inspect()
        return self._resume(config)

    def standings(self) -> Standings:
        return self._summary.standings

    def save(self, snapshot: Snapshot, endings: Sequence[Ending]) -> Fault | None:
        try:
            if not self._is_open:
                self._open()
                self._park()
            self._claim()
            self._commit(snapshot, endings)
        except Failure as failure:
            return Fault(FaultCode.STORAGE_FAILED, str(failure))
        except files.IO_ERRORS as error:
            return files.diagnose(error, self.directory)
        return None

    def tidy(self) -> Fault | None:
        try:
            self._mirror.update()
        except files.IO_ERRORS as error:
            return files.diagnose(error, self.directory)
        return None

    def inspect(self) -> None:
        """Looks for damage in the whole history, and repairs it if the disk allows."""
        if self._is_open:
            with suppress(*files.IO_ERRORS):
                self._mirror.inspect()

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def games(
        self, limit: int, before: int | None = None, only: GameFilter = ANY_GAME
    ) -> list[StoredGame]:
        wanted = {name: str(value) for name in FILTERS if (value := getattr(only, name))}
        tests = "".join(f" AND {name} = ?" for name in wanted)
        index = f"INDEXED BY by_{'_'.join(wanted)}" if wanted else ""
        clauses = f"{index} WHERE id <= ?{tests} AND record NOTNULL ORDER BY id DESC LIMIT ?"
        return self._games(clauses, _id_below(before), *wanted.values(), limit)

    def games_after(self, game_id: int, limit: int) -> list[StoredGame]:
        return self._games("WHERE id > ? AND record NOTNULL ORDER BY id LIMIT ?", game_id, limit)

    def game(self, game_id: int) -> StoredGame | None:
        return next(iter(self._games("WHERE id = ?", _id_below(game_id + 1))), None)

    def matches(self, limit: int, before: int | None = None) -> list[StoredMatch]:
        clauses = "INDEXED BY by_ended_match WHERE ends_match AND match_id <= ?"
        ends = self._games(f"{clauses} ORDER BY match_id DESC LIMIT ?", _id_below(before), limit)
        ids = [last.match_id for last in ends]
        rounds = self._select(f"WHERE match_id IN ({', '.join('?' * len(ids))})", ids)
        return [
            StoredMatch(last.match_id, match, last, _rounds_of(last.match_id, rounds))
            for last in ends
            if last.match_id and (match := last.finished.match)
        ]

    def dailies(self, day: date) -> list[StoredGame]:
        return self._games("WHERE daily = ? ORDER BY id", day.isoformat())

    def summary(self) -> Summary:
        self._require_open()
        return self._summary

    def _open(self) -> None:
        """Takes the directory, brings it to the present format, and reads its last save."""
        formats.read_state(self.directory)
        # What is on a read-only disk can still be read.
        with suppress(*files.IO_ERRORS):
            self._claim()
        saved = self._state_files.read()
        if saved is None and not formats.has_format_2_games(self.directory):
            self._create()
            saved = self._state_files.read()
        self._saved, self._summary = self._summarised(saved)
        self._is_open = True

    def _claim(self) -> None:
        if not (self.directory / files.LOCK_NAME).exists():
            self.close()
        self._lock = self._lock or files.claim(self.directory)
        try:
            files.finish_replacing(self.directory)
        except OSError:
            self.close()
            raise

    def _create(self) -> None:
        """Makes the files, from those of format 1 if there are any."""
        self._claim()
        old = self.directory / files.GAME_NAMES[0]
        if not formats.has_format_1(old):
            with files.replacing_all(self.directory) as folder:
                write_files(folder, Contents())
            return
        kept = formats.keep_format_1(old)
        with (
            formats.reading_format_1(old) as (contents, has_game_in_play),
            files.replacing_all(self.directory) as folder,
        ):
            lost = contents.last_id - write_files(folder, contents)
        if lost:
            self._losses += (Fault(FaultCode.GAMES_LOST, f"{lost}; {kept.name}"),)
        if not has_game_in_play:
            self._losses += (Fault(FaultCode.GAME_IN_PLAY_LOST, kept.name),)

    def _summarised(self, saved: Saved | None) -> tuple[Saved, Summary]:
        """The save with its summary, which is rebuilt if it is gone, or the games outrun it."""
        copies = copies_in(self.directory, may_write=self._lock is not None)
        if saved is None:
            saved = Saved({}, last_id_in(copies))
            self._losses += (Fault(FaultCode.GAME_IN_PLAY_LOST),)
        with suppress(*files.IO_ERRORS):
            if (last_id := last_id_in(copies)) > saved.last_id:
                saved = replace(saved, summary={}, last_id=last_id, pending=())
        with suppress(BadRecord):
            return saved, read_summary(saved.summary)
        summary = reduce(Summary.add, games_in(surviving(copies, saved)), Summary())
        return replace(saved, summary=write_summary(summary)), summary

    def _resume(self, config: PlayConfig) -> Snapshot | None:
        """The game in play; or, if none is under way, one that was parked."""
        saved = self._saved
        current = self._read_snapshot(saved.snapshot, config)
        if saved.snapshot and not current:
            self._saved = replace(saved, snapshot=None)
        if not (current and saved.parked) or is_mid_game(current):
            return current
        parked = self._read_snapshot(saved.parked[-1], config)
        self._saved = replace(saved, parked=saved.parked[:-1])
        return replace(parked, choices=current.choices) if parked else current

    def _park(self) -> None:
        """Sets aside the game that could not be read at the start, as another is on the board."""
        saved = self._saved
        unread = self._read_snapshot(saved.snapshot, PlayConfig())
        if saved.snapshot and unread and is_mid_game(unread):
            self._saved = replace(saved, parked=(*saved.parked, saved.snapshot))

    def _read_snapshot(self, text: str | None, config: PlayConfig) -> Snapshot | None:
        try:
            with records.checked():
                return records.read_snapshot(text, config) if text else None
        except BadRecord:
            self._losses += (Fault(FaultCode.GAME_IN_PLAY_LOST),)
            return None

    def _commit(self, snapshot: Snapshot, endings: Sequence[Ending]) -> None:
        old, summary = self._saved, self._summary
        pending = [entry for entry in old.pending if entry.id > self._mirror.filed_id]
        for game_id, ending in enumerate(endings, old.last_id + 1):
            stored = summary.numbered(game_id, ending)
            summary = summary.add(stored)
            pending.append(write_entry(stored))
        text = records.write_snapshot(snapshot, over=old.snapshot)
        saved = Saved(
            write_summary(summary) if endings else old.summary,
            old.last_id + len(endings),
            tuple(pending),
            text,
            old.parked,
        )
        # Having filed the pending games is no reason to write.
        if not endings and text == old.snapshot:
            saved = old
        self._state_files.write(saved)
        self._saved, self._summary = saved, summary

    def _games(self, clauses: str, *values: object) -> list[StoredGame]:
        return list(games_in(self._select(clauses, values)))

    def _select(self, clauses: str, values: Sequence[object]) -> list[Entry]:
        self._require_open()
        try:
            return self._mirror.select(clauses, values)
        except files.IO_ERRORS as error:
            raise ArchiveUnavailable(str(files.diagnose(error, self.directory))) from None
        except Damaged:
            raise ArchiveUnavailable(
                "The stored games are damaged, and cannot be repaired on this disk."
            ) from None

    def _require_open(self) -> None:
        if not self._is_open:
            raise ArchiveUnavailable(str(self._trouble))


def _id_below(before: int | None) -> int:
    return _MAX_ID if before is None else max(0, min(before - 1, _MAX_ID))


def _rounds_of(match_id: int, rounds: Sequence[Entry]) -> tuple[int, ...]:
    return tuple(sorted(entry.id for entry in rounds if entry.match_id == match_id))
