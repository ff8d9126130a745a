"""Decides which story an arriving article belongs to, by meaning, shared words and nearness in time."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.models.embedder import as_matrix, unit_rows
from analysis.rarity import rarities, terms_of

PROFILE = np.dtype([("term", "<u4"), ("weight", "<f2")])
PROFILE_TERMS = 150
REACH_DAYS = 5
MAX_NEIGHBOURS = 1500


class Profile(NamedTuple):
    day: int | None
    vector: bytes
    terms: bytes


def term_profile(title: str, text: str) -> bytes:
    """The terms that most set the article apart. Names are rare words, so they weigh most."""
    counts = Counter(terms_of(title) * 2 + terms_of(text[:600]) + terms_of(text[:20_000]))
    terms = np.fromiter(counts, np.uint32)
    weights = (1 + np.log(np.fromiter(counts.values(), float))) * rarities()[terms]
    best = np.argsort(-weights, kind="stable")[:PROFILE_TERMS]
    return np.rec.fromarrays([terms[best], weights[best]], dtype=PROFILE).tobytes()


def choose_story(article: Profile, members: Sequence[tuple[int, Profile]]) -> int | None:
    """The story to join, of those that the nearby articles are in, or None to begin a new one."""
    return None


def typical_title(headlines: Sequence[tuple[str, bytes, float]]) -> str:
    """Of (title, vector, how opinionated), the title that is nearest the middle and plainest."""
    if not all(vector for _, vector, _ in headlines):
        return headlines[0][0]
    vectors = as_matrix(vector for _, vector, _ in headlines)
    merit = vectors @ unit_rows(vectors.mean(0)) - 0.15 * np.array([slant for _, _, slant in headlines])
    return headlines[int(merit.argmax())][0]
