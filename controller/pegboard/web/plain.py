"""`/plain`: the live board for a browser that cannot run the status page.

It has no script, is made from the public status alone, and reloads itself every few seconds, inside
the frames of `plain_frame`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode
from xml.etree.ElementTree import Element

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from pegboard.view.legend import legend
from pegboard.view.status import MatchView, Status
from pegboard.web.errors import error_responses
from pegboard.web.markup import document, element, head
from pegboard.web.plain_board import BoardPicture
from pegboard.web.plain_frame import frame_routes, framed
from pegboard.web.source import Source
from pegboard.words import ENGLISH, LANGUAGES, Words, words_for

REFRESH_SECONDS = 2

_NAMES_OF_VALUES = ("levels", "mode", "player", "value")
_INVALID = {422: "`bare` is neither true nor false."}

Lang = Annotated[str, Query(description="A language's code. By default, the browser's.")]
Show = Annotated[str, Query(description="Uncovers one daily game. The page links to it.")]
Bare = Annotated[bool, Query(description="The board alone, without the frames that bring it back.")]


def plain_routes(source: Source) -> APIRouter:
    router = APIRouter(tags=["pages"])
    router.include_router(frame_routes())

    @router.get("/plain", response_class=HTMLResponse, responses=error_responses(_INVALID))
    async def plain_page(
        request: Request, lang: Lang = "", show: Show = "", bare: Bare = False
    ) -> Response:
        """The live board, with no script. It refreshes itself."""
        words = words_for(choose_language(lang, request.headers.get("accept-language", "")))
        title = f"{words.say('nav.live')} · {source.name}"
        page = _page(title, source, words, show) if bare else framed(title, words, show)
        page.headers["Vary"] = "Accept-Language"
        return page

    return router


def choose_language(asked: str, accepted: str) -> str:
    """Returns the language asked for, or else the best in Accept-Language, or English."""
    weights = {asked.lower().partition("-")[0]: 2.0}
    for wish in accepted.lower().replace(" ", "").split(","):
        if parts := re.fullmatch(r"([a-z]+)[^;]*(?:;q=([01](?:\.\d*)?))?", wish):
            weights.setdefault(parts[1], float(parts[2] or 1))
    spoken = (code for code, weight in weights.items() if code in LANGUAGES and weight)
    return max(spoken, key=weights.__getitem__, default=ENGLISH.language)


def _page(title: str, source: Source, words: Words, show: str) -> Response:
    status = source.status.value
    game = _name_of_daily(status)
    is_covered = status.today and show != game
    if is_covered:
        status = replace(status, remaining=None, marked_rows=())
    uncover = f"plain?{urlencode({'lang': words.language, 'show': game})}"
    page_head = head(title, "plain")
    page_head.append(element("base", target="_top"))
    page_head.append(element("meta", http_equiv="refresh", content=REFRESH_SECONDS))
    headline = element("h1", words.translate(status.headline))
    main = element(
        "main",
        element("div.news", _setting(status, words), headline),
        BoardPicture(status, words, is_covered).draw(),
        element(
            "div.details",
            *(element("p.warning", text) for text in _warnings(status, words)),
            element("p", element("a", words.say("daily.show"), href=uncover))
            if is_covered
            else None,
            *(element("p", text) for text in _facts(status, words)),
            *(element("p", text) for text in _at_the_buttons(status, source, words)),
            _score(status.match, words) if status.match else None,
            element("p", element("a", words.say("page.simulator"), href="sim"))
            if source.is_simulator
            else None,
            element("p.languages", *_language_links()),
        ),
    )
    return document(page_head, main, words.language)


def _name_of_daily(status: Status) -> str:
    """Tells each game from the next, so that a television left open covers the next player's."""
    stage = "ended" if status.outcome else "playing"
    parts = (status.date, status.level.id, status.player or "guest", status.history_revision, stage)
    return "-".join(map(str, parts))


def _setting(status: Status, words: Words) -> Element:
    level = words.table["levels"].get(status.level.id, status.level.id)
    parts = [level, words.say(f"mode.{status.mode}"), status.date]
    if status.puzzle:
        parts = [words.say("puzzle.title", number=status.puzzle)]
    line = " · ".join(filter(None, parts))
    if status.player is None or status.match:
        return element("p.setting", line)
    name = status.player_name or words.say(f"player.{status.player}")
    return element("p.setting", _token(status.player.colour), element("b", name), f" · {line}")


def _warnings(status: Status, words: Words) -> Iterator[str]:
    pointed_at = {"story.wrong_rows": status.wrong_rows, "live.look_at": status.marked_rows}
    for key, rows in pointed_at.items():
        if rows:
            yield words.say(key, count=len(rows), rows=", ".join(map(str, rows)))
    if status.notice and status.mode in ("reverse", "puzzle"):
        yield words.say(f"notice.{status.notice}")
    if status.origin == "repeated_daily":
        yield words.say("daily.no_credit")
    if not status.health.ok:
        yield words.say("health.unwell")


def _facts(status: Status, words: Words) -> Iterator[str]:
    level = status.level
    yield from _rewards(status, words)
    for game in status.parked:
        names, mode = ", ".join(map(words.translate, game.labels)), words.say(f"mode.{game.mode}")
        yield words.say("live.parked", names=names, mode=mode)
    if status.number:
        yield words.say("replay.number", number=status.number)
    if status.puzzle:
        colours = ", ".join(map(words.colour, range(1, level.colours + 1)))
        yield f"{words.say('live.in_use')}: {colours}"
        rule = {1: "none", level.pegs: "any"}.get(level.max_repeats, "some")
        yield words.say(f"rules.repeats_{rule}", count=level.max_repeats)
    elif not status.outcome:
        yield f"{words.say('live.rows_left')}: {level.rows - len(status.rows)}"
        if status.remaining is not None:
            count = f"{status.remaining:,}".replace(",", "\N{NO-BREAK SPACE}")
            yield f"{words.say('live.remaining')}: {count}"


def _at_the_buttons(status: Status, source: Source, words: Words) -> Iterator[str]:
    """What the board waits for. A hand-wired one cannot spell out its menu, so this does."""
    if status.asleep:
        yield words.say("live.asleep")
    elif question := status.question:
        answer = words.say("question.yes" if question.yes else "question.no")
        yield f"{words.translate(question.text)} {answer}"
    elif status.menu:
        yield words.say("live.menu")
        if status.menu_pegs:
            yield _menu_line(status, source, words)
    elif status.phase == "marking" and status.draft and not status.notice:
        yield from map(words.translate, source.gestures().giving_keys)


def _menu_line(status: Status, source: Source, words: Words) -> str:
    item, value = words.say(f"menu.{status.menu_item}"), status.menu_value
    if value is None:
        return item
    tables = (source.player_names, *(words.table[name] for name in _NAMES_OF_VALUES))
    name = next((table[value] for table in tables if value in table), value)
    return f"{item}: {name}{'%' if status.menu_item == 'brightness' else ''}"


def _rewards(status: Status, words: Words) -> Iterator[str]:
    """In a match they are the breaker's, who need not be the winner in the headline."""
    match = status.match
    owner = f"{words.translate(match.players[1 - match.codemaker].label)}: " if match else ""
    if status.stars:
        yield f"{owner}{'★' * status.stars} {words.say('count.stars', count=status.stars)}"
    yield from (owner + words.say(f"reward.{record}") for record in status.records)


def _score(match: MatchView, words: Words) -> Element:
    length = "match.round_of_track" if match.rounds == "track" else "match.round_of"
    seats = (
        element(
            "p.seat",
            _token(player.colour.colour) if player.colour else None,
            f"{words.translate(player.label)}: ",
            element("b", str(player.points)),
        )
        for player in match.players
    )
    title = element("h2", words.say(length, number=match.round, rounds=match.rounds))
    return element("div", title, *seats)


def _token(colour: int) -> Element:
    disc = element("circle.peg", cx=50, cy=50, r=46, fill=legend().colours[colour - 1])
    return element("svg.token", disc, viewBox="0 0 100 100", aria_hidden="true")


def _language_links() -> Iterator[Element | str]:
    for code in LANGUAGES:
        yield element("a", words_for(code).say("name"), href=f"plain?lang={code}", lang=code)
        yield " "
