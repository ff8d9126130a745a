"""Giving and taking back labels. Either shows in search before the call returns."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from analysis.concepts import concept_key
from search.engine import EngineDown
from webapp.corpus.indexing import index_batch, send_back
from webapp.corpus.models import Article, State, sentence_ref
from webapp.corpus.placing import summarise_stories
from webapp.errors import Refusal
from webapp.jobs.queues import IMPORTS
from webapp.labels.applying import apply_labels
from webapp.labels.models import FIELDS, Flag, Label

_SYNONYMS = {"true": "yes", "false": "no", "1": "yes", "0": "no"}


def new_label(article: int, text: str, field: str, value: str, author: str, concept: str = "") -> Label:
    """Not yet stored. `text` is the sentence, and plays no part in a genre."""
    field = field.strip().lower()
    if field not in FIELDS:
        raise Refusal(f"“{field[:30]}” is not one of {', '.join(FIELDS)}.")
    if allowed := FIELDS[field]:
        value = value.strip().lower()
        value = _SYNONYMS.get(value, value) if field == "standalone" else value
        if value not in allowed:
            raise Refusal(f"A {field} label is one of {', '.join(allowed)}; not “{value[:30]}”.")
    key = concept_key(concept)[:300] if field == "side" else ""
    if field == "side" and not key:
        raise Refusal("A side label needs the concept that it is toward.")
    text = "" if field == "genre" else text
    return Label(
        article_id=article,
        ref=text and sentence_ref(article, text),
        text=text,
        field=field,
        concept=key,
        value=value.strip()[:200],
        author=author[:150],
        made=timezone.now(),
    )


def give(labels: Sequence[Label]) -> list[Label | None]:
    """Store these. For each, returns the label of the same person that it replaced."""
    replaced = []
    with transaction.atomic():
        for label in labels:
            same = {name: getattr(label, name) for name in ("article_id", "ref", "field", "concept", "author")}
            replaced.append(Label.objects.filter(**same).first())
            label.pk = Label.objects.update_or_create(
                **same, defaults={"value": label.value, "made": label.made, "text": label.text}
            )[0].pk
        Flag.objects.filter(ref__in=[label.ref for label in labels]).delete()
        articles = _refresh({label.article_id for label in labels})
    _show(articles)
    return replaced


def take_back(labels: QuerySet[Label], restored: Iterable[Label] = ()) -> None:
    with transaction.atomic():
        keys = set(labels.values_list("article", flat=True))
        labels.delete()
        Label.objects.bulk_create(restored, ignore_conflicts=True)
        articles = _refresh(keys)
    _show(articles)


def _refresh(keys: set[int]) -> QuerySet[Article]:
    articles = Article.objects.filter(pk__in=keys)
    # Locked, so that a worker does not store a new reading in between.
    stories = {story for story in articles.select_for_update().values_list("story", flat=True) if story}
    apply_labels(keys)
    send_back(articles, State.PLACED)
    summarise_stories(stories)
    return articles


def _show(articles: QuerySet[Article]) -> None:
    """Indexed here and now, since the workers may be deep in an import. What is left over goes to them."""
    with suppress(EngineDown):
        while index_batch(articles):
            pass
    if articles.filter(state=State.PLACED).exists():
        IMPORTS.nudge(most=1)


def disputed(labels: QuerySet[Label]) -> QuerySet[Label]:
    others = Label.objects.filter(**{name: OuterRef(name) for name in ("article", "ref", "field", "concept")})
    return labels.filter(Exists(others.exclude(value=OuterRef("value"))))
