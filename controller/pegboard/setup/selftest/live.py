"""The self-test on the real clock, with answers typed at the terminal."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from threading import Thread

from pegboard.config import Settings
from pegboard.daemon.loop import Loop, Part
from pegboard.devices.hardware import Hardware
from pegboard.errors import Failure
from pegboard.setup.selftest.bench import Bench
from pegboard.setup.selftest.dialogue import Findings
from pegboard.setup.selftest.session import Session

_WELCOME = (
    "First the buttons, then the LEDs. Answer a question by typing its number and Enter, or by "
    "pressing the slot button of that number, if there is one. Ctrl-C stops the test."
)
_MAX_LINE_BYTES = 4096


def run_live(
    settings: Settings,
    hardware: Hardware,
    loop: Loop,
    say: Callable[[str], None],
    before: tuple[Part, ...] = (),
    after: tuple[Part, ...] = (),
) -> Findings | None:
    """Runs the self-test, and turns the LEDs off after it. Gives None if a signal stopped it."""
    with closing(Bench(settings, hardware, loop.inbox.wake)) as bench:
        say(_WELCOME)
        session = Session(bench, say)
        Thread(target=_pass_lines, args=(session, loop), name="keyboard", daemon=True).start()
        turn = _SessionPart(session, loop)
        loop.run(*before, turn, *after, files=lambda: bench.drivers.files)
    if turn.error:
        raise turn.error
    if session.error:
        raise Failure(session.error)
    return session.findings


class _SessionPart:
    """Runs the session in the loop, and stops the loop on an error, which it would ignore."""

    def __init__(self, session: Session, loop: Loop) -> None:
        self.error: Exception | None = None
        self._session, self._loop = session, loop

    def deadline(self) -> int | None:
        return self._session.deadline()

    def poll(self, now_ms: int) -> None:
        try:
            self._loop.inbox.drain()
            self._session.poll(now_ms)
        except Exception as error:
            self.error = error
        if self.error or self._session.is_over:
            self._loop.stop()


def _pass_lines(session: Session, loop: Loop) -> None:
    # Unbuffered, since Python aborts at exit if a thread is waiting inside a buffered reader.
    with (
        suppress(OSError, AttributeError),
        open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys,
    ):
        while line := keys.readline(_MAX_LINE_BYTES):
            loop.inbox.post(partial(session.type, line.decode(errors="replace")))
    loop.inbox.post(partial(session.type, None))
