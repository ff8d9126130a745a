"""Which stories lead on a given day."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from webapp.corpus.models import Article, Collection, State, Story
from webapp.curation.edition import Edition

STORIES = 10
WINDOW_DAYS = 4
HALF_LIFE_DAYS = 1.5
BUSY_SHARE = 0.5


def _articles(collections: Sequence[Collection]) -> QuerySet[Article]:
    return Article.objects.filter(collection__in=collections)


def opening_day(collections: Sequence[Collection]) -> date | None:
    """Today for a collection that is kept up; for an old one, its last busy day. None if nothing is dated."""
    dated = _articles(collections).exclude(day=None).filter(state__gte=State.PLACED)
    by_day = dated.values_list("day").annotate(Count("id")).order_by("-day")[:200]
    counts: list[tuple[date, int]] = [(day, count) for day, count in by_day if day]
    if not counts:
        return None
    if counts[0][0] >= timezone.localdate() - timedelta(1):
        return max(counts[0][0], timezone.localdate())
    usual = statistics.median_high([count for _, count in counts for _ in range(count)])
    return next(day for day, count in counts if count >= BUSY_SHARE * usual)


def adjacent_days(collections: Sequence[Collection], day: date) -> tuple[date | None, date | None]:
    days = _articles(collections).values_list("day", flat=True)
    return days.filter(day__lt=day).order_by("-day").first(), days.filter(day__gt=day).order_by("day").first()


def ranked_stories(collections: Sequence[Collection], day: date | None, edition: Edition) -> list[int]:
    """By independent outlets, each fading with the age of its latest piece, and by the opinion drawn."""
    if day is None:
        biggest = Story.objects.filter(collection__in=collections, size__gt=0).order_by(
            "-outlets", "-size", "-opinions"
        )
        return list(dict.fromkeys(edition.survivor(key) for key in biggest.values_list("pk", flat=True)[:100]))

    since = date.fromordinal(max(1, day.toordinal() - WINDOW_DAYS))
    recent = _articles(collections).filter(day__range=(since, day), original=None, found_story__isnull=False)
    outlets: dict[int, dict[str, float]] = defaultdict(dict)
    drawn: dict[int, float] = defaultdict(float)
    for key, found, published, outlet, opinions in recent.values_list("pk", "found_story", "day", "outlet", "opinions"):
        if (story := edition.story_of(key, found)) and published:
            freshness = 0.5 ** ((day - published).days / HALF_LIFE_DAYS)
            name = outlet or str(key)
            outlets[story][name] = max(freshness, outlets[story].get(name, 0))
            drawn[story] += freshness * opinions
    return sorted(
        outlets, key=lambda story: (-sum(outlets[story].values()) * (1 + 0.15 * math.log1p(drawn[story])), story)
    )


def front_stories(collections: Sequence[Collection], day: date | None, edition: Edition, with_pins: bool) -> list[int]:
    in_scope = set(Story.objects.filter(pk__in=edition.pins, collection__in=collections).values_list("pk", flat=True))
    pinned = [key for key in edition.pins if with_pins and key in in_scope]
    return list(dict.fromkeys(pinned + ranked_stories(collections, day, edition)))
