"""Orders matching articles as the reader prefers, and keeps the reasons."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.variety import varied_order
from webapp.corpus.concepts import favour
from webapp.corpus.models import Article

RERANKED = 200
# How much an article's being opinionated adds to its merit.
PREFERENCES = {"facts": ("Facts first", -1.0), "": ("Balanced", 0.0), "opinion": ("Opinion first", 1.0)}
_NO_VECTOR = bytes(384)


@dataclass
class Ranked:
    article: Article
    by_words: int
    """Its place by the words alone, from 1."""
    preference: float
    favour: float
    lowered: bool = False
    """It stands lower than its merit, so that one stance does not fill the page."""


def rank(articles: Sequence[Article], order: str, subject_keys: Sequence[str], first: int = 1) -> list[Ranked]:
    """`articles` come by relevance, from place `first`."""
    weight = PREFERENCES.get(order, PREFERENCES[""])[1]
    ranked = [
        Ranked(article, place, weight * (article.opinionated - 0.5), favour(article, subject_keys))
        for place, article in enumerate(articles, first)
    ]
    if first > RERANKED:
        return ranked
    merits = [1 / (1 + each.by_words / 25) + 1.5 * each.preference for each in ranked]
    stances = [(round(each.favour * 1.5), each.article.genre == "factual") for each in ranked]
    order_found = varied_order(merits, [bytes(each.article.vector) or _NO_VECTOR for each in ranked], stances, 0.25)
    for place, pick in enumerate(order_found):
        ranked[pick].lowered = place > sum(merit > merits[pick] for merit in merits)
    return [ranked[pick] for pick in order_found]
