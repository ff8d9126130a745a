"""Opinions that speak to a text, whether or not they use all its words."""

import re

import numpy as np

from analysis.models.embedder import as_matrix, embed
from analysis.rarity import rarities, term_of, terms_of
from search.query import Words, all_of, any_of, equals
from webapp.corpus.engines import engine
from webapp.corpus.models import Sentence
from webapp.searching.matches import Matches

TELLING_WORDS = 10
CANDIDATES = 600
WORDS_WEIGHT = 0.6
LEAST_NEARNESS, SHARE_OF_BEST = 0.45, 0.65


def related_opinions(matches: Matches, text: str, most: int) -> dict[int, float]:
    """Found by the text's rarer words, and ordered by meaning. Only the selection's filters apply."""
    words = sorted(set(re.findall(r"\w+", text.lower())), key=lambda word: (-rarities()[term_of(word)], word))
    telling = [word for word in words[:TELLING_WORDS] if rarities()[term_of(word)] > 0.7] or words[:TELLING_WORDS]
    query = all_of([equals("record", "opinion"), any_of(map(Words, telling)), matches.filters])
    found = Sentence.objects.filter(pk__in=engine().search(query, CANDIDATES, order=None).ids).exclude(vector=b"")
    if not (rows := list(found.values_list("pk", "vector", "text"))):
        return {}
    meaning = as_matrix(bytes(vector) for _, vector, _ in rows) @ as_matrix(embed([text]))[0]
    # The vectors tell a subject's matters apart better than they tell subjects, so rare shared words count too.
    weights = {term_of(word): rarities()[term_of(word)] ** 2 + 1e-6 for word in telling}
    shared = [sum(weights.get(term, 0) for term in set(terms_of(each))) for _, _, each in rows]
    nearness = meaning + WORDS_WEIGHT * np.array(shared) / sum(weights.values())
    best = np.argsort(-nearness, kind="stable")[:most]
    least = max(LEAST_NEARNESS, SHARE_OF_BEST * nearness[best[:3]].min())
    return {rows[place][0]: float(nearness[place]) for place in best if nearness[place] >= least}
