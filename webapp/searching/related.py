"""Opinions that speak to a text, whether or not they use all its words."""

import re

import numpy as np

from analysis.models.embedder import as_matrix, embed
from analysis.rarity import rarities, term_of
from search.query import Words, all_of, any_of, equals
from webapp.corpus.engines import engine
from webapp.corpus.models import Sentence
from webapp.searching.matches import Matches

TELLING_WORDS = 10
CANDIDATES = 600
MIN_SIMILARITY = 0.35


def related_opinions(matches: Matches, text: str, most: int) -> dict[int, float]:
    """Found by the text's rarer words, and ordered by meaning. Only the selection's filters apply."""
    words = sorted(set(re.findall(r"\w+", text.lower())), key=lambda word: (-rarities()[term_of(word)], word))
    telling = [word for word in words[:TELLING_WORDS] if rarities()[term_of(word)] > 0.7] or words[:TELLING_WORDS]
    query = all_of([equals("record", "opinion"), any_of(map(Words, telling)), matches.filters])
    found = Sentence.objects.filter(pk__in=engine().search(query, CANDIDATES, order=None).ids).exclude(vector=b"")
    vectors = dict(found.values_list("pk", "vector"))
    if not vectors:
        return {}
    similarity = as_matrix(map(bytes, vectors.values())) @ as_matrix(embed([text]))[0]
    keys = list(vectors)
    best = np.argsort(-similarity, kind="stable")[:most]
    return {keys[place]: float(similarity[place]) for place in best if similarity[place] >= MIN_SIMILARITY}
