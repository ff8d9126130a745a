"""Gets the article out of a web page, and plain text out of a piece of HTML."""

import re
import warnings
from typing import Any
from urllib.parse import urljoin

import lxml.etree
import lxml.html
from lxml.etree import ParserError
from w3lib.encoding import html_to_unicode

_BLOCKS = {"p", "div", "br", "li", "tr", "blockquote", "pre", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"}
_BREAK = "\ue000"


def decoded(content: bytes, content_type: str | None = None) -> str:
    return html_to_unicode(content_type, content)[1]


def parsed(html: str) -> Any:
    try:
        return lxml.html.document_fromstring(html.encode("utf-8", "replace"), lxml.html.HTMLParser(encoding="utf-8"))
    except ParserError:
        return lxml.html.Element("html")


def plain_text(html: str) -> str:
    pieces = []
    for event, element in lxml.etree.iterwalk(parsed(html), events=("start", "end", "comment")):
        pieces.append(_BREAK if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else "")
        if event != "start":
            pieces.append(element.tail or "")
        elif element.tag not in ("script", "style"):
            pieces.append(element.text or "")
    return "\n\n".join(filter(None, (" ".join(each.split()) for each in "".join(pieces).split(_BREAK))))


def article_of(html: str, url: str | None = None) -> dict[str, Any]:
    """A page's article, as the cells of a row."""
    with warnings.catch_warnings(action="ignore"):
        # It warns of a missing SOCKS library, for downloads that we do not let it make.
        from trafilatura import bare_extraction

    # An extensive search for the date would take a copyright year for it.
    dates = {"extensive_search": False, "original_date": True, "max_date": None}
    found: Any = bare_extraction(html, url, with_metadata=True, include_comments=False, date_extraction_params=dates)
    if found is None:
        return {"text": plain_text(html) if len(html) < 5000 else "", "url": url}
    lines = [line for line in found.text.split("\n") if line.strip()]
    return {
        "text": "\n\n".join(lines[1:] if len(lines) > 1 and lines[0].strip() == found.title else lines),
        "title": found.title,
        "url": url or found.url,
        # Where a page gives no name, the library offers its host.
        "source": None if found.sitename in (url or found.url or "").split("/") else found.sitename,
        "authors": re.sub(r"\s*;\s*", ", ", found.author or ""),
        "published": found.date,
        "picture": found.image and joined(url or found.url or "", found.image),
    }


def joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip()) if link.strip() else ""
    except ValueError:
        return ""
