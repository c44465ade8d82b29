"""Serves the pages' files, and the words and colours that they use.

Every page stands directly under the root and names only relative addresses, so that a reverse
proxy may serve them under any path.
"""

import zlib
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import Headers
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from pegboard.view.legend import Legend
from pegboard.web.errors import error_responses
from pegboard.words import LANGUAGES, words_for
from pegboard.words.language import Language

# Not from `mimetypes`, which on Windows may call a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NO_LANGUAGE = {404: "The address names no language.", 422: "There is no such language."}


class PageFiles(StaticFiles):
    """Serves a folder from memory, so that the Health page still loads when the card fails."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        found = (path for path in folder.rglob("*") if path.suffix in _MEDIA_TYPES)
        self._contents = {str(path.relative_to(folder)): path.read_bytes() for path in found}

    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] != "GET" or (content := self._contents.get(path)) is None:
            # It was given no directory, so this is the 404 or the 405.
            return await super().get_response(path, scope)
        headers = Headers({"ETag": f'"{zlib.crc32(content):08x}"', "Cache-Control": "no-cache"})
        if self.is_not_modified(headers, Headers(scope=scope)):
            return NotModifiedResponse(headers)
        return Response(content, headers=headers, media_type=_MEDIA_TYPES[Path(path).suffix])


FILES = PageFiles(Path(__file__).with_name("static"))


def page_routes() -> APIRouter:
    router = APIRouter(tags=["pages"])

    @router.get("/", response_class=HTMLResponse)
    async def status_page(request: Request) -> Response:
        """The live board, its history, statistics, rules and health."""
        return await FILES.get_response("index.html", request.scope)

    return router


def shared_routes() -> APIRouter:
    """Returns the routes that every page needs, the simulator's too."""
    router = APIRouter(tags=["pages"])

    for page in ("docs", "plain"):
        router.add_route(f"/{page}/", drop_slash, include_in_schema=False)

    @router.get("/api/languages")
    async def languages() -> dict[Language, str]:
        """Each language's code, and its own name for itself."""
        return {code: words_for(code).say("name") for code in LANGUAGES}

    @router.get("/api/words/{language}", responses=error_responses(_NO_LANGUAGE))
    async def words(language: Language) -> dict[str, str | dict[str, Any]]:
        """Every string of one language, in nested tables."""
        return dict(words_for(language).table)

    @router.get("/api/legend", name="legend")
    async def led_legend(request: Request) -> Legend:
        """The true colours, and how they look on the LEDs in each theme and key style."""
        looks: Legend = request.app.state.legend
        return looks

    return router


async def drop_slash(request: Request) -> Response:
    """Redirects `/page/` to `/page`. Starlette's redirect is absolute, and loses a proxy's path."""
    return RedirectResponse(
        f"..{request.url.path.removesuffix('/')}?{request.url.query}".rstrip("?")
    )
