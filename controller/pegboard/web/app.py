"""Builds the FastAPI app. Every route is read-only."""

from collections.abc import Sequence

from fastapi import APIRouter, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse

from pegboard import __version__
from pegboard.history.summary import LevelTallies
from pegboard.view.legend import legend
from pegboard.web.docs import docs_routes
from pegboard.web.errors import ServiceUnavailable, error_responses, handle_validation_error
from pegboard.web.history import history_routes, read
from pegboard.web.job_queue import JobQueue
from pegboard.web.live import health_routes, play_routes
from pegboard.web.middleware import COMMON_ERRORS, CommonMiddleware, handle_too_large
from pegboard.web.pages import FILES, page_routes, shared_routes
from pegboard.web.plain import plain_routes
from pegboard.web.source import Source
from pegboard.web.sse import Subscribers

SCRAPE_SECONDS = 2


def create_app(source: Source) -> FastAPI:
    app = create_base_app(source.max_viewers, source.allowed_hosts)
    app.state.legend = source.legend
    subscribers = subscribers_of(app)
    app.include_router(play_routes(source, subscribers))
    app.include_router(history_routes(source))
    app.include_router(health_routes(source))
    app.include_router(_metrics_routes(source, subscribers))
    app.include_router(page_routes())
    app.include_router(plain_routes(source))
    app.include_router(docs_routes(source.name, source.is_simulator))
    return app


def create_base_app(max_viewers: int, allowed_hosts: Sequence[str] = ()) -> FastAPI:
    """Returns an app with the middleware and the pages' files, and no game."""
    app = FastAPI(
        title="Pegboard",
        version=__version__,
        summary="A Mastermind board. Its code never leaves it before the game ends.",
        docs_url=None,
        redoc_url=None,
        responses=error_responses(COMMON_ERRORS),
        exception_handlers={RequestValidationError: handle_validation_error, 413: handle_too_large},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.legend = legend()
    app.state.subscribers = Subscribers(max_viewers)
    app.add_middleware(CommonMiddleware, allowed_hosts)
    app.include_router(shared_routes())
    app.mount("/static", FILES)
    return app


def subscribers_of(app: FastAPI) -> Subscribers:
    subscribers: Subscribers = app.state.subscribers
    return subscribers


def _metrics_routes(source: Source, subscribers: Subscribers) -> APIRouter:
    router, disk = APIRouter(tags=["health"]), JobQueue("disk", SCRAPE_SECONDS)

    async def tallies_if_readable() -> Sequence[LevelTallies]:
        """Returns nothing if the disk has failed, so that the other metrics are still served."""
        try:
            return tuple((await read(disk, source.archive.summary)).everyone.levels.values())
        except ServiceUnavailable:
            return ()

    @router.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """The board's figures, in Prometheus's text format."""
        from pegboard.web.metrics import exposition

        text = exposition(source, len(subscribers.viewers), await tallies_if_readable())
        return Response(text, media_type="text/plain; version=0.0.4; charset=utf-8")

    return router
