"""Keeps the disk up with the game, however the disk behaves.

One save is under way at a time. Saves that are asked for meanwhile, or that failed, merge into one.
Maintenance follows each save on another worker, so that no row's keys wait for a check or a repair.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Protocol

from pegboard.devices.base import Clock, earliest
from pegboard.devices.hardware import Hardware
from pegboard.faults import Fault, FaultCode
from pegboard.history.games import Ending
from pegboard.play.choices import PlayConfig
from pegboard.play.effects import Save, Snapshot
from pegboard.play.events import SaveSettled
from pegboard.play.standings import Standings
from pegboard.threads import Inbox, TakesJobs

log = logging.getLogger(__name__)

STALLED_MS = 2000
RETRY_MS = 2000
# Maintenance can copy a whole file, so each failure doubles the wait, up to this.
LONGEST_BACK_OFF_MS = 300_000


class Storage(Protocol):
    """What the board needs of its data directory."""

    def load(self, config: PlayConfig) -> Snapshot | None:
        """Gives the stored game, if any. Raises `PegboardError` if going on would do harm."""

    def standings(self) -> Standings:
        """Gives those of all the stored games. It is asked after `load`."""

    def save(self, snapshot: Snapshot, endings: Sequence[Ending]) -> Fault | None:
        """Stores all of it durably, or says why not. Then the same endings must be sent again."""

    def maintain(self) -> Fault | None:
        """Files the saved games and repairs any damage, or says why not."""

    @property
    def last_id(self) -> int:
        """The id of the newest stored game, or 0."""

    @property
    def damage(self) -> tuple[Fault, ...]:
        """The damage found since the start, and what it cost."""

    @property
    def awaits_repair(self) -> bool: ...

    def close(self) -> None: ...


class Saver:
    """Saves the game. `history_revision` is the id of the newest game that is on the disk."""

    def __init__(
        self,
        storage: Storage,
        disk: TakesJobs,
        maintenance: TakesJobs,
        inbox: Inbox,
        hardware: Hardware,
        answer: Callable[[SaveSettled], None],
    ) -> None:
        self.history_revision = storage.last_id
        self._storage, self._disk, self._inbox = storage, disk, inbox
        self._hardware, self._answer = hardware, answer
        self._maintenance = _Maintenance(storage, maintenance, inbox, hardware.clock)
        self._wanted: Snapshot | None = None
        self._on_disk: Snapshot | None = None
        self._endings: tuple[Ending, ...] = ()
        self._is_saving = False
        self._fault: Fault | None = None
        # When the save under way counts as stalled, or when to try again.
        self._due_ms: int | None = None

    @property
    def trouble(self) -> Fault | None:
        return self._fault or self._maintenance.fault

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (self.trouble, *self._storage.damage) if self.trouble else self._storage.damage

    @property
    def last_id(self) -> int:
        """The id that the newest ended game has, or will have once it is saved."""
        return self.history_revision + len(self._endings)

    @property
    def is_busy(self) -> bool:
        return self._is_saving or self._maintenance.is_running

    @property
    def why_unsaved(self) -> Fault | None:
        if self._wanted == self._on_disk and not self._endings:
            return None
        return self._fault or Fault(FaultCode.STORAGE_STALLED)

    def resume(self, stored: Snapshot) -> None:
        """Saves what was loaded, to learn at once whether the disk would take a row."""
        self._wanted = self._on_disk = stored
        self._start()

    def save(self, save: Save) -> None:
        self._wanted = save.snapshot
        self._endings += tuple(Ending(game, self._hardware.wall_clock()) for game in save.finished)
        if self._is_saving and self._due_ms is None:
            self._inbox.post(partial(self._answer, SaveSettled(save.snapshot)))
        self._start()

    def catch_up(self) -> None:
        """Starts to save whatever is unsaved, without waiting for the time of the next try."""
        if self.why_unsaved:
            self._start()

    def deadline(self) -> int | None:
        return earliest(self._due_ms, self._maintenance.deadline())

    def poll(self, now_ms: int) -> None:
        if self._due_ms is not None and now_ms >= self._due_ms:
            if self._is_saving and self._wanted:
                self._fault, self._due_ms = Fault(FaultCode.STORAGE_STALLED), None
                self._answer(SaveSettled(self._wanted))
            self._start()
        self._maintenance.poll(now_ms)

    def _start(self) -> None:
        if self._is_saving or self._wanted is None:
            return
        self._is_saving, self._due_ms = True, self._hardware.clock() + STALLED_MS
        job = self._disk.submit(partial(self._storage.save, self._wanted, self._endings))
        self._inbox.post_when_done(job, partial(self._end, self._wanted, len(self._endings)))

    def _end(self, snapshot: Snapshot, endings: int, job: Future[Fault | None]) -> None:
        self._is_saving, self._fault, now_ms = False, _fault_of(job), self._hardware.clock()
        self._due_ms = now_ms + RETRY_MS if self._fault else None
        if not self._fault:
            self._on_disk, self._endings = snapshot, self._endings[endings:]
            self.history_revision = self._storage.last_id
        self._maintenance.ask(now_ms, is_urgent=endings > 0 and not self._fault)
        self._answer(SaveSettled(snapshot))
        if self._wanted is not snapshot:
            self._start()


class _Maintenance:
    """Runs the storage's maintenance when asked, or when a reader has found damage."""

    def __init__(self, storage: Storage, worker: TakesJobs, inbox: Inbox, clock: Clock) -> None:
        self.fault: Fault | None = None
        self.is_running = False
        self._storage, self._worker, self._inbox, self._clock = storage, worker, inbox, clock
        self._due_ms: int | None = None
        self._back_off_ms = RETRY_MS

    def ask(self, now_ms: int, is_urgent: bool) -> None:
        """Runs it as soon as can be. After a failure, only an ended game cuts the wait short."""
        if is_urgent or not self.fault:
            self._due_ms = now_ms
            self.poll(now_ms)

    def deadline(self) -> int | None:
        return None if self.is_running else self._due_ms

    def poll(self, now_ms: int) -> None:
        is_due = self._storage.awaits_repair if self._due_ms is None else now_ms >= self._due_ms
        if is_due and not self.is_running:
            self.is_running, self._due_ms = True, None
            self._inbox.post_when_done(self._worker.submit(self._storage.maintain), self._end)

    def _end(self, job: Future[Fault | None]) -> None:
        self.is_running, self.fault = False, _fault_of(job)
        if self.fault and self._due_ms is None:
            self._due_ms = self._clock() + self._back_off_ms
        self._back_off_ms = (
            min(2 * self._back_off_ms, LONGEST_BACK_OFF_MS) if self.fault else RETRY_MS
        )
        self.poll(self._clock())


def _fault_of(job: Future[Fault | None]) -> Fault | None:
    if error := job.exception():
        log.error("Saving failed", exc_info=error)
        return Fault(FaultCode.STORAGE_FAILED, type(error).__name__)
    return job.result()
