"""A data directory, as the board's `Storage` and as the web's `Archive`."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from pegboard.errors import Failure
from pegboard.faults import Fault, FaultCode
from pegboard.history.archive import ArchiveUnavailable
from pegboard.history.games import ANY_GAME, Ending, GameFilter, StoredGame, StoredMatch
from pegboard.history.summary import Summary
from pegboard.play import codec
from pegboard.play.choices import PlayConfig
from pegboard.play.effects import Snapshot
from pegboard.play.lifecycle import games_in_play
from pegboard.play.standings import Standings
from pegboard.store import contents, files, format_1, state_files
from pegboard.store.contents import LAST_ID, Contents, Recount
from pegboard.store.files import Damaged
from pegboard.store.game_file import FILTERS
from pegboard.store.mirror import Mirror
from pegboard.store.rows import GameRow, games_in, row_of
from pegboard.store.state_files import Checkpoint
from pegboard.store.summaries import read_summary, write_summary

_MAX_ID = 2**63 - 1


class Database:
    """One thread may `save`, another `maintain`, and any read.

    `on_progress` is called as a start works through the whole history, to migrate or recount it.
    """

    def __init__(
        self,
        directory: Path,
        checks_up_to: int = _MAX_ID,
        on_progress: Callable[[], None] = lambda: None,
    ) -> None:
        self.directory = directory
        self._on_progress = on_progress
        self._config = PlayConfig()
        self._lock: ExitStack | None = None
        self._summary = Summary()
        self._latest = Checkpoint({})
        self._mirror = Mirror(
            directory, lambda: self._latest if self._is_writable else None, checks_up_to
        )
        self._losses: tuple[Fault, ...] = ()
        self._why_closed: Fault | None = Fault(FaultCode.STORAGE_FAILED)

    @property
    def last_id(self) -> int:
        return self._latest.last_id

    @property
    def damage(self) -> tuple[Fault, ...]:
        return tuple(dict.fromkeys((*self._mirror.faults, *self._losses)))

    @property
    def awaits_repair(self) -> bool:
        return self._is_writable and self._mirror.awaits_repair

    @property
    def _is_writable(self) -> bool:
        return self._lock is not None and not self._why_closed

    def load(self, config: PlayConfig) -> Snapshot | None:
        self._config = config
        try:
            self._open()
        except files.IO_ERRORS as error:
            self._why_closed = files.diagnose(error)
            return None
        return self._resume()

    def standings(self) -> Standings:
        return self._summary.standings

    def save(self, snapshot: Snapshot, endings: Sequence[Ending]) -> Fault | None:
        try:
            if self._why_closed:
                self._open()
                self._park()
            self._hold_lock()
            self._commit(snapshot, endings)
        except Failure as failure:
            return Fault(FaultCode.STORAGE_FAILED, str(failure))
        except files.IO_ERRORS as error:
            fault = files.diagnose(error)
            if fault.word is not FaultCode.STORAGE_FULL or not files.use_reserve(self.directory):
                return fault
            return self.save(snapshot, endings)
        return None

    def maintain(self) -> Fault | None:
        try:
            if self._is_writable:
                self._mirror.update()
                files.refill_reserve(self.directory)
        except files.IO_ERRORS as error:
            return files.diagnose(error)
        return None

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

    def matches(
        self, limit: int, before: int | None = None, unfinished: bool = False
    ) -> list[StoredMatch]:
        index, test = ("by_match", "") if unfinished else ("by_ended_match", "ends_match AND")
        ids = (
            f"SELECT DISTINCT match_id FROM games INDEXED BY {index}"
            f" WHERE {test} match_id <= ? ORDER BY match_id DESC LIMIT ?"
        )
        rounds = self._select(f"WHERE match_id IN ({ids})", (_id_below(before), limit))
        latest = {row.match_id: row for row in sorted(rounds)}
        found = (
            StoredMatch(last.match_id, match, last, _rounds_of(last.match_id, rounds))
            for last in games_in(latest.values())
            if last.match_id and (match := last.finished.match)
        )
        return sorted(found, key=lambda match: match.id, reverse=True)

    def dailies(self, day: date) -> list[StoredGame]:
        return self._games("WHERE daily = ? ORDER BY id", day.isoformat())

    def summary(self) -> Summary:
        if self._why_closed:
            raise ArchiveUnavailable(str(self._why_closed))
        return self._summary

    def _open(self) -> None:
        """Locks the directory, brings it to the present format, and reads its last save."""
        contents.refuse_newer_format(self.directory)
        # What is on a read-only disk can still be read.
        with suppress(*files.IO_ERRORS):
            self._hold_lock()
        latest = contents.read_checkpoint(self.directory) or self._create()
        twins = contents.game_files(self.directory)
        if latest is None or any(twin.number(LAST_ID) > latest.last_id for twin in twins):
            latest = self._recount(latest)
        self._latest, self._summary = latest, read_summary(latest.summary)
        self._why_closed = None

    def _hold_lock(self) -> None:
        if not (self.directory / files.LOCK_NAME).exists():
            self.close()
        self._lock = self._lock or files.lock(self.directory)
        contents.finish_replacing(self.directory)

    def _create(self) -> Checkpoint | None:
        """Makes the files, from format 1's if it is there. Gives None if there are later ones."""
        twins = [twin.path for twin in contents.game_files(self.directory)]
        with format_1.reading(twins[0]) as old:
            if old is None and any(map(Path.exists, twins)):
                return None
            self._hold_lock()
            kept = format_1.keep(twins[0]).name if old else ""
            recount = Recount(old or Contents(), self._on_progress)
            with contents.replacing_files(self.directory, recount):
                pass
        if recount.lost:
            self._losses += (Fault(FaultCode.GAMES_LOST, f"{recount.lost}; {kept}"),)
        if old and old.has_lost_game_in_play:
            self._losses += (Fault(FaultCode.GAME_IN_PLAY_LOST, kept),)
        return recount.checkpoint

    def _recount(self, latest: Checkpoint | None) -> Checkpoint:
        """Rebuilds the summary, if the state files are gone or older than the games."""
        self._on_progress()
        found = contents.read_directory(self.directory)
        if latest and found.last_id == latest.last_id:
            return latest
        if found.has_lost_game_in_play:
            self._losses += (Fault(FaultCode.GAME_IN_PLAY_LOST),)
        deque(recount := Recount(found, self._on_progress), maxlen=0)
        return recount.checkpoint

    def _resume(self) -> Snapshot | None:
        """Reads the snapshot. The games of any that an earlier start could not read are parked."""
        latest = self._latest
        if (snapshot := self._read_snapshot(latest.snapshot)) is None:
            self._latest = latest._replace(snapshot=None)
            return None
        for unread in filter(None, map(self._read_snapshot, latest.parked)):
            snapshot = replace(snapshot, parked=(*games_in_play(unread), *snapshot.parked))
        self._latest = latest._replace(parked=())
        return snapshot

    def _park(self) -> None:
        """Keeps the snapshot that could not be read at the start, as the board has another."""
        if unread := self._latest.snapshot:
            self._latest = self._latest._replace(parked=(*self._latest.parked, unread))

    def _read_snapshot(self, text: str | None) -> Snapshot | None:
        try:
            with codec.checked():
                return codec.read_snapshot(text, self._config) if text else None
        except codec.Malformed:
            self._losses += (Fault(FaultCode.GAME_IN_PLAY_LOST),)
            return None

    def _commit(self, snapshot: Snapshot, endings: Sequence[Ending]) -> None:
        new = old = self._latest
        summary, rows = self._summary, list(old.pending)
        for game_id, ending in enumerate(endings, old.last_id + 1):
            stored = summary.numbered(game_id, ending)
            summary = summary.add(stored)
            rows.append(row_of(stored))
        text = codec.write_snapshot(snapshot, self._config, over=old.snapshot)
        if endings or text != old.snapshot:
            filed_id = self._mirror.filed_id
            new = Checkpoint(
                write_summary(summary) if endings else old.summary,
                old.last_id + len(endings),
                tuple(row for row in rows if row.id > filed_id),
                text,
                old.parked,
                max((row for row in rows if row.id <= filed_id), default=old.last_filed),
                old.sequence + 1,
            )
        for name in state_files.write_both(self.directory, new):
            self._losses += (Fault(FaultCode.STORAGE_DAMAGED, name),)
        self._latest, self._summary = new, summary

    def _games(self, clauses: str, *values: object) -> list[StoredGame]:
        return list(games_in(self._select(clauses, values)))

    def _select(self, clauses: str, values: Sequence[object]) -> list[GameRow]:
        if self._why_closed:
            raise ArchiveUnavailable(str(self._why_closed))
        try:
            return self._mirror.select(clauses, values)
        except files.IO_ERRORS as error:
            raise ArchiveUnavailable(str(files.diagnose(error))) from None
        except Damaged:
            raise ArchiveUnavailable("The stored games are damaged, and await repair.") from None


def _id_below(before: int | None) -> int:
    return _MAX_ID if before is None else max(0, min(before - 1, _MAX_ID))


def _rounds_of(match_id: int, rounds: Sequence[GameRow]) -> tuple[int, ...]:
    return tuple(sorted(row.id for row in rounds if row.match_id == match_id))
