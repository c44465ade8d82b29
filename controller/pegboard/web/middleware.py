"""What applies to every route: the `Host` check, limits on size, and the default headers."""

from collections.abc import Sequence

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegboard.web.hosts import is_allowed

MAX_ADDRESS_BYTES = 2048
MAX_HEADER_BYTES = 16_384
MAX_HEAD_BYTES = MAX_ADDRESS_BYTES + MAX_HEADER_BYTES
MAX_BODY_BYTES = 1024
CONTENT_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'"
COMMON_ERRORS = {
    403: "The board does not answer to that name. Add it to web.allowed_hosts in the settings.",
    413: f"A request's body is at most {MAX_BODY_BYTES} bytes.",
    414: f"An address is at most {MAX_ADDRESS_BYTES} bytes.",
    431: f"A request's headers are at most {MAX_HEADER_BYTES} bytes.",
}

_DEFAULT_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
}


class CommonMiddleware:
    """Checks a request's address and headers. Starlette counts the bytes of a chunked body."""

    def __init__(self, app: ASGIApp, allowed_hosts: Sequence[str]) -> None:
        self._app = RequestBodyLimitMiddleware(app, MAX_BODY_BYTES)
        self._allowed_hosts = allowed_hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _complete_headers(MutableHeaders(scope=message))
            await send(message)

        app = await self._error_for(scope) or self._app
        # An empty parameter counts as absent.
        given = (pair for pair in scope["query_string"].split(b"&") if pair.partition(b"=")[2])
        await app({**scope, "query_string": b"&".join(given)}, receive, send_with_headers)

    async def _error_for(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
            return _error(414)
        if sum(len(name) + len(value) for name, value in headers.raw) > MAX_HEADER_BYTES:
            return _error(431)
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return _error(413)
        if not await is_allowed(headers.get("host", ""), self._allowed_hosts):
            return _error(403)
        return None


async def handle_too_large(request: Request, error: Exception) -> JSONResponse:
    """Replaces Starlette's 413 with one that gives the limit."""
    return _error(413)


def _error(status: int) -> JSONResponse:
    return JSONResponse({"detail": COMMON_ERRORS[status]}, status)


def _complete_headers(headers: MutableHeaders) -> None:
    for name, value in _DEFAULT_HEADERS.items():
        headers.setdefault(name, value)
    # The routes do not know that `Connection` answers HEAD for them.
    if headers.get("Allow") == "GET":
        headers["Allow"] = "GET, HEAD"
