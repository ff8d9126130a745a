"""What a selection's opinions are for or against."""

from collections import Counter

from search.query import Or, wanted_words
from webapp.corpus import concepts
from webapp.corpus.engines import engine
from webapp.searching.matches import Matches
from webapp.searching.selection import MAX_SUBJECT_CHARACTERS

CANDIDATES = 40


def subject_of(matches: Matches) -> str:
    """The subject chosen, or the words typed, or the concept chosen, or the one most disputed."""
    words = wanted_words(matches.parsed)
    typed = words[0] if words and isinstance(matches.parsed, Or) else " ".join(words)
    chosen = matches.selection.subject or typed or (matches.concepts[-1].label if matches.concepts else "")
    if not chosen:
        chosen = next((concept.label for concept in disputed_concepts(matches)), "")
    return " ".join(chosen.split())[:MAX_SUBJECT_CHARACTERS]


def disputed_concepts(matches: Matches) -> list[concepts.Variants]:
    """The concepts that the matches judge, those that they disagree on most first."""
    sides = engine().search(matches.opinions, facets={"concept_for": CANDIDATES, "concept_against": CANDIDATES}).facets
    variants = concepts.variants(key for counts in sides.values() for key, _ in counts)
    praise, blame = Counter[concepts.Variants](), Counter[concepts.Variants]()
    for tally, counts in ((praise, sides["concept_for"]), (blame, sides["concept_against"])):
        for key, count in counts:
            tally[variants[key]] += count
    return sorted(praise | blame, key=lambda each: (-(praise[each] + 0.5) * (blame[each] + 0.5), each.key))
