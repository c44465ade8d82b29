"""Runs one command, and turns whatever goes wrong into a line of plain text and an exit status."""

import _thread
import io
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from pegboard.errors import InputError, PegboardError, printable

MAX_ARGUMENTS = 200
MAX_ARGUMENT_LENGTH = 4096

_LONGEST_COMPLAINT = 300


def invoke(argv: list[str] | None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with _interruptible():
            status = _run(sys.argv[1:] if argv is None else argv)
            sys.stdout.flush()
            return status
    except PegboardError as error:
        return _complain(str(error), error.exit_status)
    except OSError as error:
        # If standard output is at fault, Python would complain again as it exits.
        sys.stdout = io.StringIO()
        return 1 if isinstance(error, BrokenPipeError) else _complain(f"pegboard: {error}", 1)


def _run(arguments: list[str]) -> int:
    _check_size(arguments)

    import typer

    from pegboard.cli.app import app
    from pegboard.cli.log import start_log

    start_log()
    try:
        return int(app(arguments or ["--help"], prog_name="pegboard", standalone_mode=False) or 0)
    except typer.TyperException as error:
        raise InputError(_usage_complaint(error)) from None
    except typer.Abort:
        raise KeyboardInterrupt from None


@contextmanager
def _interruptible() -> Iterator[None]:
    """Makes sure that Ctrl-C ends in a `KeyboardInterrupt`.

    A library that is loading can turn it into another error, and Python prints and drops one that
    falls in a finaliser, of which every import has some.
    """
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    was_interrupted, usual_hook = False, sys.unraisablehook

    def interrupt(*_: object) -> NoReturn:
        nonlocal was_interrupted
        was_interrupted = True
        raise KeyboardInterrupt

    def interrupt_again(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            # From this thread, it would fall inside this hook and be dropped again.
            _thread.start_new_thread(_thread.interrupt_main, ())
        else:
            usual_hook(dropped)

    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = interrupt_again
    try:
        yield
    except Exception as error:
        if was_interrupted and not isinstance(error, PegboardError):
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = usual_hook
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _check_size(arguments: list[str]) -> None:
    if len(arguments) > MAX_ARGUMENTS:
        raise InputError(f"pegboard: too many arguments, as the limit is {MAX_ARGUMENTS}.")
    for number, argument in enumerate(arguments, 1):
        if len(argument) > MAX_ARGUMENT_LENGTH:
            raise InputError(
                f"pegboard: argument {number} is too long, "
                f"as the limit is {MAX_ARGUMENT_LENGTH:,} characters."
            )


def _usage_complaint(error: Exception) -> str:
    context = getattr(error, "ctx", None)
    text = error.format_message() if hasattr(error, "format_message") else str(error)
    sentence = re.sub(r"(?<![.?])$", ".", " ".join(text.split()))
    if len(sentence) > _LONGEST_COMPLAINT:
        half = _LONGEST_COMPLAINT // 2
        sentence = f"{sentence[:half]}...{sentence[-half:]}"
    return f"{sentence} See {context.command_path if context else 'pegboard'} --help."


def _complain(text: str, exit_status: int) -> int:
    print(*map(printable, text.split("\n")), sep="\n", file=sys.stderr)
    return exit_status
