"""Concepts against sides, and the concepts worth adding to a search."""

import math
from dataclasses import dataclass

from analysis.shares import Share
from search.query import all_of
from webapp.corpus.concepts import Variants
from webapp.corpus.engines import engine
from webapp.searching.facets import SIDE_NAMES, concept_counts
from webapp.searching.matches import Matches, sides_toward
from webapp.searching.selection import Selection

CANDIDATES = 80
MIN_TOGETHER = 3


@dataclass(frozen=True)
class GridRow:
    concept: Variants
    counts: dict[str, int]
    selection: Selection

    @property
    def favourable(self) -> Share:
        """Of the opinions that take a side, those for it."""
        return Share(self.counts["positive"], self.counts["positive"] + self.counts["negative"])

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def cells(self) -> list[tuple[str, int, int, str]]:
        """The sentiment, its count and percentage, and the search that it narrows to."""
        return [
            (name, count, Share(count, self.total).percent, self.selection.but(sentiment=(name,)).url)
            for name, count in self.counts.items()
        ]


def rows_for(matches: Matches, concepts: list[Variants]) -> list[GridRow]:
    parts = [all_of([each.query, sides_toward(each)[name]]) for each in concepts for name in SIDE_NAMES]
    counts = iter(engine().counts(matches.opinions, parts))
    chosen = matches.selection
    return [
        GridRow(
            each,
            {name: next(counts) for name in SIDE_NAMES},
            chosen.but(concept=(*(key for key in chosen.concept if key not in each.keys), each.key), tab=""),
        )
        for each in concepts
    ]


def concept_grid(matches: Matches, size: int, part: slice = slice(None)) -> list[GridRow]:
    # A cell sets the sentiment, so one that was chosen before must not narrow its count.
    matches = Matches(matches.selection.but(sentiment=()))
    # The same request as `worth_adding` makes, so that the engine answers it once.
    named = engine().search(matches.opinions, facets={"concept": max(3 * size, CANDIDATES)}).facets["concept"]
    return rows_for(matches, [concept for concept, _ in concept_counts(matches, named, size)[part]])


def worth_adding(matches: Matches, most: int = 8) -> list[Variants]:
    """The concepts that come up in these opinions far more than in the collection at large."""
    if matches.is_empty:
        return []
    found = engine().search(matches.opinions, facets={"concept": CANDIDATES})
    everything = Matches(matches.selection.scope)
    counted = concept_counts(matches, found.facets["concept"], CANDIDATES // 3)
    typed = matches.selection.q.casefold()
    together = [
        (each, count)
        for each, count in counted
        if MIN_TOGETHER <= count < 0.9 * found.total and not any(key in typed for key in each.keys)
    ]
    total, *overall = engine().counts(everything.opinions, [all_of([]), *(each.query for each, _ in together)])
    merit = {
        each: count * math.log(count / found.total * total / max(anywhere, 1))
        for (each, count), anywhere in zip(together, overall, strict=True)
    }
    return [each for each in sorted(merit, key=merit.__getitem__, reverse=True) if merit[each] > 0][:most]
