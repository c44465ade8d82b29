"""Puts the game's questions to the solver. A question that has been overtaken is never asked."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import assert_never

from pegboard.faults import Fault, FaultCode
from pegboard.play.effects import Count, FindMean, FindStep, Position, Question, Suggest
from pegboard.play.events import Answer, Counted, MeanFound, StepFound, Suggested
from pegboard.threads import Inbox, TakesJobs

log = logging.getLogger(__name__)


def solve(question: Question) -> Answer:
    """Answers a question, on the solver's thread."""
    # numpy takes a while to load, so it waits until the panel is lit.
    from pegboard import solver
    from pegboard.puzzles.hints import next_step

    match question:
        case Count(Position(level, rows)):
            return Counted(question, solver.count(level, rows))
        case Suggest(Position(level, rows)):
            return Suggested(question, level.check_guess(solver.suggest(level, rows), len(rows)))
        case FindStep(Position(level, rows), shown):
            return StepFound(question, next_step(level, rows, shown))
        case FindMean(level):
            return MeanFound(question, solver.mean_rows(level))
    assert_never(question)


def _no_answer(question: Question) -> Answer:
    match question:
        case Count():
            return Counted(question, None)
        case Suggest():
            return Suggested(question, None)
        case FindStep():
            return StepFound(question, None)
        case FindMean():
            return MeanFound(question, None)
    assert_never(question)


class SolverClient:
    def __init__(
        self,
        worker: TakesJobs,
        inbox: Inbox,
        answer: Callable[[Answer], None],
        solve: Callable[[Question], Answer],
    ) -> None:
        self.faults: tuple[Fault, ...] = ()
        self._worker, self._inbox = worker, inbox
        self._answer = answer
        self._solve = solve
        self._latest: dict[type, Future[Answer]] = {}

    def ask(self, question: Question) -> None:
        if overtaken := self._latest.get(type(question)):
            overtaken.cancel()
        job = self._latest[type(question)] = self._worker.submit(lambda: self._solve(question))
        self._inbox.post_when_done(job, lambda job: self._done(question, job))

    def _done(self, question: Question, job: Future[Answer]) -> None:
        if job.cancelled():
            return
        if error := job.exception():
            log.error("The solver failed", exc_info=error)
            self.faults = (Fault(FaultCode.SOLVER_FAILED, type(error).__name__),)
            self._answer(_no_answer(question))
        else:
            self.faults = ()
            self._answer(job.result())
