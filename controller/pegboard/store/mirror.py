"""The two game files as one: every answer is asked of both, and either can restore the other."""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from pegboard.faults import Fault, FaultCode
from pegboard.store import files, game_file
from pegboard.store.files import Damaged
from pegboard.store.game_file import Entry, GameFile
from pegboard.store.state_files import Saved

_BATCH = 500


class Mirror:
    """Keeps the two game files alike.

    Any thread may call. `saved` gives the latest save, which says what the files should hold.
    `damage` names each file that had to be replaced, and counts the games that neither had.
    """

    def __init__(
        self, directory: Path, saved: Callable[[], Saved], may_write: Callable[[], bool]
    ) -> None:
        self.damage: tuple[Fault, ...] = ()
        self._directory, self._saved, self._may_write = directory, saved, may_write
        self._copies = [GameFile(directory / name, may_write=True) for name in files.GAME_NAMES]
        self._filed = dict.fromkeys(self._copies, 0)
        self._damaged: set[GameFile] = set()
        self._lock = Lock()

    @property
    def filed_id(self) -> int:
        """The last game that both files are known to hold."""
        return min(self._filed.values())

    def select(self, clauses: str, values: Sequence[object]) -> list[Entry]:
        """Gives what both files say. If they differ, each is checked in full, and a sound one wins.

        On a disk that refuses writes, the answer can lack games that are still pending.
        """
        with self._lock:
            self._try_updating()
            answers = self._ask(clauses, values)
            if len(answers) > 1 and answers[0] != answers[1]:
                self._check()
            if self._damaged:
                self._try_updating()
                answers = self._ask(clauses, values)
            if not answers:
                raise Damaged
            return answers[0]

    def update(self) -> None:
        """Files the pending games, and replaces any file that is known to be damaged."""
        is_whole = not self._damaged and all(copy.is_present for copy in self._copies)
        # Most saves have nothing to do here, and must not wait for a reader.
        if not is_whole or self._saved().last_id > self.filed_id:
            with self._lock:
                self._update()

    def inspect(self) -> None:
        """Compares the files, which are alike byte for byte until something happens to one."""
        with self._lock:
            self._update()
            first, second = self._copies
            if not files.are_alike(first.path, second.path):
                self._check()
                if self._damaged:
                    self._update()
                else:
                    # They differ only in bytes that mean nothing.
                    self._restore(second, lambda new: files.copy(first.path, new))

    def _ask(self, clauses: str, values: Sequence[object]) -> list[list[Entry]]:
        answers, trouble = [], None
        newest = max((self._filed[copy] for copy in self._trusted()), default=0)
        for copy in self._trusted():
            try:
                with self._noting_damage(copy):
                    if self._filed[copy] == newest:
                        answers.append(copy.select(clauses, values))
            except files.IO_ERRORS as error:
                trouble = error
        if trouble and not answers:
            raise trouble
        return answers

    def _try_updating(self) -> None:
        # The next save meets the same trouble, and reports it.
        with suppress(*files.IO_ERRORS):
            self._update()

    def _update(self) -> None:
        if not self._may_write():
            raise OSError(errno.EROFS, "the directory is not held")
        saved, trouble = self._saved(), None
        self._damaged.update(copy for copy in self._copies if not copy.is_present)
        for copy in self._trusted():
            try:
                with self._noting_damage(copy):
                    if self._filed[copy] < saved.last_id:
                        copy.extend(saved.filed_id, saved.pending)
                        self._filed[copy] = saved.last_id
            except files.IO_ERRORS as error:
                trouble = error
        if trouble:
            raise trouble
        if self._damaged:
            self._repair(saved)

    def _repair(self, saved: Saved) -> None:
        self._check()
        if not self._trusted():
            self._restore(self._copies[0], lambda new: self._rebuild(new, saved))
        source = self._trusted()[0].path
        for copy in list(self._damaged):
            self._restore(copy, lambda new: files.copy(source, new))
        self._filed = dict.fromkeys(self._copies, saved.last_id)

    def _rebuild(self, path: Path, saved: Saved) -> None:
        lost = 0

        def counted() -> Iterator[Entry]:
            nonlocal lost
            for game_id, entry in enumerate(surviving(self._copies, saved), 1):
                lost += entry is None
                yield entry or Entry(game_id)

        game_file.build(path, counted())
        if lost:
            self.damage = (*self.damage, Fault(FaultCode.GAMES_LOST, str(lost)))

    def _restore(self, copy: GameFile, make: Callable[[Path], None]) -> None:
        new = files.beside(copy.path, ".new")
        make(new)
        if copy in self._damaged:
            self.damage = (*self.damage, files.set_aside(copy.path))
        files.replace_database(new, copy.path)
        files.sync_directory(self._directory)
        self._damaged.discard(copy)

    def _check(self) -> None:
        for copy in self._trusted():
            with self._noting_damage(copy):
                copy.check(max(self._filed[copy], self._saved().filed_id))

    def _trusted(self) -> list[GameFile]:
        return [copy for copy in self._copies if copy not in self._damaged]

    @contextmanager
    def _noting_damage(self, copy: GameFile) -> Iterator[None]:
        try:
            yield
        except Damaged:
            self._damaged.add(copy)


def copies_in(directory: Path, may_write: bool = False) -> list[GameFile]:
    return [GameFile(files.locate(directory, name), may_write) for name in files.GAME_NAMES]


def surviving(copies: Sequence[GameFile], saved: Saved) -> Iterator[Entry | None]:
    """Every game in order, from whichever file has it sound; None for one that neither has."""
    for start in range(1, saved.filed_id + 1, _BATCH):
        ids = range(start, min(start + _BATCH, saved.filed_id + 1))
        found = _salvage(copies, ids)
        for game_id in ids:
            yield found.get(game_id) or _salvage(copies, range(game_id, game_id + 1)).get(game_id)
    yield from saved.pending


def last_id_in(copies: Sequence[GameFile]) -> int:
    """The last game in any file that can say."""
    last_id = 0
    for copy in copies:
        with suppress(Damaged):
            last_id = max(last_id, copy.last_id())
    return last_id


def _salvage(copies: Sequence[GameFile], ids: range) -> dict[int, Entry]:
    """A game is not given up for lost while a file that may have it cannot be read."""
    found: dict[int, Entry] = {}
    trouble = None
    for copy in copies:
        try:
            found |= copy.salvage(ids)
        except files.IO_ERRORS as error:
            trouble = error
        if len(found) == len(ids):
            return found
    if trouble:
        raise trouble
    return found
