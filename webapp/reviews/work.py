"""Mines the reviews that have arrived, and rebuilds the graphs that they change."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from analysis.language import ENGLISH
from analysis.models.catalog import MINER, PHRASES
from analysis.models.encoder import encoder
from analysis.reviews.mining import cut_at, mine_reviews
from webapp.corpus.models import Article, State
from webapp.jobs.attempts import attempt
from webapp.jobs.claims import unclaimed
from webapp.jobs.queues import IMPORTS
from webapp.jobs.waiting import see_through
from webapp.reviews.building import rebuild
from webapp.reviews.models import Entity, Review, entity_key

log = logging.getLogger(__name__)

BATCH = 48


def enrol(articles: Sequence[int]) -> None:
    """These articles have just been read. A review is mined again only if it has changed."""
    known = {review.pk: review for review in Review.objects.filter(pk__in=articles).defer("found")}
    read = Article.objects.filter(Q(pk__in=known) | ~Q(entity=""), pk__in=articles).order_by("id")
    for key, name, fingerprint, is_sample in read.values_list("pk", "entity", "fingerprint", "collection__is_sample"):
        if old := known.get(key):
            outdate(Entity.objects.filter(pk=old.entity_id))
            if old.fingerprint == fingerprint:
                continue
            old.delete()
        if name:
            entity, _ = Entity.objects.only("id").get_or_create(
                key=entity_key(name), is_sample=is_sample, defaults={"name": name}
            )
            Review.objects.create(article_id=key, entity=entity, fingerprint=fingerprint)


def outdate(entities: QuerySet[Entity]) -> None:
    entities.update(waiting=True, revision=F("revision") + 1, attempts=0, error="")


def _unmined() -> QuerySet[Review]:
    return Review.objects.filter(waiting=True).order_by("pk")


def _ready_to_build(entities: QuerySet[Entity]) -> QuerySet[Entity]:
    """A graph waits for its reviews to be mined, and for repeats among them to be found."""
    unsettled = Review.objects.filter(Q(waiting=True) | Q(article__state=State.READ), entity=OuterRef("pk"))
    return entities.filter(~Exists(unsettled), waiting=True).order_by("id")


def pending() -> bool:
    return unclaimed(_unmined()).exists() or unclaimed(_ready_to_build(Entity.objects.all())).exists()


def step(entities: QuerySet[Entity] | None = None) -> bool:
    reviews = _unmined() if entities is None else _unmined().filter(entity__in=entities)
    ready = _ready_to_build(Entity.objects.all() if entities is None else entities)
    return attempt(ready, 1, lambda mine: rebuild(mine[0]), _give_up) or attempt(
        reviews, BATCH, _mine, _give_up, lambda _: (encoder(MINER), encoder(PHRASES))
    )


def finish(entities: QuerySet[Entity], progress: Callable[[int], object] = lambda left: None) -> None:
    """Return when these entities' graphs are current."""

    def left() -> int:
        return _unmined().filter(entity__in=entities).count() + _ready_to_build(entities).count()

    if left():
        see_through(IMPORTS, left, partial(step, entities), progress)


def _mine(reviews: Sequence[Review]) -> None:
    articles = Article.objects.only("text", "language", "fingerprint").in_bulk([review.pk for review in reviews])
    # A text that has been corrected since is enrolled again when it has been read.
    current = {r.pk for r in reviews if r.pk in articles and articles[r.pk].fingerprint == r.fingerprint}
    texts = [articles[r.pk].text if r.pk in current and articles[r.pk].language == ENGLISH else "" for r in reviews]
    found = mine_reviews(texts)
    with transaction.atomic():
        for review, text, phrases in zip(reviews, texts, found, strict=True):
            Review.objects.filter(pk=review.pk, fingerprint=review.fingerprint).update(
                waiting=False,
                attempts=0,
                error="",
                cut_off=cut_at(text) is not None,
                found=[astuple(phrase) for phrase in phrases],
                fingerprint=review.fingerprint if review.pk in current else "",
            )
        outdate(Entity.objects.filter(pk__in={review.entity_id for review in reviews}))


def _give_up(row: Review | Entity, cause: str) -> None:
    log.warning("The %s %s failed: %s", row._meta.verbose_name, row, cause)
    type(row).objects.filter(pk=row.pk).update(waiting=False, attempts=0, error=cause)
