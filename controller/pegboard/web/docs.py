"""`/docs`: lists the routes of `/openapi.json`, with no script."""

from typing import Any
from xml.etree.ElementTree import Element

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from pegboard.web.markup import document, element, head


def docs_routes(board_name: str, is_simulator: bool) -> APIRouter:
    router = APIRouter(tags=["pages"])

    @router.get("/docs", response_class=HTMLResponse)
    async def docs_page(request: Request) -> Response:
        """This list of routes."""
        paths = request.app.openapi()["paths"]
        link = element("a", "openapi.json", href="openapi.json")
        main = element(
            "main.page.narrow.stack",
            element("h1", element("a", board_name, href="./"), ": HTTP API"),
            element("p.lead", link, " gives each route's parameters and replies."),
            element("p", element("a", "Play in the simulator", href="sim"))
            if is_simulator
            else None,
            *(_entry(verb, path, found) for path in paths for verb, found in paths[path].items()),
        )
        return document(head(f"HTTP API · {board_name}", "base", "docs"), main, "en")

    return router


def _entry(verb: str, path: str, operation: dict[str, Any]) -> Element:
    is_link = verb == "get" and "{" not in path
    address = element("a", path, href=f".{path}") if is_link else path
    title = element("h2", element("code", f"{verb.upper()} ", address))
    return element("div.entry", title, element("p", operation["description"].replace("`", "")))
