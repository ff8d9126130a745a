"""Stores incoming articles: new ones are added, corrected ones replace their old text, the rest are left."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.db.models import Q

from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, Collection, State
from webapp.corpus.outlets import name_outlets
from webapp.errors import Refusal
from webapp.importing.documents import GIVEN_FIELDS
from webapp.importing.models import Effect, Import

SHARED_WORDING = 0.5
MAX_CANDIDATES = 20
MAX_FACET_VALUES = 150


def collection_named(name: str) -> Collection:
    if not 0 < len(name.strip()) <= 100:
        raise Refusal("A collection's name has 1 to 100 characters.")
    collection, _ = Collection.objects.get_or_create(name=name.strip())
    if collection.is_sample:
        raise Refusal(f"“{collection}” is the fictional sample. Choose another name for your articles.")
    return collection


def _note_columns(collection: Collection, articles: Sequence[Article]) -> None:
    """A column serves as a facet while its values are few."""
    columns = collection.columns
    for name, value in (pair for article in articles for pair in article.columns.items()):
        values = columns.setdefault(name, []) if len(columns) < MAX_FACET_VALUES else columns.get(name)
        if values is not None and value not in values:
            columns[name] = [*values, value] if len(values) < MAX_FACET_VALUES else None
    collection.save(update_fields=["columns"])


def _has_own_id(article: Article) -> bool:
    return not re.fullmatch(r"[0-9a-f]{16}", article.given_id)


def shared_wording(one: str, other: str) -> float:
    """The share of the longer text's word pairs that the other has too."""
    ours, theirs = (set(pairwise(["", *re.findall(r"\w+", text.casefold()), ""])) for text in (one, other))
    return len(ours & theirs) / max(len(ours), len(theirs))


def set_version(key: int, fields: dict[str, Any]) -> None:
    """Give a stored article another text and description, and have it read again."""
    same = Article.objects.filter(pk=key)
    same.update(**fields)
    send_back(same, State.WAITING)
    send_back(Article.objects.filter(original=key), State.READ)


def _version(article: Article) -> dict[str, Any]:
    fields = {field: getattr(article, field) for field in (*GIVEN_FIELDS, "fingerprint", "outlet")}
    return fields | {"day": article.day and article.day.isoformat(), "picture": None}


def corrects(new: Article, old: Article) -> bool:
    """Whether the two are versions of one article. An id alone never says so: files number their rows alike."""

    def agree(field: str) -> bool:
        return bool(getattr(new, field)) and getattr(new, field) == getattr(old, field)

    def conflict(field: str) -> bool:
        return bool(getattr(new, field) and getattr(old, field)) and not agree(field)

    same_id = agree("given_id")
    if conflict("entity") or (not same_id and _has_own_id(new) and _has_own_id(old)):
        return False
    if agree("url") and (same_id or (agree("title") and not new.entity)):
        return True
    if not agree("url") and (conflict("source") or conflict("url")):
        return same_id and new.text == old.text and not (conflict("source") and conflict("url"))
    if agree("title") and (agree("published") or agree("source")) and not conflict("published") and not new.entity:
        return True
    short = len(new.text.split()) < 25 and not (agree("title") or agree("url"))
    return new.text == old.text or (not short and shared_wording(new.text, old.text) >= SHARED_WORDING)


class Store:
    """One file's way into a collection. Two rows of one file never replace each other."""

    def __init__(self, collection: Collection, record: Import | None = None) -> None:
        self.collection = collection
        self.record = record
        self.counts: Counter[str] = Counter()
        self.keys: set[int] = set()

    @transaction.atomic
    def add(self, articles: Sequence[Article]) -> None:
        # Two imports into one collection take turns, or both might add the same article.
        _note_columns(Collection.objects.select_for_update().get(pk=self.collection.pk), articles)
        stored = Article.objects.filter(collection=self.collection)
        # Without the collection in these queries, SQLite picks the right index.
        same = Article.objects.filter(fingerprint__in=[article.fingerprint for article in articles])
        known = {
            fingerprint: key
            for fingerprint, key, collection in same.values_list("fingerprint", "pk", "collection")
            if collection == self.collection.pk
        }
        self.keys.update(known.values())
        send_back(Article.objects.filter(pk__in=known.values(), state=State.FAILED), State.WAITING)
        fresh = list({each.fingerprint: each for each in articles if each.fingerprint not in known}.values())
        self.counts["unchanged"] += len(articles) - len(fresh)
        name_outlets(fresh)

        earlier = self._earlier_versions(fresh)
        added = []
        for article in fresh:
            article.collection = self.collection
            keys = [key for key in earlier[article.given_id] + earlier[article.url] if key not in self.keys]
            candidates = stored.filter(pk__in=keys[-MAX_CANDIDATES:]).order_by("-id") if keys else []
            if old := next((each for each in candidates if corrects(article, each)), None):
                self.correct(old, article)
            else:
                added.append(article)
        self.keys.update(article.pk for article in Article.objects.bulk_create(added))
        if self.record:
            Effect.objects.bulk_create(Effect(source=self.record, article=article) for article in added)
        self.counts["new"] += len(added)

    def _earlier_versions(self, articles: Sequence[Article]) -> dict[str, list[int]]:
        alike = Q(given_id__in=[each.given_id for each in articles]) | Q(url__in={a.url for a in articles} - {""})
        found = defaultdict(list)
        for key, given_id, url, collection in Article.objects.filter(alike).values_list(
            "pk", "given_id", "url", "collection"
        ):
            if collection == self.collection.pk and key not in self.keys:
                for name in {given_id, url} - {""}:
                    found[name].append(key)
        return found

    def correct(self, old: Article, new: Article) -> None:
        self.keys.add(old.pk)
        if old.fingerprint != new.fingerprint:
            name_outlets([new])
            set_version(old.pk, _version(new))
            if self.record:
                self.record.effects.create(article=old, before=_version(old))
            self.counts["corrected"] += 1
