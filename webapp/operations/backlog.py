"""Each kind of background job: how many wait, which have failed, and how to try one again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from webapp.corpus import pipeline
from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, State
from webapp.fetching import pictures
from webapp.fetching.models import PictureJob
from webapp.importing import work as uploads
from webapp.importing.models import Import
from webapp.jobs.queues import FETCHING, IMPORTS, READERS, Queue
from webapp.retraining import work as training
from webapp.retraining.models import Version
from webapp.reviews import work as reviews
from webapp.reviews.models import Entity, Review
from webapp.sources import items, polling
from webapp.sources.models import Feed
from webapp.stances import work as debates

Rows = QuerySet[Any]


@dataclass(frozen=True)
class Backlog:
    queue: Queue
    waiting: Rows
    failed: Rows | None = None
    retry: Callable[[Rows], object] = lambda rows: None
    cause: str = "error"
    """The field that says why one failed."""


def backlogs() -> dict[str, Backlog]:
    return {
        "uploads": Backlog(
            IMPORTS,
            uploads.waiting(),
            # One that was refused for what it holds is not kept, and would be refused again.
            Import.objects.filter(state=Import.State.FAILED).exclude(content=b"").only("name", "error"),
            lambda rows: rows.update(state=Import.State.QUEUED, attempts=0, error=""),
        ),
        "articles": Backlog(
            IMPORTS,
            pipeline.unfinished(),
            Article.objects.filter(state=State.FAILED).only("title", "entity", "error"),
            lambda rows: send_back(rows, State.WAITING),
        ),
        "reviews": Backlog(
            IMPORTS,
            Review.objects.filter(waiting=True),
            Review.objects.exclude(error="").defer("found"),
            lambda rows: rows.update(waiting=True, error=""),
        ),
        "graphs": Backlog(
            IMPORTS,
            Entity.objects.filter(waiting=True),
            Entity.objects.exclude(error="").only("name", "error"),
            reviews.outdate,
        ),
        "retraining": Backlog(
            IMPORTS,
            training.waiting(),
            Version.objects.filter(state=Version.State.FAILED).defer("weights").select_related("collection"),
            lambda rows: rows.update(state=Version.State.TRAINING, attempts=0, progress="waiting for a worker"),
            "progress",
        ),
        "stances": Backlog(READERS, debates.unfinished()),
        "feeds": Backlog(
            FETCHING,
            polling.due(),
            Feed.objects.filter(failures__gt=0, paused=False),
            lambda rows: rows.update(not_before=timezone.now()),
            "last_error",
        ),
        "pages": Backlog(FETCHING, items.due()),
        "pictures": Backlog(
            FETCHING,
            pictures.due(),
            PictureJob.objects.filter(failed=True),
            lambda rows: rows.update(failed=False, not_before=timezone.now()),
            "",
        ),
    }
