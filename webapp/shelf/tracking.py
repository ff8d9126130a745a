"""Ranks a reader's tracked concepts by sentiment, without letting a few mentions lead."""

from dataclasses import dataclass
from datetime import timedelta

from analysis.shares import FEW, Share
from webapp.corpus.concepts import variants
from webapp.explore.grid import GridRow, rows_for
from webapp.searching.matches import Matches
from webapp.stories.front import opening_day

TREND_DAYS = 30


@dataclass(frozen=True)
class Standing:
    row: GridRow
    lately: Share

    @property
    def ranked(self) -> bool:
        return self.row.favourable.whole >= FEW

    @property
    def earlier(self) -> Share:
        return Share(self.row.favourable.part - self.lately.part, self.row.favourable.whole - self.lately.whole)

    @property
    def trend(self) -> str:
        """It moves only when each share lies outside the other's interval."""
        if min(self.lately.whole, self.earlier.whole) < FEW / 2:
            return "too few to say"
        pairs = ((self.lately, self.earlier), (self.earlier, self.lately))
        if any(one.interval[0] <= other.percent <= one.interval[1] for one, other in pairs):
            return "steady"
        return "rising" if self.lately.percent > self.earlier.percent else "falling"


def standings(scope: Matches, keys: list[str]) -> list[Standing]:
    """By the share in favour that each has at the least, with those of too few opinions last."""
    concepts, today = list(dict.fromkeys(variants(keys).values())), opening_day(scope.collections)
    recent = rows_for(Matches(scope.selection.but(since=today - timedelta(TREND_DAYS))), concepts) if today else None
    found = [
        Standing(row, recent[place].favourable if recent else Share(0, 0))
        for place, row in enumerate(rows_for(scope, concepts))
    ]
    return sorted(found, key=lambda each: (not each.ranked, -each.row.favourable.interval[0], each.row.concept.key))
