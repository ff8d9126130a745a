"""The state of a debate: who holds which stance, how many they are, and how that moved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np

from analysis.models.embedder import as_matrix, unit_rows
from analysis.shares import Share
from analysis.stances.grouping import wording
from webapp.corpus.models import Sentence
from webapp.searching.display import SIDE_WORDS
from webapp.searching.matches import sentences
from webapp.searching.timeline import Bins
from webapp.stances.shown import ShownGrouping, ShownStance

MAP_POINTS = 700
HOLDERS = 12
# An outlet with fewer opinions here may miss a stance by chance.
ENOUGH_TO_MISS = 5


@dataclass(frozen=True)
class Holder:
    name: str
    counts: list[int]
    """Its own opinions in each stance."""
    quoted: list[int]
    """For an outlet, the opinions of others that it carried."""
    sides: list[int]
    never: list[int]
    """The numbers, from 1, of the stances that an outlet neither holds nor quotes."""

    @property
    def cells(self) -> list[tuple[int, int, int]]:
        return list(zip(self.counts, self.quoted, self.sides, strict=True))


class DebateState:
    def __init__(self, shown: ShownGrouping) -> None:
        self.stances = [each for _, stances, _ in shown.sides for each in stances]
        found = {sentence.pk: sentence for sentence in sentences([key for each in self.stances for key in each.ids])}
        self.members = [[found[key] for key in each.ids if key in found] for each in self.stances]

    def shares(self, when: Callable[[Sentence], bool] = lambda sentence: True) -> list[Share]:
        """Each stance's share of the distinct voices. A voice can hold several, so they may add up to more than all."""
        voices = [{each.voice for each in _once(members) if when(each)} for members in self.members]
        everyone = len(set().union(*voices))
        return [Share(len(held), everyone) for held in voices]

    def around(self, day: date) -> list[tuple[Share, Share]]:
        before = self.shares(lambda each: bool(each.article.day and each.article.day < day))
        after = self.shares(lambda each: bool(each.article.day and each.article.day >= day))
        return list(zip(before, after, strict=True))

    @cached_property
    def days(self) -> list[date]:
        return sorted(each.article.day for members in self.members for each in members if each.article.day)

    def movement(self) -> dict[str, Any] | None:
        """The voices that held each stance in each period."""
        bins = Bins.covering((day.toordinal() for day in self.days), most=20)
        starts = sorted({bins.start(day.toordinal()) for day in self.days})
        if len(starts) < 2:
            return None
        series = []
        for stance, members in zip(self.stances, self.members, strict=True):
            spoke = {(bins.start(each.article.day.toordinal()), each.voice) for each in members if each.article.day}
            counts = Counter(start for start, _ in spoke)
            label = f"{SIDE_WORDS[stance.side].capitalize()}: {stance.title}"
            series.append(
                {"name": SIDE_WORDS[stance.side], "label": label, "counts": [counts[each] for each in starts]}
            )
        return bins.chart(starts, series)

    def opinion_map(self) -> list[dict[str, Any]] | None:
        """Each opinion on the plane in which the stances differ most."""
        total = sum(map(len, self.members))
        samples = [
            [s for s in each if s.vector][: max(5, MAP_POINTS * len(each) // max(total, 1))] for each in self.members
        ]
        if total < 5 or not all(samples):
            return None
        groups = [as_matrix(bytes(each.vector) for each in sample) for sample in samples]
        basis = np.stack([group.mean(0) for group in groups]) if len(groups) > 3 else np.concatenate(groups)
        plane = np.linalg.svd(basis - basis.mean(0), full_matrices=False)[2][:2]
        return [
            {
                "name": SIDE_WORDS[stance.side],
                "label": stance.title,
                "points": ((group - basis.mean(0)) @ plane.T).astype(float).round(3).tolist(),
                "texts": [each.text[:240] for each in sample],
                "links": [each.get_absolute_url() for each in sample],
            }
            for stance, sample, group in zip(self.stances, samples, groups, strict=True)
        ]

    def counterpoints(self) -> list[tuple[ShownStance, ShownStance]]:
        """Each stance for, beside the stance against that speaks to the most similar matter, and the reverse."""
        centres = {
            place: unit_rows(as_matrix(bytes(each.vector) for each in members if each.vector).sum(0))
            for place, members in enumerate(self.members)
        }
        pro, contra = ([place for place in centres if self.stances[place].side == side] for side in (1, -1))
        closest = sorted(
            ((one, other) for one in pro for other in contra), key=lambda p: -centres[p[0]] @ centres[p[1]]
        )
        pairs: list[tuple[int, int]] = []
        # First pairs of two new stances, then a partner for each that is left.
        for fresh_needed in (2, 1):
            for pair in closest:
                if len(set(pair) - {place for each in pairs for place in each}) >= fresh_needed:
                    pairs.append(pair)
        return [(self.stances[one], self.stances[other]) for one, other in pairs]

    def holders(self) -> dict[str, list[Holder]]:
        """Outlets, authors and quoted speakers against the stances."""
        own: dict[str, dict[str, Counter[int]]] = {
            role: defaultdict(Counter) for role in ("outlet", "author", "speaker")
        }
        carried: dict[str, Counter[int]] = defaultdict(Counter)
        for place, members in enumerate(self.members):
            for each in members:
                if each.kind == "reported":
                    own["speaker"][each.speaker][place] += 1
                    carried[each.article.outlet][place] += 1
                else:
                    own["author"][each.article.writer][place] += 1
                    own["outlet"][each.article.outlet][place] += 1
        return {role: self._table(counts, carried if role == "outlet" else {}) for role, counts in own.items()}

    def _table(self, own: dict[str, Counter[int]], carried: dict[str, Counter[int]]) -> list[Holder]:
        places, sides, rows = range(len(self.stances)), [stance.side for stance in self.stances], []
        for name in (own.keys() | carried.keys()) - {""}:
            counts, quoted = ([each.get(name, Counter())[place] for place in places] for each in (own, carried))
            enough = bool(carried) and sum(counts + quoted) >= ENOUGH_TO_MISS
            never = [place + 1 for place in places if enough and not counts[place] + quoted[place]]
            rows.append(Holder(name, counts, quoted, sides, never))
        loudest = sorted(rows, key=lambda row: (-sum(row.counts + row.quoted), row.name))[:HOLDERS]
        # Those who share a perspective stand together, from most for to most against.
        return sorted(loudest, key=lambda row: -float(np.dot(sides, row.counts)) / (sum(row.counts) + 1))


def _once(members: Iterable[Sentence]) -> Iterable[Sentence]:
    """One speech, quoted in thirty articles, is one voice."""
    return {wording(each.text): each for each in reversed(list(members))}.values()
