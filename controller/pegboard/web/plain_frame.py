"""Frames that bring a page back after the board was away, with no script.

A page that reloads itself is lost at the first reload that fails. So it is put in a document that
is written into a frame's `srcdoc`. That one reloads without the network, and each time asks for the
page afresh. A browser that lacks `srcdoc` shows the frame's `src`, which is the page alone.
"""

from base64 import b64encode
from hashlib import sha256

from fastapi import Response

from pegboard.web.markup import document, element, head, to_html
from pegboard.web.middleware import CONTENT_POLICY
from pegboard.words import Words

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


def framed(address: str, title: str, words: Words) -> Response:
    away = element("p", words.say("link.lost"))
    retrying = element(
        "html",
        element(
            "head",
            element("meta", http_equiv="refresh", content=RETRY_SECONDS),
            element("style", _STYLE),
        ),
        element("body", element("object", away, data=address, type="text/html", title=title)),
        lang=words.language,
    )
    page_head = head(title)
    page_head.append(element("style", _STYLE))
    frame = element("iframe", srcdoc=to_html(retrying), src=address, title=title)
    page = document(page_head, element("main", frame), words.language)
    page.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; style-src 'sha256-{_STYLE_HASH}'"
    return page
