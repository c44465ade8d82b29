"""Derives events from two consecutive statuses. Their field names are public API."""

from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum, auto
from itertools import takewhile

from pegboard.view.status import PhaseName, Status

Event = dict[str, object]


class EventType(StrEnum):
    ROW_PLAYED = auto()
    GAME_WON = auto()
    GAME_LOST = auto()
    MATCH_OVER = auto()


def events_between(before: Status, after: Status) -> Iterator[Event]:
    """The events in the order that they happened. One change can hold several."""
    if before.outcome and after.outcome and before.rows == after.rows:
        return
    if before.parked != after.parked and not after.outcome:
        # The rows are those of a game that has come back.
        return
    for index in range(max(_rows_in_common(before, after), after.given_rows), len(after.rows)):
        yield _event(EventType.ROW_PLAYED, after, row=index + 1, **asdict(after.rows[index]))
    if after.outcome:
        ending = EventType.GAME_WON if after.phase is PhaseName.WON else EventType.GAME_LOST
        yield _event(
            ending, after, outcome=after.outcome, rows=len(after.rows), secret=after.secret
        )
        if (match := after.match) and match.over:
            winner = None if match.winner is None else match.players[match.winner].name
            players = [asdict(player) for player in match.players]
            yield _event(EventType.MATCH_OVER, after, winner=winner, players=players)


def _rows_in_common(before: Status, after: Status) -> int:
    pairs = zip(() if before.outcome else before.rows, after.rows, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _event(event_type: EventType, status: Status, **details: object) -> Event:
    return {
        "event_type": event_type,
        "revision": status.revision,
        "mode": status.mode,
        "level": status.level.id,
        "player": status.player,
        "player_name": status.player_name,
        **details,
    }
