"""Topics with their size, their activity over time, and whether they are rising."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.core.cache import cache
from django.db.models import Count, Max

from analysis.models.embedder import as_matrix
from webapp.corpus.models import Collection
from webapp.topics.models import Membership, Topic

RECENT_DAYS = 14
# In standard deviations above what its earlier share would give.
RISING = 2.5
RELATED = 4
# A corrected date shows within this time.
KEPT_SECONDS = 300


@dataclass
class ShownTopic:
    topic: Topic
    size: int = 0
    days: Counter[int] = field(default_factory=Counter)
    subtopics: list["ShownTopic"] = field(default_factory=list)
    surge: float = 0.0
    outline: str = ""
    """Its activity, as the points of a line 100 wide and 20 high."""

    @property
    def rising(self) -> bool:
        return self.surge >= RISING


def topics_of(collections: Sequence[Collection]) -> dict[int, ShownTopic]:
    """Topics and subtopics, the biggest first."""
    shown = {topic.pk: ShownTopic(topic) for topic in Topic.objects.filter(collection__in=collections)}
    for key, day, count in _days_of(list(shown)):
        for each in (shown[key], shown[shown[key].topic.parent_id or key]):
            each.size += count
            each.days.update({day.toordinal(): count} if day else {})
    ordered = sorted(shown.values(), key=lambda each: (-each.size, each.topic.pk))
    everything = sum((each.days for each in ordered if each.topic.parent_id), Counter[int]())
    for each in ordered:
        if each.topic.parent_id:
            shown[each.topic.parent_id].subtopics.append(each)
        if each.days:
            each.surge, each.outline = _surge(each.days, everything), _outline(each.days, everything)
    return {each.topic.pk: each for each in ordered}


def _days_of(topics: list[int]) -> list[tuple[int, date | None, int]]:
    """Each subtopic's articles on each day. That takes a pass over all articles, so it is kept until they change."""
    members = Membership.objects.filter(subtopic__in=topics)
    state = (topics, members.aggregate(Count("pk"), Max("pk")))
    counted = members.values_list("subtopic", "article__day").annotate(Count("article"))
    return cache.get_or_set(f"topic-days-{hash(repr(state))}", lambda: list(counted), KEPT_SECONDS) or []


def _surge(days: Counter[int], everything: Counter[int]) -> float:
    since = max(everything) - min(RECENT_DAYS, (max(everything) - min(everything)) // 3)
    recent, all_recent = (sum(count for day, count in each.items() if day > since) for each in (days, everything))
    expected = all_recent * (days.total() - recent) / (everything.total() - all_recent)
    return (recent - expected) / math.sqrt(expected + 1)


def _outline(days: Counter[int], everything: Counter[int], steps: int = 25) -> str:
    first, span = min(everything), max(everything) - min(everything) + 1
    heights = Counter[int]()
    for day, count in days.items():
        heights[(day - first) * min(steps, span) // span] += count
    width, top = 100 / max(min(steps, span) - 1, 1), max(heights.values())
    return " ".join(f"{step * width:.0f},{19 - 18 * heights[step] / top:.0f}" for step in range(min(steps, span)))


def related(shown: ShownTopic, others: Sequence[ShownTopic]) -> list[ShownTopic]:
    """The nearest in meaning at the same level."""
    level = [each for each in others if bool(each.topic.parent_id) == bool(shown.topic.parent_id) and each != shown]
    likeness = as_matrix(bytes(each.topic.centre) for each in level) @ as_matrix([bytes(shown.topic.centre)])[0]
    return [level[place] for place in (-likeness).argsort()[:RELATED]]
