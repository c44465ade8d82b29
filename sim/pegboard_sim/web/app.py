"""The board's public routes, with the simulator's added."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, BeforeValidator, Field, StrictInt

from pegboard.engine import MAX_COLOURS, MAX_PEGS, IllegalMove
from pegboard.errors import InputError
from pegboard.play.choices import MenuItem, Mode
from pegboard.play.controls import Control
from pegboard.play.events import NewGame
from pegboard.view.gestures import gestures_of
from pegboard.web.app import create_app, create_base_app, subscribers_of
from pegboard.web.errors import error_responses
from pegboard.web.pages import PageFiles, drop_slash
from pegboard.web.source import Source
from pegboard.web.sse import EventStream, Subscribers
from pegboard.words import plain_word
from pegboard_sim.game_request import read_request
from pegboard_sim.remote_control import RemoteControl
from pegboard_sim.web.guard import is_local, loopback_only, own_page_only
from pegboard_sim.web.sequencer import Sequencer
from pegboard_sim.web.views import BoardViewBroadcast, Build

MAX_CLICKS = 24
MAX_PAUSE_MS = 1000

_FILES = PageFiles(Path(__file__).with_name("static"))
_FORBIDDEN = {403: "The request is from another site's page, or from another machine."}
_INVALID = {
    400: "The body cannot be read.",
    422: "The body is wrong, or asks for something that this build lacks.",
}
_FULL = {503: "There are too many viewers."}
_OUT_OF_TURN = {503: "The edge that this one follows has not come."}
_NORMALISED = BeforeValidator(lambda word: plain_word(word) if isinstance(word, str) else word)


class _Body(BaseModel, extra="forbid", frozen=True):
    """A request body. Unknown fields are refused."""


class Input(_Body, frozen=True):
    """A press or release. It waits for the `id` that it `follows`, and `after_ms` since the last.

    A press with `will_confirm` becomes a hold only by the action `held`.
    """

    action: Annotated[Literal["down", "held", "up"], _NORMALISED]
    control: Annotated[Control, _NORMALISED]
    id: str | None = None
    follows: str | None = None
    after_ms: Annotated[int, Field(ge=0, le=MAX_PAUSE_MS)] = 0
    will_confirm: bool = False


class Turn(_Body, frozen=True):
    """A turn of the encoder. Negative clicks are anticlockwise."""

    clicks: Annotated[int, Field(ge=-MAX_CLICKS, le=MAX_CLICKS)]


class Copy(_Body, frozen=True):
    """A played row, or with `hole` one of its pegs. Both count from 1."""

    row: Annotated[StrictInt, Field(ge=1)]
    hole: Annotated[StrictInt, Field(ge=1, le=MAX_PEGS)] | None = None


class Place(_Body, frozen=True):
    """A hole of the row being typed, and perhaps a colour for it. Both count from 1."""

    hole: Annotated[StrictInt, Field(ge=1, le=MAX_PEGS)]
    colour: Annotated[StrictInt, Field(ge=1, le=MAX_COLOURS)] | None = None


class InMenu(_Body, frozen=True):
    """An item of the open menu. With none, the menu is opened or left."""

    item: MenuItem | None = None


class Pick(_Body, frozen=True):
    """A game, as the flags of `pegboard sim` name one. What is left out stays as it was."""

    level: str | None = None
    mode: Mode | None = None
    secret: str | None = None
    player: str | None = None
    puzzle: StrictInt | None = None
    number: StrictInt | None = None
    opponent: str | None = None


def sim_app(remote: RemoteControl, source: Source | None) -> FastAPI:
    """Without a source, as in the self-test, only the simulator's page is served."""
    web = remote.settings.web
    gestures = gestures_of(remote.views.as_built(remote.settings.buttons.keypad))
    source = source and replace(source, is_simulator=True, gestures=lambda: gestures)
    app = create_app(source) if source else create_base_app(web.max_viewers, web.host_names)
    build = Build.of(remote.settings, has_game=source is not None)
    for router in (
        _page_routes(),
        _view_routes(remote, build, subscribers_of(app)),
        _input_routes(remote),
    ):
        app.include_router(router, prefix="/sim", tags=["simulator"])
    app.mount("/sim/static", _FILES)
    app.add_route("/sim/", drop_slash, include_in_schema=False)
    return app


def _page_routes() -> APIRouter:
    router = APIRouter()

    @router.get("", response_class=HTMLResponse)
    async def sim_page(request: Request) -> Response:
        """The board, to play in a browser."""
        page = await _FILES.get_response("sim.html", request.scope)
        # Prevents clickjacking from another site's frame.
        page.headers["X-Frame-Options"] = "DENY"
        return page

    return router


def _view_routes(remote: RemoteControl, build: Build, subscribers: Subscribers) -> APIRouter:
    router = APIRouter()
    full = BoardViewBroadcast(remote, remote.views.full, subscribers)
    public = BoardViewBroadcast(remote, remote.views.public, subscribers)

    @router.get("/build")
    async def sim_build(request: Request) -> Build:
        """The panel's size, the buttons, and the levels that they can play."""
        return replace(build, from_afar=bool(build.levels) and not is_local(request))

    @router.get(
        "/events",
        status_code=200,
        response_class=EventStream,
        dependencies=[Depends(loopback_only), Depends(own_page_only)],
        responses=error_responses(_FORBIDDEN | _FULL),
    )
    async def sim_events() -> Response:
        """Events named `sight`: all that a person at the board sees, a hidden code's typing too."""
        await asyncio.wrap_future(remote.refresh_views())
        return EventStream(full)

    @router.get(
        "/public", status_code=200, response_class=EventStream, responses=error_responses(_FULL)
    )
    async def sim_public() -> Response:
        """The same events for any machine. They stand still while a code or a number is typed."""
        await asyncio.wrap_future(remote.refresh_views())
        return EventStream(public)

    return router


def _input_routes(remote: RemoteControl) -> APIRouter:
    router = APIRouter(
        dependencies=[Depends(own_page_only)], responses=error_responses(_FORBIDDEN | _INVALID)
    )
    sequencer = Sequencer()

    @router.post("/input", status_code=204, responses=error_responses(_OUT_OF_TURN))
    async def sim_input(edge: Input) -> None:
        """Presses or releases a button, and answers once its pin has settled."""
        async with sequencer.turn(edge.id, edge.follows):
            if edge.action == "held":
                await _settled(remote.confirm_hold(edge.control))
            else:
                is_down = edge.action == "down"
                await _settled(remote.move(edge.control, is_down, edge.after_ms, edge.will_confirm))

    @router.post("/backspace", status_code=204)
    async def sim_backspace() -> None:
        """Presses the buttons that take out the peg just selected or last typed."""
        await _settled(remote.take_back())

    @router.post("/copy", status_code=204)
    async def sim_copy(copy: Copy) -> None:
        """Presses the buttons that copy a played row, or one peg into the selected hole."""
        await _settled(remote.copy(copy.row - 1, None if copy.hole is None else copy.hole - 1))

    @router.post("/place", status_code=204)
    async def sim_place(place: Place) -> None:
        """Presses the buttons that select a hole, and that put a colour in it."""
        await _settled(remote.place(place.hole - 1, place.colour))

    @router.post("/menu", status_code=204)
    async def sim_menu(asked: InMenu) -> None:
        """Presses the buttons that open or leave the menu, or that step it to an item."""
        await _settled(remote.go_to_item(asked.item) if asked.item else remote.toggle_menu())

    @router.post("/turn", status_code=204)
    async def sim_turn(turn: Turn) -> None:
        """Turns the encoder."""
        await _settled(remote.turn(turn.clicks))

    @router.post("/game", status_code=204)
    async def sim_game(pick: Pick) -> None:
        """Starts a new game, as the flags of `pegboard sim` do."""
        with _input_errors_as_422():
            asked = read_request(remote.settings, **dict(pick))
        await _settled(remote.start(asked or NewGame()))

    return router


async def _settled(action: Future[None]) -> None:
    with _input_errors_as_422():
        await asyncio.wrap_future(action)


@contextmanager
def _input_errors_as_422() -> Iterator[None]:
    try:
        yield
    except (InputError, IllegalMove) as error:
        raise HTTPException(422, str(error)) from None
