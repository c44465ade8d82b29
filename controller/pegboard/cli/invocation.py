"""Runs one command, and turns whatever goes wrong into a line of plain text and an exit status."""

import gc
import io
import logging
import os
import sys
from textwrap import shorten

from pegboard.errors import InputError, PegboardError, printable

_MAX_USAGE_ERROR_LENGTH = 300


def invoke(argv: list[str] | None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    handler = logging.StreamHandler()
    handler.setFormatter(_PrintableFormatter("%(levelname)s: %(message)s"))
    logging.basicConfig(handlers=[handler])
    # pydantic would search every installed package for plugins, and show them the settings.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    arguments = sys.argv[1:] if argv is None else argv
    if arguments[:1] in (["run"], ["sim"]):
        # Collecting garbage would take a fifth of the start. They enable it once the panel is lit.
        gc.disable()
    try:
        status = _run(arguments)
        sys.stdout.flush()
        return status
    except PegboardError as error:
        return _fail(str(error), error.exit_status)
    except OSError as error:
        # If standard output is at fault, Python would complain again as it exits.
        sys.stdout = io.StringIO()
        return 1 if isinstance(error, BrokenPipeError) else _fail(f"pegboard: {error}", 1)
    finally:
        gc.enable()


def _run(arguments: list[str]) -> int:
    import typer

    from pegboard.cli.app import app_for

    arguments = arguments or ["--help"]
    app = app_for(arguments)
    try:
        return int(app(arguments, prog_name="pegboard", standalone_mode=False) or 0)
    except typer.TyperException as error:
        raise InputError(_usage_error(error)) from None
    except typer.Abort:
        raise KeyboardInterrupt from None


def _usage_error(error: Exception) -> str:
    context = getattr(error, "ctx", None)
    text = error.format_message() if hasattr(error, "format_message") else str(error)
    sentence = shorten(text.replace(": Value error, ", ": "), _MAX_USAGE_ERROR_LENGTH)
    stop = "" if sentence.endswith((".", "?")) else "."
    return f"{sentence}{stop} See {context.command_path if context else 'pegboard'} --help."


def _fail(message: str, exit_status: int) -> int:
    print(_printable_lines(message), file=sys.stderr)
    return exit_status


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


class _PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _printable_lines(super().format(record))
