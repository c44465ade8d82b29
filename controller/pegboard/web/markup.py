"""Builds HTML from elements. Strings only ever become text, so no name can turn into markup."""

from xml.etree.ElementTree import Element, tostring

from fastapi.responses import HTMLResponse


def element(selector: str, *contents: Element | str | None, **attributes: object) -> Element:
    """Makes an HTML element.

    `element("p.note", "text", aria_label="…")`. Whatever is None is left out.
    """
    tag, *classes = selector.split(".")
    given = {"class": " ".join(classes) or None, **attributes}
    node = Element(tag, {k.replace("_", "-"): str(v) for k, v in given.items() if v is not None})
    for content in contents:
        if isinstance(content, Element):
            node.append(content)
        elif content and len(node):
            node[-1].tail = (node[-1].tail or "") + content
        elif content:
            node.text = (node.text or "") + content
    return node


def head(title: str, *style_sheets: str) -> Element:
    return element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", title),
        element("link", rel="icon", href="static/icon.svg"),
        *(element("link", rel="stylesheet", href=f"static/css/{css}.css") for css in style_sheets),
    )


def document(head: Element, main: Element, language: str) -> HTMLResponse:
    root = element("html", head, element("body", main), lang=language)
    return HTMLResponse(f"<!doctype html>\n{tostring(root, encoding='unicode', method='html')}")
