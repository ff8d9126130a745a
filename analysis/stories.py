"""Decides which story an arriving article belongs to, by meaning, shared words and nearness in time."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.models.catalog import Array
from analysis.models.embedder import as_matrix, unit_rows
from analysis.rarity import BUCKETS, rarities, terms_of

PROFILE = np.dtype([("term", "<u4"), ("weight", "<f2")])
PROFILE_TERMS = 300
REACH_DAYS = 5
MAX_NEIGHBOURS = 1500
# How many recent articles show which words are in every story just now, and so tell none apart.
BACKGROUND = 300

# The log odds that two articles are on one event: a logistic fit to the round-ups of 2018.
BY_WORDS, BY_MEANING, BASE_ODDS = 10.45, 8.55, -8.67
NEXT_DAY, EACH_LATER_DAY, UNDATED = -0.94, -1.8, -2.0
JOIN_AT = -0.75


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


def _shared_words(article: Profile, others: Sequence[Profile]) -> Array:
    rows = [np.frombuffer(each.terms, PROFILE) for each in (article, *others)]
    cells, owners = np.concatenate(rows), np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    terms = cells["term"].astype(np.intp)
    holders = np.bincount(terms)[terms] - 1
    weights = cells["weight"] * np.log((max(len(others), BACKGROUND) + 5) / (holders + 5))
    own = np.zeros(BUCKETS)
    own[terms[: len(rows[0])]] = weights[: len(rows[0])]
    products, squares = (np.bincount(owners, each, len(rows)) for each in (own[terms] * weights, weights**2))
    return np.asarray(products[1:] / np.maximum(np.sqrt(squares[0] * squares[1:]), 1e-9))


def choose_story(article: Profile, members: Sequence[tuple[int, Profile]]) -> int | None:
    """The story whose nearby articles are most like this one on average, or None to begin a new one."""
    if not members:
        return None
    others = [profile for _, profile in members]
    meaning = as_matrix(each.vector for each in others) @ as_matrix([article.vector])[0]
    days = np.array([abs((article.day or 0) - (each.day or 0)) for each in others])
    by_time = NEXT_DAY * (days > 0) + EACH_LATER_DAY * np.maximum(days - 1, 0) if article.day else UNDATED
    odds = BASE_ODDS + BY_WORDS * np.sqrt(_shared_words(article, others)) + BY_MEANING * meaning + by_time
    near = days <= REACH_DAYS
    stories, places = np.unique(np.array([story for story, _ in members])[near], return_inverse=True)
    means = np.bincount(places, odds[near]) / np.bincount(places)
    return int(stories[means.argmax()]) if len(means) and means.max() >= JOIN_AT else None


def typical_title(headlines: Sequence[tuple[str, bytes, float]]) -> str:
    """Of (title, vector, how opinionated), the title that is nearest the middle and plainest."""
    if not all(vector for _, vector, _ in headlines):
        return headlines[0][0]
    vectors = as_matrix(vector for _, vector, _ in headlines)
    merit = vectors @ unit_rows(vectors.mean(0)) - 0.15 * np.array([slant for _, _, slant in headlines])
    return headlines[int(merit.argmax())][0]
