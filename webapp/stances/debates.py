"""Asks for a selection's stances, and waits for the first of them."""

import json
import time
from datetime import timedelta
from hashlib import blake2b

from django.db.models import Sum
from django.utils import timezone

from analysis.models.build import version
from analysis.models.catalog import EMBEDDER, LARGE_SIDES, READER, SMALL_SIDES
from webapp.corpus.engines import engine
from webapp.corpus.models import IDS_PER_ARTICLE, Article
from webapp.jobs.queues import READERS
from webapp.searching.matches import Matches
from webapp.stances.models import Debate, Grouping, Stage
from webapp.stances.subjects import subject_of
from webapp.stances.work import advance

MAX_OPINIONS = 3000
WAIT_SECONDS = 8
KEPT_FOR = timedelta(days=90)
# Raise this when the grouping itself changes, so that stored stances are made afresh.
GROUPING_FORMAT = 2


def request_debate(matches: Matches, read_ahead: bool = False) -> Debate | None:
    """The debate of these matches, with a worker on its way to it. None when nothing is judged."""
    subject = subject_of(matches)
    found = engine().search(matches.opinions, MAX_OPINIONS)
    return debate_of(subject, found.ids, found.total, read_ahead) if subject and found.total else None


def debate_of(subject: str, ids: list[int], total: int, read_ahead: bool = False) -> Debate:
    now = timezone.now()
    changes = Article.objects.filter(pk__in={key // IDS_PER_ARTICLE for key in ids}).aggregate(all=Sum("revision"))
    versions = [version(spec) for spec in (READER, EMBEDDER, SMALL_SIDES, LARGE_SIDES)]
    content = [GROUPING_FORMAT, versions, subject, total, ids, changes]
    debate, is_new = Debate.objects.defer("opinions").get_or_create(
        key=blake2b(json.dumps(content).encode(), digest_size=16).hexdigest(),
        defaults={"subject": subject, "total": total, "opinions": ids, "wanted": now, "read_ahead": read_ahead},
    )
    if is_new:
        Debate.objects.filter(wanted__lt=now - KEPT_FOR).only("key").delete()
    elif not read_ahead and (debate.stage < Stage.CHECKED or now - debate.wanted > timedelta(days=1)):
        Debate.objects.filter(pk=debate.pk).update(wanted=now, read_ahead=False)
    if debate.stage < Stage.CHECKED and not read_ahead:
        READERS.nudge(most=1)
    return debate


def wait_for(debate: Debate, stage: Stage) -> Grouping | None:
    """The best grouping, once it has reached `stage`; None after a while. Without workers, this process makes it."""
    deadline = time.monotonic() + WAIT_SECONDS
    reached = Grouping.objects.filter(debate=debate, stage__gte=stage).select_related("debate").order_by("-stage")
    # Without a broker, a worker that is alive still hears nothing.
    helped = reached.exists() or READERS.nudge(most=1)
    while not (grouping := reached.first()) and time.monotonic() < deadline:
        if helped and READERS.workers():
            time.sleep(0.03)
        else:
            advance(Debate.objects.get(pk=debate.pk))
    return grouping
