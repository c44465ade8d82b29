"""The two game files as one: either answers a query, and a damaged one is written anew."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from pegboard import disk
from pegboard.faults import Fault, FaultCode
from pegboard.store import files, game_file
from pegboard.store.contents import game_files, merge, sources_in
from pegboard.store.files import Damaged
from pegboard.store.game_file import GameFile
from pegboard.store.rows import GameRow
from pegboard.store.state_files import Checkpoint


class Mirror:
    """Keeps both game files in step with the latest save. Any thread may call.

    `latest` gives that save, or None while the directory may not be written to. Each file is
    checked in full before its first use, unless there are more games than `checks_up_to`.
    """

    def __init__(
        self, directory: Path, latest: Callable[[], Checkpoint | None], checks_up_to: int
    ) -> None:
        self._directory, self._latest = directory, latest
        self._twins = game_files(directory)
        self._filed = dict.fromkeys(self._twins, -1)
        self._checks_up_to = checks_up_to
        self._damaged: dict[GameFile, Fault] = {}
        self._repairs: tuple[Fault, ...] = ()
        self._lock = Lock()

    @property
    def filed_id(self) -> int:
        """The last game that both files are known to hold, or -1 until that is known."""
        return min(self._filed.values())

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Names each file that was or is damaged, and counts the games that no file had."""
        return (*self._repairs, *self._damaged.values())

    @property
    def awaits_repair(self) -> bool:
        return bool(self._damaged)

    def select(self, clauses: str, values: Sequence[object]) -> list[GameRow]:
        """Asks one file, or else its twin. On a full disk the answer can lack the newest games."""
        with self._lock:
            errors = self._catch_up()
            for twin in sorted(self._sound(), key=lambda twin: -self._filed[twin]):
                with self._trying(twin, errors):
                    return twin.select(clauses, values)
            raise errors[0] if errors else Damaged

    def update(self) -> None:
        """Files the pending games, and replaces any damaged file."""
        with self._lock:
            errors = self._catch_up()
            for twin in self._twins:
                if twin in self._damaged and (latest := self._latest()):
                    self._repair(twin, latest)
            if errors:
                raise errors[0]

    def _catch_up(self) -> list[Exception]:
        """Files the pending games. Gives the disk's errors, so that one file's spares its twin."""
        errors: list[Exception] = []
        for twin in self._sound():
            if (latest := self._latest()) and self._filed[twin] < latest.last_id:
                with self._trying(twin, errors):
                    self._file(twin, latest)
        return errors

    def _file(self, twin: GameFile, latest: Checkpoint) -> None:
        if self._filed[twin] < 0 and latest.last_id <= self._checks_up_to:
            twin.check()
        (last,) = twin.select("ORDER BY id DESC LIMIT 1") or [GameRow(0)]
        expected = {row.id: row for row in latest.newest_games}.get(last.id, last)
        if last != expected or not 0 <= latest.last_id - last.id <= len(latest.pending):
            raise Damaged
        if last.id < latest.last_id:
            twin.append(latest.pending)
        self._filed[twin] = latest.last_id

    def _repair(self, twin: GameFile, latest: Checkpoint) -> None:
        disk.require_room(self._directory, max(disk.size_of(each.path) for each in self._twins))
        sources, lost = sources_in(self._directory, latest), 0

        def rows() -> Iterator[GameRow]:
            nonlocal lost
            for game_id, row in enumerate(merge(sources, latest.last_id), 1):
                lost += row is None
                yield row or GameRow(game_id)

        game_file.build(new := disk.beside(twin.path, ".new"), rows())
        if twin in sources:
            self._repairs += (Fault(FaultCode.STORAGE_DAMAGED, files.set_aside(twin.path)),)
        else:
            self._repairs += (Fault(FaultCode.OTHER_GAMES, files.set_aside(twin.path, "other")),)
        self._repairs += (Fault(FaultCode.GAMES_LOST, str(lost)),) if lost else ()
        disk.rename(new, twin.path)
        disk.sync(self._directory)
        self._filed[twin] = latest.last_id
        del self._damaged[twin]

    def _sound(self) -> list[GameFile]:
        return [twin for twin in self._twins if twin not in self._damaged]

    @contextmanager
    def _trying(self, twin: GameFile, errors: list[Exception]) -> Iterator[None]:
        try:
            yield
        except Damaged:
            self._damaged[twin] = Fault(FaultCode.STORAGE_DAMAGED, twin.path.name)
        except files.IO_ERRORS as error:
            errors.append(error)
