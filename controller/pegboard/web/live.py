"""Routes for the game in play and for health."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from pydantic import Field

from pegboard import __version__
from pegboard.view.build import BuildView
from pegboard.view.gestures import Gestures
from pegboard.view.leds import Leds
from pegboard.view.status import LevelView, Status
from pegboard.web.errors import error_responses
from pegboard.web.source import Source
from pegboard.web.sse import Broadcast, EventStream, Subscribers

_EVENT = {"description": "Events named `status`, whose data is a `Status`."}
_UNHEALTHY = {"description": "Each problem, with its fix.", "content": {"text/plain": {}}}


@dataclass(frozen=True, slots=True)
class VitalsView:
    """How the board is running.

    `counters` holds totals since the start: `presses`, `frames`, and a serial link's own.
    """

    name: Annotated[str, Field(description="The setting `board.name`.")]
    version: str
    uptime_seconds: float
    driver: str
    milliamps: Annotated[int, Field(description="The LEDs' estimated draw.")]
    max_milliamps: int
    counters: dict[str, int]
    simulator: Annotated[bool, Field(description="Whether the board can be played at `/sim`.")]


def play_routes(source: Source, subscribers: Subscribers) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["play"])
    broadcast = Broadcast("status", source.status, subscribers)

    @router.get("/status", response_model=Status)
    async def status() -> Response:
        """The game as it stands. The code appears only once the game has ended."""
        return Response(broadcast.encode(source.status.value), media_type="application/json")

    @router.get(
        "/events",
        status_code=200,
        response_class=EventStream,
        responses={200: _EVENT, **error_responses({503: "There are too many viewers."})},
    )
    async def events() -> Response:
        """The whole status on connecting and after each change, as server-sent events."""
        return EventStream(broadcast)

    @router.get("/leds")
    async def leds() -> Leds:
        """The colour of each LED."""
        return source.leds()

    @router.get("/controls")
    async def controls() -> Gestures:
        """What this build's buttons do, as `pegboard controls` prints it."""
        return source.gestures()

    @router.get("/build")
    async def build() -> BuildView:
        """The LEDs' layout, and the modes that this build offers."""
        return source.build

    @router.get("/levels")
    async def levels() -> list[LevelView]:
        """The built-in levels, then the owner's."""
        return [LevelView.of(level) for level in source.levels]

    return router


def health_routes(source: Source) -> APIRouter:
    router = APIRouter(tags=["health"])

    @router.get("/healthz", response_class=PlainTextResponse, responses={503: _UNHEALTHY})
    async def healthz() -> Response:
        """`ok`, or 503 with what is wrong."""
        health = source.status.value.health
        lines = "".join(f"{line}\n" for line in health.problems or ["ok"])
        return PlainTextResponse(lines, 200 if health.ok else 503)

    @router.get("/api/vitals")
    async def vitals() -> VitalsView:
        """How the board is running."""
        now = source.vitals()
        return VitalsView(
            name=source.name,
            version=__version__,
            uptime_seconds=source.uptime_seconds(),
            driver=now.driver,
            milliamps=now.milliamps,
            max_milliamps=now.max_milliamps,
            counters=dict(now.counters),
            simulator=source.is_simulator,
        )

    return router
