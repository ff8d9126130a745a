"""Moves stored articles on, a batch at a time: read, placed in a story, indexed."""

import logging
import time
from collections.abc import Callable

from django.db.models import QuerySet

from search.engine import EngineDown
from webapp.corpus import indexing, placing, reading
from webapp.corpus.models import Article, State
from webapp.corpus.signals import caught_up
from webapp.jobs.claims import heartbeat, unclaimed
from webapp.jobs.queues import IMPORTS

log = logging.getLogger(__name__)

# Placing and indexing cost less in larger batches, so they wait for this many while reading goes on.
SETTLE_AT = 64


def unfinished() -> QuerySet[Article]:
    return Article.objects.filter(state__lt=State.READY)


def pending() -> bool:
    return unclaimed(unfinished()).exists()


def step() -> bool:
    if Article.objects.filter(state=State.READ).count() < SETTLE_AT and reading.read_batch():
        return True
    placed = placing.place_batch()
    indexed = indexing.index_batch()
    if indexed and not unfinished().exists():
        caught_up.send_robust(Article)
    return indexed or placed or reading.read_batch()


def finish(articles: QuerySet[Article], progress: Callable[[int], object] = lambda left: None) -> None:
    """Return when these are searchable or have failed. Without workers, this process does the work."""
    left = articles.filter(state__lt=State.READY)
    helped = IMPORTS.nudge()
    warned = False
    with heartbeat:
        while count := left.count():
            progress(count)
            try:
                if (helped and IMPORTS.workers()) or not step():
                    time.sleep(0.2)
            except EngineDown as error:
                if not warned:
                    log.warning("%s Waiting for it.", error)
                warned = True
                time.sleep(1)
    progress(0)
