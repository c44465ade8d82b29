"""The app: every public route, and none that changes anything."""

from collections.abc import Sequence

from fastapi import APIRouter, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse

from pegboard import __version__
from pegboard.history.summary import LevelTallies
from pegboard.web.docs import docs_routes
from pegboard.web.history import history_routes, read
from pegboard.web.live import health_routes, play_routes
from pegboard.web.middleware import COMMON_ERRORS, CommonMiddleware, explain_too_large
from pegboard.web.pages import FILES, page_routes, shared_routes
from pegboard.web.plain import plain_routes
from pegboard.web.refusals import Unavailable, explain_invalid, refusals
from pegboard.web.slow_jobs import SlowJobs
from pegboard.web.source import Source
from pegboard.web.sse import Audience

SCRAPE_SECONDS = 2


def create_app(source: Source) -> FastAPI:
    app = bare_app(source.max_viewers, source.allowed_hosts)
    audience = audience_of(app)
    app.include_router(play_routes(source, audience))
    app.include_router(history_routes(source))
    app.include_router(health_routes(source))
    app.include_router(_metrics_routes(source, audience))
    app.include_router(page_routes())
    app.include_router(plain_routes(source))
    app.include_router(docs_routes(source.name))
    return app


def bare_app(max_viewers: int, allowed_hosts: Sequence[str] = ()) -> FastAPI:
    """The limits, and what any page needs."""
    app = FastAPI(
        title="Pegboard",
        version=__version__,
        summary="A Mastermind board. Its code never leaves it before the game ends.",
        docs_url=None,
        redoc_url=None,
        responses=refusals(COMMON_ERRORS),
        exception_handlers={RequestValidationError: explain_invalid, 413: explain_too_large},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.audience = Audience(max_viewers)
    app.add_middleware(CommonMiddleware, allowed_hosts)
    app.include_router(shared_routes())
    app.mount("/static", FILES)
    return app


def audience_of(app: FastAPI) -> Audience:
    audience: Audience = app.state.audience
    return audience


def _metrics_routes(source: Source, audience: Audience) -> APIRouter:
    router, disk = APIRouter(tags=["health"]), SlowJobs("disk", SCRAPE_SECONDS)

    async def tallies_if_readable() -> Sequence[LevelTallies]:
        """The other figures matter most just when the disk has failed."""
        try:
            return tuple((await read(disk, source.archive.summary)).everyone.levels.values())
        except Unavailable:
            return ()

    @router.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """The board's figures, in Prometheus's text format."""
        from pegboard.web.metrics import exposition

        text = exposition(source, len(audience.viewers), await tallies_if_readable())
        return Response(text, media_type="text/plain; version=0.0.4; charset=utf-8")

    return router
