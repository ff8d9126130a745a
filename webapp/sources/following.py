"""Adds feeds: by address, from a list, or as standing searches for a subject."""

import re
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from urllib.parse import quote
from xml.etree import ElementTree

from webapp.corpus.models import Collection, Story
from webapp.errors import Refusal
from webapp.fetching.http import FetchError, web_address
from webapp.fetching.polite import fetch
from webapp.importing.documents import storable
from webapp.jobs.queues import FETCHING
from webapp.sources.models import Feed, SearchTemplate

PATIENCE = 20
MAX_FEEDS = 5000
MAX_LIST_BYTES = 5 * 2**20
USUAL_PLACES = ("/feed", "/rss.xml", "/atom.xml", "/index.xml")
_ATTRIBUTE = re.compile(r"""\b(xmlUrl|text|title)\s*=\s*(["'])(.*?)\2""", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,10};")
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml")


def with_scheme(address: str) -> str:
    address = re.sub(r"^feed://", "", address.strip())
    return address if re.match(r"[a-zA-Z][\w+-]*:(?!\d)", address) else f"https://{address}"


def find_feed(address: str) -> tuple[str, str]:
    """The URL and title of the feed at this address, or of the one that its page announces."""
    from webapp.importing.pages import decoded, joined, parsed
    from webapp.sources.parsing import NotAFeed, parse_feed

    page = fetch(with_scheme(address), patience=PATIENCE)
    with suppress(NotAFeed):
        return page.url, parse_feed(page.body, page.url, page.headers.get("Content-Type", "")).title
    links = parsed(decoded(page.body, page.headers.get("Content-Type"))).iter("link")
    announced = [link.get("href", "") for link in links if link.get("type", "").lower() in _FEED_TYPES]
    for link in announced[:3] or USUAL_PLACES:
        with suppress(NotAFeed, FetchError):
            found = fetch(joined(page.url, link), patience=PATIENCE)
            return found.url, parse_feed(found.body, found.url, found.headers.get("Content-Type", "")).title
    raise Refusal(f"No feed was found at {address}. Look on the site for a link called RSS, and give that.")


def add_feeds(collection: Collection, feeds: Iterable[Feed]) -> int:
    """How many were not followed already."""
    before, wanted = collection.feeds.count(), list(feeds)
    if before + len(wanted) > MAX_FEEDS:
        raise Refusal(f"A collection can follow up to {MAX_FEEDS:,} feeds.")
    for feed in wanted:
        feed.collection, feed.url, feed.title = collection, web_address(feed.url).url, storable(feed.title[:300])
    Feed.objects.bulk_create(wanted, ignore_conflicts=True)
    FETCHING.nudge(most=1)
    return collection.feeds.count() - before


def read_opml(content: bytes) -> tuple[list[Feed], list[str]]:
    """The list's feeds, and the addresses in it that cannot be one."""
    from webapp.importing.pages import decoded

    if len(content) > MAX_LIST_BYTES:
        raise Refusal(f"A list can be up to {MAX_LIST_BYTES >> 20} MiB.")
    # Most real lists are not well-formed XML, and recovering parsers silently lose feeds from them.
    feeds, refused = [], []
    for outline in re.split(r"(?i)<outline\b", decoded(content))[1:]:
        found = {name.lower(): value for name, _, value in reversed(_ATTRIBUTE.findall(outline[:10_000]))}
        url, title = (
            _ENTITY.sub(lambda each: unescape(each[0]), value)
            for value in (found.get("xmlurl", ""), found.get("text") or found.get("title", ""))
        )
        try:
            feeds += [Feed(url=web_address(with_scheme(url)).url, title=title)] if url else []
        except FetchError:
            refused.append(url)
    if not feeds:
        raise Refusal("That file lists no feeds. It should be an OPML file, as feed readers export.")
    return feeds, refused


def as_opml(feeds: Iterable[Feed]) -> bytes:
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = "Standpoints sources"
    body = ElementTree.SubElement(root, "body")
    for feed in feeds:
        ElementTree.SubElement(body, "outline", type="rss", text=" ".join(str(feed).split()), xmlUrl=feed.url)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def subject_feeds(subject: str, story: Story | None = None) -> list[Feed]:
    words = re.findall(r"\w+", subject.lower())
    if not words:
        raise Refusal("Give the words to follow.")
    forms = {"query": quote(subject, safe=""), "tags": quote(",".join(words), safe=","), "slug": quote("-".join(words))}
    feeds = [
        Feed(
            url=re.sub(r"\{(query|tags|slug)\}", lambda name: forms[name[1]], each.url),
            title=f"{each}: {subject}",
            subject=subject,
            story=story,
            pictures=each.pictures,
        )
        for each in SearchTemplate.objects.filter(enabled=True)
    ]
    if not feeds:
        raise Refusal("No search feed is enabled. An admin sets them under “Search templates”.")
    return feeds
