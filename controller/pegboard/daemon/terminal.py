"""Discards what is typed at the terminal that runs the board, as its keyboard may be playing.

Those keys can spell a hidden code, so they must not be echoed, or be left for the shell. Left
unread, they would also fill the terminal's buffer, and Ctrl-C would then go unheard.
"""

import os
import sys
from contextlib import suppress
from select import select

_STDIN, _LOCAL_MODES = 0, 3


class MutedTerminal:
    """A part of the loop. It leaves the terminal alone while the board runs in the background."""

    def __init__(self) -> None:
        self._is_terminal, self._has_muted = os.isatty(_STDIN), False
        self.poll(0)

    def deadline(self) -> None:
        return None

    def poll(self, now_ms: int) -> None:
        # Each poll mutes it again, since the shell turns the echo on after Ctrl-Z.
        if self._is_terminal:
            self._has_muted |= _discard_input(echo=False)

    def close(self) -> None:
        if self._has_muted:
            _discard_input(echo=True)


def _discard_input(echo: bool) -> bool:
    """Empties the terminal's input and sets its echo. Says whether that changed the echo."""
    if sys.platform != "win32":
        import termios

        with suppress(OSError, termios.error):
            if os.tcgetpgrp(_STDIN) == os.getpgrp():
                modes = termios.tcgetattr(_STDIN)
                is_change = bool(modes[_LOCAL_MODES] & termios.ECHO) != echo
                modes[_LOCAL_MODES] ^= termios.ECHO if is_change else 0
                if is_change or select([_STDIN], [], [], 0)[0]:
                    # `tcflush` would also discard a Ctrl-C that is on its way in.
                    termios.tcsetattr(_STDIN, termios.TCSAFLUSH, modes)
                return is_change
    return False
