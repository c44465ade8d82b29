"""Carries out the game's effects. Their answers go back to it as events."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from random import Random, SystemRandom
from typing import NamedTuple

from pegboard.daemon.saver import Saver, Storage
from pegboard.daemon.solver_client import SolverClient, solve
from pegboard.devices.hardware import Hardware
from pegboard.faults import Fault, FaultCode
from pegboard.play.effects import (
    Count,
    DrawCode,
    Effect,
    FindMean,
    FindStep,
    PowerOff,
    Question,
    Save,
    Sound,
    Suggest,
)
from pegboard.play.events import Answer, CodeDrawn, Event
from pegboard.play.sounds import Tone
from pegboard.threads import Inbox, TakesJobs

# The service has 20 s to stop, and the web server may need two of them.
_LAST_SAVE_MS = 17_000


def code_source(seed: int | None) -> Random:
    """What codes are drawn from. Only the simulator gives a seed."""
    return SystemRandom() if seed is None else Random(seed)


class Services(NamedTuple):
    """What the effects need: threads in the daemon, and inline workers on virtual time."""

    inbox: Inbox
    storage: Storage
    disk: TakesJobs
    maintenance: TakesJobs
    solver: TakesJobs
    random: Random
    solve: Callable[[Question], Answer] = solve


class Runner:
    def __init__(
        self,
        services: Services,
        hardware: Hardware,
        answer: Callable[[Event], None],
        play: Callable[[Sequence[Tone]], None],
    ) -> None:
        self._play = play
        self._services, self._hardware, self._answer = services, hardware, answer
        self.saver = Saver(
            services.storage, services.disk, services.maintenance, services.inbox, hardware, answer
        )
        self._solver = SolverClient(services.solver, services.inbox, answer, services.solve)
        self._queued: deque[Effect] = deque()
        self._power_faults: tuple[Fault, ...] = ()

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (*self.saver.faults, *self._solver.faults, *self._power_faults)

    def take(self, effect: Effect) -> None:
        """Queues an effect. A code is drawn at once, as there is no game to show without one."""
        if isinstance(effect, DrawCode):
            self._answer(CodeDrawn(effect.level, effect.level.draw_code(self._services.random)))
        else:
            self._queued.append(effect)

    def start(self) -> None:
        while self._queued:
            match effect := self._queued.popleft():
                case Save():
                    self.saver.save(effect)
                case Count() | Suggest() | FindStep() | FindMean():
                    self._solver.ask(effect)
                case Sound(tones):
                    self._play(tones)
                case PowerOff():
                    # Not on the disk's worker: a stalled card is a good reason to power off.
                    done = self._services.solver.submit(self._hardware.host.power_off)
                    self._services.inbox.post_when_done(done, self._powered_off)

    def poll(self, now_ms: int) -> None:
        self._services.inbox.drain()
        self.saver.poll(now_ms)

    def deadline(self) -> int | None:
        return self.saver.deadline()

    def close(self) -> None:
        """Gives the disk as long as it may to take what is unsaved."""
        inbox, clock = self._services.inbox, self._hardware.clock
        until_ms = clock() + _LAST_SAVE_MS
        self.start()
        self.saver.catch_up()
        while self.saver.is_busy and inbox.wait(max(0, until_ms - clock()) / 1000):
            inbox.drain()
        if not self.saver.is_busy:
            self._services.storage.close()

    def _powered_off(self, done: Future[None]) -> None:
        error = done.exception()
        self._power_faults = (Fault(FaultCode.POWER_OFF_FAILED, str(error)),) if error else ()
