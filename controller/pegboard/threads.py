"""Communication between threads: a worker for slow jobs, an inbox for results, and a feed."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")
Call = Callable[[], object]


class TakesJobs(Protocol):
    """A `Worker`, or the simulator's stand-in for one on virtual time."""

    def submit(self, job: Callable[[], T]) -> Future[T]: ...


class Worker:
    """Runs jobs one at a time, in order, on a thread of its own. A cancelled job is skipped.

    An executor's threads are joined at exit, so a stalled disk would keep the process alive.
    """

    def __init__(self, name: str, most_waiting: int = 0) -> None:
        self._jobs: Queue[tuple[Future[Any], Call]] = Queue(most_waiting)
        self._thread = Thread(target=self._work, name=name, daemon=True)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Queues a job, from one thread only. Raises `queue.Full` if `most_waiting` are waiting."""
        if not self._thread.is_alive():
            self._thread.start()
        future: Future[T] = Future()
        self._jobs.put_nowait((future, job))
        return future

    def _work(self) -> None:
        while True:
            carry_out(*self._jobs.get())


def carry_out(future: Future[T], job: Callable[[], T]) -> None:
    """Runs a job, unless it has been cancelled, and puts its result or its error in the future."""
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)


class Inbox:
    """Holds calls for the board's thread to make. Any thread, or a signal handler, may post one."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Call] = SimpleQueue()
        self._taken: deque[Call] = deque()
        self.on_post: Call = lambda: None

    def post(self, call: Call) -> None:
        self._calls.put(call)
        self.on_post()

    def post_when_done(self, future: Future[T], done: Callable[[Future[T]], object]) -> None:
        future.add_done_callback(lambda _: self.post(lambda: done(future)))

    def wake(self) -> None:
        self.post(lambda: None)

    @property
    def is_empty(self) -> bool:
        return not self._taken and self._calls.empty()

    def wait(self, seconds: float) -> bool:
        """Returns as soon as there is a call to make, and says whether there is."""
        if self.is_empty:
            with suppress(Empty):
                self._taken.append(self._calls.get(timeout=seconds))
        return not self.is_empty

    def drain(self) -> None:
        while not self.is_empty:
            (self._taken.popleft() if self._taken else self._calls.get())()


class Feed(Generic[T]):
    """Holds the latest of some frozen value. The board's thread sets it, and any may read it.

    Listeners run on the board's thread, so they must do no more than wake their own.
    """

    def __init__(self, value: T) -> None:
        self.value = value
        self.listeners: list[Call] = []

    def set(self, value: T) -> None:
        self.value = value
        for listener in tuple(self.listeners):
            listener()
