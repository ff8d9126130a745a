"""Turns a feed's item into an article, fetching its page when the feed gives only a summary."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from webapp.errors import Refusal
from webapp.fetching.polite import USUAL_PATIENCE, NotNow, fetch
from webapp.importing.dates import MONTH_FIRST
from webapp.importing.documents import incoming, storable
from webapp.importing.rows import Row
from webapp.importing.storing import Store, shared_wording
from webapp.jobs.queues import IMPORTS
from webapp.sources.models import Item

# A feed's own text is taken for the whole article when it is at least this long.
WHOLE_CONTENT, WHOLE_SUMMARY = 600, 2500
SAME_ARTICLE = 0.25
RETRY_AFTER_CRASH = timedelta(hours=1)
FIELDS = ("title", "text", "url", "authors", "published", "picture")


def due() -> QuerySet[Item]:
    return Item.objects.filter(not_before__lte=timezone.now()).select_related("feed__collection").order_by("not_before")


def fetched_article(url: str, patience: float = USUAL_PATIENCE) -> dict[str, Any]:
    from webapp.importing.pages import article_of, decoded

    response = fetch(url, patience=patience)
    content_type = response.headers.get("Content-Type", "text/html")
    if "html" not in content_type:
        raise Refusal(f"That address is not a web page, but {content_type[:50]}.")
    cells = article_of(decoded(response.body, content_type), response.url)
    if not cells["text"]:
        raise Refusal("No article was found on that page.")
    return cells


def work_on(item: Item) -> None:
    same, feed, given = Item.objects.filter(pk=item.pk, digest=item.digest), item.feed, item.cells
    same.update(not_before=timezone.now() + RETRY_AFTER_CRASH)
    cells = {name: given[name] for name in FIELDS if given[name]}
    note, again = "", None
    if (
        given["own_link"]
        and not feed.pictures
        and len(given["text"]) < (WHOLE_CONTENT if given["whole"] else WHOLE_SUMMARY)
    ):
        try:
            page = {name: value for name, value in fetched_article(given["url"]).items() if value}
            cells = page | cells | {name: page[name] for name in ("picture",) if name in page}
            cells["text"] = max(page["text"], given["text"], key=len)
        except NotNow as wait:
            if not wait.was_asked:
                same.update(not_before=wait.until)
                return
            note, again = str(wait), wait.until
        except Refusal as error:
            note = str(error)
    defaults = {
        "id": given["url"] if given["own_link"] and len(given["url"]) <= 500 else item.key,
        "text": given["title"],
    }
    defaults |= {"published": timezone.localtime(item.seen).isoformat()} | (
        {} if feed.subject else {"source": feed.title}
    )
    article = item.article_id
    with transaction.atomic():
        try:
            article = _store(item, defaults | cells, is_summary=bool(note))
        except ValueError as error:
            note = f"It was left out, because {error}."
        same.update(article=article, note=storable(note), not_before=again, **({} if again else {"cells": {}}))
    IMPORTS.nudge(most=1)


def _store(item: Item, cells: dict[str, Any], is_summary: bool) -> int:
    new = incoming(Row("", cells), MONTH_FIRST, lambda remark: None).article
    if item.feed.pictures:
        new.found_story = item.feed.story_id
    store, old = Store(item.feed.collection), item.article
    if old and is_summary and len(old.text) > len(new.text) and not item.cells["whole"]:
        # The page is out of reach just now, and a summary must not replace the full text.
        return old.pk
    if old and (item.note or old.title == new.title or shared_wording(old.text, new.text) >= SAME_ARTICLE):
        store.correct(old, new)
        return old.pk
    if old:
        # Some feeds reuse one link for each day's new piece.
        new.given_id = new.fingerprint
    store.add([new])
    return next(iter(store.keys))
