"""Moves stored articles on, a batch at a time: read, placed in a story, indexed."""

from collections.abc import Callable

from django.db.models import Exists, F, QuerySet

from webapp.corpus import indexing, placing, reading
from webapp.corpus.models import Article, Collection, State
from webapp.corpus.signals import caught_up
from webapp.install.failures import is_outage
from webapp.jobs.claims import claimed, unclaimed
from webapp.jobs.queues import IMPORTS
from webapp.jobs.waiting import see_through

# Placing and indexing cost less in larger batches, so they wait for this many while reading goes on.
SETTLE_AT = 64
MAX_COLLECTIONS = 1000


def unfinished() -> QuerySet[Article]:
    return Article.objects.filter(state__lt=State.READY)


def _with_news() -> QuerySet[Collection]:
    return Collection.objects.filter(~Exists(unfinished()), news__gt=0)


def pending() -> bool:
    return unclaimed(unfinished()).exists() or unclaimed(_with_news()).exists()


def step() -> bool:
    if Article.objects.filter(state=State.READ).count() < SETTLE_AT and reading.read_batch():
        return True
    placed = placing.place_batch()
    return indexing.index_batch() or placed or reading.read_batch() or _catch_up()


def _catch_up() -> bool:
    """The news is marked as told only afterwards, so that a killed worker's is told by the next."""
    with claimed(_with_news(), MAX_COLLECTIONS) as collections:
        for _, error in caught_up.send_robust(Article) if collections else ():
            if isinstance(error, Exception) and is_outage(error):
                raise error
        for each in collections:
            Collection.objects.filter(pk=each.pk).update(news=F("news") - each.news)
    return bool(collections)


def finish(articles: QuerySet[Article], progress: Callable[[int], object] = lambda left: None) -> None:
    """Return when these are searchable or have failed."""
    left = articles.filter(state__lt=State.READY)
    see_through(IMPORTS, lambda: left.count() or _with_news().count(), step, progress)
