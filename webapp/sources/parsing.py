"""Reads RSS, Atom and JSON Feed into the rows that an import takes."""

import io
import json
import re
from dataclasses import dataclass
from typing import Any

import feedparser

from webapp.errors import Refusal
from webapp.importing.pages import joined, parsed, plain_text

MAX_ITEMS = 2000


class NotAFeed(Refusal):
    pass


@dataclass(frozen=True)
class ParsedFeed:
    title: str
    entries: list[dict[str, Any]]
    """Cells, with `whole`: whether the text is the feed's own full content."""


def parse_feed(content: bytes, url: str, content_type: str = "") -> ParsedFeed:
    if re.match(rb"(?:\xef\xbb\xbf)?\s*\{", content):
        try:
            return _json_feed(json.loads(content, strict=False), url)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise NotAFeed("It is JSON, but not a JSON Feed.") from None
    # A stream, since the library would open a string as a file or an address.
    headers = {"content-type": content_type or "application/xml"}
    try:
        found = feedparser.parse(
            io.BytesIO(content), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except Exception as error:
        raise NotAFeed(f"It cannot be read as a feed ({error}).") from None
    if not found.get("version") and not found.entries:
        raise NotAFeed("It is not an RSS, Atom or JSON feed.")
    title = _as_text(found.feed.get("title_detail"))
    return ParsedFeed(title, [_entry(each, url) for each in found.entries[:MAX_ITEMS]])


def _as_text(detail: Any) -> str:
    value = str(detail.get("value", "")) if detail else ""
    return plain_text(value) if value and "html" in detail.get("type", "") else value.strip()


def _entry(entry: Any, url: str) -> dict[str, Any]:
    content = max(entry.get("content", []), key=lambda each: len(each.get("value", "")), default=None)
    body = content if content and content.get("value") else entry.get("summary_detail")
    media = [
        each.get("href") or each.get("url")
        for each in entry.get("enclosures", []) + entry.get("media_content", [])
        if "image" in each.get("type", each.get("medium", ""))
    ]
    media += [each.get("url") for each in entry.get("media_thumbnail", [])]
    media += parsed(body["value"]).xpath("//img[not(@width='1')]/@src") if body and "<img" in body["value"] else []
    # Without a link, the library offers the id as one.
    link = "" if entry.get("link") == entry.get("id") and "//" not in entry.get("link", "") else entry.get("link", "")
    return {
        "whole": body is not None and body is content,
        "title": _as_text(entry.get("title_detail")),
        "text": _as_text(body),
        "url": joined(url, link),
        "authors": ", ".join(each["name"] for each in entry.get("authors", []) if each.get("name")),
        "published": dict.get(entry, "published") or dict.get(entry, "updated"),
        "picture": joined(url, next(filter(None, media), "")),
    }


def _json_feed(feed: dict[str, Any], url: str) -> ParsedFeed:
    def entry(item: dict[str, Any]) -> dict[str, Any]:
        content = item.get("content_text") or plain_text(item.get("content_html") or "")
        authors = item.get("authors") or [item.get("author") or {}]
        return {
            "whole": bool(content),
            "title": str(item.get("title") or ""),
            "text": str(content or item.get("summary") or ""),
            "url": joined(url, item.get("url") or item.get("external_url") or ""),
            "authors": ", ".join(each["name"] for each in authors if each.get("name")),
            "published": item.get("date_published") or item.get("date_modified"),
            "picture": joined(url, item.get("image") or item.get("banner_image") or ""),
        }

    return ParsedFeed(plain_text(feed.get("title") or ""), [entry(item) for item in feed["items"][:MAX_ITEMS]])
