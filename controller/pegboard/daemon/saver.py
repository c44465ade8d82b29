"""Keeps the disk up with the game, however the disk behaves.

One job is under way at a time. Saves that are asked for meanwhile, or that failed, merge into one.
The storage tidies up once no save is waiting.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from pegboard.drivers.hardware import Hardware
from pegboard.faults import Fault, FaultCode
from pegboard.history.games import Ending
from pegboard.play.effects import Save, Snapshot
from pegboard.play.events import Saved
from pegboard.store.storage import Storage
from pegboard.threads import Inbox, TakesJobs

log = logging.getLogger(__name__)

STALLED_MS = 2000
RETRY_MS = 2000


class Saver:
    """Saves the game on the disk's worker.

    `history_revision` is the id of the newest game that is known to be on the disk.
    """

    def __init__(
        self,
        storage: Storage,
        worker: TakesJobs,
        inbox: Inbox,
        hardware: Hardware,
        answer: Callable[[Saved], None],
    ) -> None:
        self.history_revision = storage.last_id
        self._storage = storage
        self._worker, self._inbox = worker, inbox
        self._hardware = hardware
        self._answer = answer
        self._snapshot: Snapshot | None = None
        self._endings: tuple[Ending, ...] = ()
        self._is_tidy = True
        self._under_way = False
        self._fault: Fault | None = None
        self._due_ms: int | None = None

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (self._fault, *self._storage.damage) if self._fault else self._storage.damage

    @property
    def is_busy(self) -> bool:
        return self._under_way

    def save(self, save: Save) -> None:
        self._snapshot = save.snapshot
        self._endings += tuple(Ending(game, self._hardware.wall_clock()) for game in save.finished)
        self.start()

    def start(self) -> None:
        if self._under_way:
            return
        if snapshot := self._snapshot:
            self._snapshot, endings = None, self._endings
            job = partial(self._storage.save, snapshot, endings)
            self._submit(job, partial(self._saved, snapshot, len(endings)))
        elif not self._is_tidy:
            self._submit(self._storage.tidy, self._tidied)

    def deadline(self) -> int | None:
        return self._due_ms

    def poll(self, now_ms: int) -> None:
        if self._due_ms is None or now_ms < self._due_ms:
            return
        if self._under_way:
            self._fault, self._due_ms = Fault(FaultCode.STORAGE_STALLED), None
        else:
            self.start()

    def _submit(
        self, job: Callable[[], Fault | None], then: Callable[[Fault | None], None]
    ) -> None:
        self._under_way, self._due_ms = True, self._hardware.clock() + STALLED_MS
        self._inbox.post_when_done(self._worker.submit(job), lambda done: then(self._end(done)))

    def _end(self, job: Future[Fault | None]) -> Fault | None:
        result = job.exception() or job.result()
        if isinstance(result, BaseException):
            log.error("Saving failed", exc_info=result)
            result = Fault(FaultCode.STORAGE_FAILED, type(result).__name__)
        self._under_way, self._fault = False, result or self._fault
        self._due_ms = self._hardware.clock() + RETRY_MS if result else None
        return result

    def _saved(self, snapshot: Snapshot, endings: int, fault: Fault | None) -> None:
        if fault:
            self._snapshot = self._snapshot or snapshot
            return
        self._endings, self._is_tidy = self._endings[endings:], False
        self.history_revision = self._storage.last_id
        self._answer(Saved(snapshot))
        self.start()

    def _tidied(self, fault: Fault | None) -> None:
        """A fault stands until here, so that health does not flicker while only tidying fails."""
        self._fault, self._is_tidy = fault, not fault
        if self._snapshot:
            self.start()
