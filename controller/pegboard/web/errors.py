"""Error responses: a status, and JSON whose `detail` says why."""

import json
from dataclasses import dataclass
from email.utils import formatdate
from http import HTTPStatus
from typing import Any

from fastapi import HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

_RETRY = {"Retry-After": "5"}
_CLOSE = {"Connection": "close"}


@dataclass(frozen=True, slots=True)
class Refusal:
    detail: str


class ServiceUnavailable(HTTPException):
    """A 503. It closes the connection, to make room for another client."""

    def __init__(self, reason: str) -> None:
        super().__init__(503, reason, headers=_RETRY | _CLOSE)


def error_responses(reasons: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    """Describes a route's errors for OpenAPI."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    return {
        status: {"model": Refusal, "description": reason, "content": content}
        for status, reason in reasons.items()
    }


def raw_error_response(status: int, reason: str) -> bytes:
    """Returns a whole HTTP response, for a connection that never reaches the app."""
    body = json.dumps({"detail": reason})
    headers = {
        "Date": http_date(),
        "Content-Type": "application/json",
        "Content-Length": len(body),
        **_CLOSE,
        **(_RETRY if status == 503 else {}),
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{head}\r\n{body}".encode()


def http_date() -> str:
    return formatdate(usegmt=True)


async def handle_validation_error(request: Request, error: RequestValidationError) -> JSONResponse:
    """Replaces FastAPI's 422, which repeats the input and fails on any that JSON cannot hold."""
    # FastAPI leaves a body as bytes unless its type says that it is JSON.
    if isinstance(error.body, bytes):
        return JSONResponse({"detail": "Send Content-Type: application/json with the body."}, 422)
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"])).encode(errors="replace").decode()
    return JSONResponse({"detail": f"{place}: {first['msg']}"}, 422)
