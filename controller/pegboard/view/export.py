"""Exports ended games as CSV or JSON, one game at a time, for the command and the download."""

import csv
import io
import json
from datetime import date, datetime
from enum import StrEnum, auto
from typing import Any, Literal, get_args

from pegboard.engine import LEVELS, Row
from pegboard.history.games import StoredGame
from pegboard.play.choices import Player
from pegboard.view.history import fields_of, record_of
from pegboard.view.status import Names

COLUMNS = (
    "id",
    "ended_at",
    "player",
    "name",
    "level",
    "mode",
    "origin",
    "outcome",
    "secret",
    "rows",
    "given_rows",
    "aided",
    "stars",
    "playing_ms",
    "date",
    "puzzle",
    "match",
    "codemaker",
    "codemaker_name",
    "guesses",
    "local_time",
)

# Spreadsheets expect a semicolon where the decimal mark is a comma. No cell holds a fraction.
Separator = Literal[",", ";"]
SEPARATORS: tuple[str, ...] = get_args(Separator)

# Without it, Excel takes UTF-8 for the system's own encoding.
_BYTE_ORDER_MARK = "\ufeff"


class ExportFormat(StrEnum):
    CSV = auto()
    JSON = auto()


class CsvExport:
    """A heading, and a line for each game."""

    media_type = "text/csv; charset=utf-8"
    closing = ""

    def __init__(self, names: Names, separator: str) -> None:
        self._names, self._separator = names, separator
        self.opening = f"{_BYTE_ORDER_MARK}{separator.join(COLUMNS)}\r\n"

    def piece(self, stored: StoredGame) -> str:
        record = record_of(stored)
        cells = fields_of(record) | {
            "ended_at": _as_json(record.ended_at),
            "name": self._name_of(record.player),
            "level": record.level if record.level in LEVELS else _as_text(record.level),
            "secret": _as_text(record.secret),
            "rows": len(record.rows),
            "aided": int(record.aided),
            "codemaker_name": self._name_of(record.codemaker),
            "guesses": " ".join(map(_move, stored.finished.game.rows)),
            "local_time": f"{record.ended_at.astimezone():%Y-%m-%d %H:%M:%S}",
        }
        line = io.StringIO()
        csv.writer(
            line,
            delimiter=self._separator,
            # A spreadsheet may split at commas as well as semicolons, and `guesses` has commas.
            quoting=csv.QUOTE_MINIMAL if self._separator == "," else csv.QUOTE_NONNUMERIC,
        ).writerow(cells[column] for column in COLUMNS)
        return line.getvalue()

    def _name_of(self, player: Player | None) -> str | None:
        return _as_text(self._names.get(player)) if player else None


class JsonExport:
    """One object, with `games` in it, each on a line of its own."""

    media_type = "application/json"
    opening = '{"games": ['
    closing = "\n]}\n"

    def __init__(self, names: Names) -> None:
        self._names = names
        self._separator = ""

    def piece(self, stored: StoredGame) -> str:
        record = record_of(stored)
        names = {
            key: self._names.get(player) if player else None
            for key, player in (("name", record.player), ("codemaker_name", record.codemaker))
        }
        separator, self._separator = self._separator, ","
        return f"{separator}\n{json.dumps(fields_of(record) | names, default=_as_json)}"


def start_export(kind: ExportFormat, names: Names, separator: str = ",") -> CsvExport | JsonExport:
    """Returns a writer: output its `opening`, a `piece` for each game, and its `closing`.

    `separator` is one of `SEPARATORS`. JSON ignores it.
    """
    return CsvExport(names, separator) if kind is ExportFormat.CSV else JsonExport(names)


def _as_text(text: str | None) -> str | None:
    """Wraps text in a formula, since a spreadsheet converts even a quoted cell to a number."""
    return None if text is None else '="{}"'.format(text.replace('"', '""'))


def _move(row: Row) -> str:
    """Formats a row as `pegboard hint` takes it, with a star if it was hinted."""
    return f"{row.guess}={row.holes or f'{row.black},{row.white}'}{'*' * row.hinted}"


def _as_json(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, date):
        return value.isoformat()
    return fields_of(value)
