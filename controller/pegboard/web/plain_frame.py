"""The frames that bring `/plain` back after the board was away, with no script.

A page that reloads itself is lost at the first reload that fails. So it is embedded in a holder,
which the browser keeps in its cache. Now and then the holder goes to a blank document, also cached,
which leads straight back, and so the page is asked for afresh. Reloading the holder itself would
bypass the cache, and Firefox cannot reload a `srcdoc`.
"""

from base64 import b64encode
from hashlib import sha256
from urllib.parse import urlencode
from xml.etree.ElementTree import Element

from fastapi import APIRouter, Response

from pegboard import __version__
from pegboard.web.markup import document, element, head
from pegboard.web.middleware import CONTENT_POLICY
from pegboard.words import Words, words_for
from pegboard.words.language import Language

# The page blinks each time.
RETRY_SECONDS = 30

# A style sheet could not be fetched while the board is away.
_STYLE = (
    "html, body, main, iframe, object "
    "{ display: block; width: 100%; height: 100%; margin: 0; border: 0; overflow: hidden }"
    "body { background: #111319; color: #eef0f5; font: 5vmin sans-serif }"
    "p { margin: 0; padding: 1em }"
)
_STYLE_HASH = b64encode(sha256(_STYLE.encode()).digest()).decode()
_CACHED = "private, max-age=31536000, immutable"


def framed(title: str, words: Words, show: str) -> Response:
    frame = element("iframe", src=_address("plain-blank", words.language, show), title=title)
    return _styled(head(title), element("main", frame), words.language)


def frame_routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/plain-blank")
    async def blank(lang: Language, show: str = "") -> Response:
        return _cached(element("main"), 0, _address("plain-holder", lang, show), lang)

    @router.get("/plain-holder")
    async def holder(lang: Language, show: str = "") -> Response:
        words, address = words_for(lang), _address("plain", lang, show, bare="true")
        away = element("p", words.say("link.lost"))
        page = element("object", away, data=address, type="text/html", title=words.say("nav.live"))
        return _cached(page, RETRY_SECONDS, _address("plain-blank", lang, show), lang)

    return router


def _address(path: str, language: str, show: str, **more: str) -> str:
    """The version is there so that an upgrade does not meet the last release's cached frames."""
    return f"{path}?{urlencode({'lang': language, 'show': show, 'version': __version__, **more})}"


def _cached(body: Element, seconds: int, next_address: str, language: str) -> Response:
    refresh = element("meta", http_equiv="refresh", content=f"{seconds}; url={next_address}")
    page = _styled(element("head", refresh), body, language)
    page.headers["Cache-Control"] = _CACHED
    return page


def _styled(page_head: Element, body: Element, language: str) -> Response:
    page_head.append(element("style", _STYLE))
    page = document(page_head, body, language)
    page.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; style-src 'sha256-{_STYLE_HASH}'"
    return page
