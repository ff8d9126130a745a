"""What an outlet, an author or a speaker says about what, and who says much the same."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from search.query import OneOf, all_of
from webapp.corpus.concepts import Variants
from webapp.corpus.engines import engine
from webapp.searching.facets import judged_concepts
from webapp.searching.matches import Matches
from webapp.searching.quotations import Quotation, quotations
from webapp.searching.selection import Selection

SUBJECTS = 10
NEAREST = 6
MIN_SHARED_SUBJECTS = 2
# The index field that names each kind of voice.
FIELDS = {"outlet": "outlet", "author": "writer", "speaker": "quoted"}


@dataclass(frozen=True)
class Position:
    concept: Variants
    praise: int
    blame: int
    quotation: Quotation | None


@dataclass(frozen=True)
class Neighbour:
    name: str
    agrees_on: list[str]


def voice_selection(role: str, name: str | None, collection: str) -> Selection:
    """One voice's own opinions, or those of all in that role. What an outlet quotes is not its own."""
    names = () if name is None else (name,)
    kinds = ("reported",) if role == "speaker" else ("author", "mixed")
    return Selection(collection=collection, kind=kinds).but(**{"source" if role == "outlet" else role: names})


def positions(matches: Matches) -> list[Position]:
    judged = sorted(judged_concepts(matches).items(), key=lambda each: (-sum(each[1]), each[0].key))[:SUBJECTS]
    clearest = [
        engine()
        .search(
            all_of([matches.opinions, OneOf("concept_for" if praise > blame else "concept_against", concept.keys)]), 1
        )
        .ids
        for concept, (praise, blame) in judged
    ]
    quoted = quotations([key for keys in clearest for key in keys])
    return [
        Position(concept, praise, blame, quoted.get(keys[0]) if keys else None)
        for (concept, (praise, blame)), keys in zip(judged, clearest, strict=True)
    ]


def nearest(role: str, name: str, own: list[Position], collection: str) -> list[Neighbour]:
    """Those whose leanings on this voice's subjects, set against everyone's, are most like its own."""
    everyone, field = Matches(voice_selection(role, None, collection)).opinions, FIELDS[role]
    leanings: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(own))
    unusual: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(own))
    for place, position in enumerate(own):
        praise, blame = (
            Counter(
                dict(
                    engine()
                    .search(all_of([everyone, OneOf(side, position.concept.keys)]), facets={field: 300})
                    .facets[field]
                )
            )
            for side in ("concept_for", "concept_against")
        )
        praise[name], blame[name] = position.praise, position.blame
        usual = (praise.total() - blame.total()) / (praise.total() + blame.total())
        for voice in praise | blame:
            net, count = praise[voice] - blame[voice], praise[voice] + blame[voice]
            leanings[voice][place] = net / count
            # Most opinions are criticism, so agreeing with everyone counts for less.
            unusual[voice][place] = (net - 0.8 * usual * count) / (count + 3)

    def likeness(voice: str) -> float:
        return float(np.dot(unusual[voice], unusual[name]) / (np.linalg.norm(unusual[voice]) + 0.3))

    neighbours = [
        Neighbour(
            voice, [p.concept.label for p, a, b in zip(own, leanings[voice], leanings[name], strict=True) if a * b > 0]
        )
        for voice in sorted(leanings.keys() - {name}, key=lambda voice: (-likeness(voice), voice))
        if likeness(voice) > 0
    ]
    return [each for each in neighbours if len(each.agrees_on) >= min(MIN_SHARED_SUBJECTS, len(own))][:NEAREST]
