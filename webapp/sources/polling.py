"""Polls the feeds that are due, and notes their new and changed items."""

import json
from collections import Counter
from datetime import timedelta
from hashlib import blake2b
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from webapp.errors import Refusal
from webapp.fetching.polite import NotNow, fetch
from webapp.importing.documents import storable
from webapp.sources.models import Feed, Item

LONGEST_BACK_OFF = timedelta(hours=24)
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def due() -> QuerySet[Feed]:
    return Feed.objects.filter(paused=False, not_before__lte=timezone.now()).order_by("not_before")


def work_on(feed: Feed) -> None:
    from webapp.sources.parsing import parse_feed

    same, interval = Feed.objects.filter(pk=feed.pk), timedelta(minutes=settings.POLL_MINUTES)
    # Put off first, so that a feed that kills its worker does not do so again at once.
    same.update(not_before=timezone.now() + interval)
    try:
        response = fetch(feed.url, feed.validators)
        if response.status == 200:
            found = parse_feed(response.body, response.url, response.headers.get("Content-Type", ""))
            validators = {
                asked: response.headers[sent] for sent, asked in _CONDITIONS.items() if sent in response.headers
            }
            with transaction.atomic():
                if same.update(validators=storable(validators), title=feed.title or storable(found.title[:300])):
                    _note_items(feed, storable(found.entries))
    except NotNow as wait:
        same.update(not_before=wait.until, **({"last_error": str(wait)} if wait.was_asked else {}))
    except Refusal as error:
        back_off = min(interval * 2 ** min(feed.failures, 12), LONGEST_BACK_OFF)
        same.update(not_before=timezone.now() + back_off, failures=feed.failures + 1, last_error=storable(str(error)))
    else:
        same.update(failures=0, last_error="", last_success=timezone.now())


def _hash(*values: Any) -> str:
    return blake2b(json.dumps(values).encode(), digest_size=16).hexdigest()


def _note_items(feed: Feed, entries: list[dict[str, Any]]) -> None:
    """An item is known by its link, since feeds change and reuse GUIDs; without a link of its own, by its words."""
    distinct = {
        _hash(each["url"], each["title"], each["text"]): each
        for each in entries
        if each["title"] or each["text"] or each["url"]
    }
    links = Counter(each["url"] for each in distinct.values())
    keyed = {}
    for digest, entry in distinct.items():
        own_link = bool(entry["url"]) and links[entry["url"]] == 1
        keyed[_hash(entry["url"] if own_link else entry["text"] or entry["title"])] = (
            digest,
            entry | {"own_link": own_link},
        )
    known = dict(feed.items.filter(key__in=keyed).values_list("key", "digest"))
    for key, (digest, entry) in reversed(keyed.items()):
        if known.get(key) != digest:
            Item.objects.update_or_create(
                feed=feed, key=key, defaults={"digest": digest, "cells": entry, "not_before": timezone.now()}
            )
