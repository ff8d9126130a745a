"""What a selection's opinions are for or against."""

import math

from analysis.rarity import rarities, terms_of
from search.query import Or, wanted_words
from webapp.corpus import concepts
from webapp.searching.facets import judged_concepts
from webapp.searching.matches import Matches
from webapp.searching.selection import MAX_SUBJECT_CHARACTERS

TELLING_RARITY = 2.8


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
    judged = judged_concepts(matches)

    def dispute(concept: concepts.Variants) -> float:
        praise, blame = judged[concept]
        # A story's own subject goes before a name that is in every story.
        fame = math.sqrt(concept.articles + 20) if matches.selection.story else 1
        # "The plan" and "the president" are judged often, and say nothing alone.
        rarest = max((rarities()[term] for term in terms_of(concept.label)), default=0)
        telling = 1 if not concept.label.islower() or " " in concept.label else min(1, rarest / TELLING_RARITY) ** 4
        return float((praise + 0.5) * (blame + 0.5) * telling / fame)

    return sorted(judged, key=lambda concept: (-dispute(concept), concept.key))
