"""Takes debates from stage to stage, always serving first the reader who has seen nothing yet."""

import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from importlib import import_module

from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES
from analysis.models.encoder import encoder
from webapp.jobs.claims import claimed, unclaimed
from webapp.stances.answers import BOTH, Answers, final_stage, large_is_ready
from webapp.stances.models import Debate, Grouping, Stage

# As many as the small model reads in about a second on two cores.
DRAFT_OPINIONS = 120
# A waiting reader is noticed between chunks.
CHUNKS = {SMALL_SIDES: 24, LARGE_SIDES: 6}
SMALL_DEBATE = 60
READ_AHEAD_OPINIONS = 800
ABANDONED_AFTER = timedelta(minutes=30)


def unfinished() -> QuerySet[Debate]:
    recent = Debate.objects.filter(wanted__gt=timezone.now() - ABANDONED_AFTER, stage__lt=final_stage())
    # Reading ahead takes the large model only to debates that it can finish in about half a minute.
    recent = recent.exclude(read_ahead=True, stage=Stage.READ, total__gt=READ_AHEAD_OPINIONS)
    # A small debate, such as the devil's advocate's, is finished before a big one is improved.
    turn = Case(When(stage=Stage.ASKED, then=0), When(total__lte=SMALL_DEBATE, then=1), default=F("stage") + 1)
    return recent.annotate(turn=turn).order_by("read_ahead", "turn", "-wanted")


def pending() -> bool:
    return unclaimed(unfinished()).exists()


def step() -> bool:
    with claimed(unfinished(), 1) as mine:
        for debate in mine:
            advance(debate, lambda: _more_urgent_than(mine[0]))
    return bool(mine)


def _more_urgent_than(debate: Debate) -> bool:
    ahead = unfinished().filter(Q(pk=debate.pk) | Q(pk__in=unclaimed(Debate.objects.filter(read_ahead=False))))
    return ahead.values_list("pk", flat=True).first() not in (debate.pk, None)


def advance(debate: Debate, interrupted: Callable[[], bool] = lambda: False) -> None:
    """Make the next grouping. Answers are stored as they come, so an interruption loses nothing."""
    answers = Answers(debate.subject, debate.opinions)
    if debate.stage == Stage.ASKED:
        spec, ids = SMALL_SIDES, answers.unanswered(*BOTH)[:DRAFT_OPINIONS]
    elif debate.stage == Stage.DRAFTED:
        spec, ids = SMALL_SIDES, answers.unanswered(*BOTH)
    else:
        spec, ids = LARGE_SIDES, answers.unsure_first(answers.unanswered(LARGE_SIDES))
    chunk = DRAFT_OPINIONS if debate.stage == Stage.ASKED and not debate.read_ahead else CHUNKS[spec]
    for start in range(0, len(ids), chunk):
        if start and interrupted():
            return
        answers.ask(spec, ids[start : start + chunk])

    stances, other = answers.group(BOTH, check=large_is_ready() and bool(answers.unanswered(LARGE_SIDES)))
    if answers.unanswered(*BOTH):
        stage = Stage.DRAFTED
    else:
        stage = Stage.READ if answers.unanswered(LARGE_SIDES) else Stage.CHECKED
    Grouping.objects.get_or_create(
        debate=debate, stage=stage, defaults={"stances": [asdict(each) for each in stances], "other": other}
    )
    Debate.objects.filter(pk=debate.pk, stage__lt=stage).update(stage=stage, subject=answers.subject)


def warm_up() -> None:
    """Load what a first search needs before it comes, and the large model as soon as it is built."""
    import_module("hdbscan")
    encoder(SMALL_SIDES)
    while not large_is_ready():
        time.sleep(2)
    encoder(LARGE_SIDES)
