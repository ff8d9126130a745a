"""Judges a whole article from its sentences: its genre, its lean, and the snippets that stand for it."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from analysis.concepts import concept_key
from analysis.findings import DocumentReading, SentenceReading
from analysis.labels import GENRES
from analysis.models.catalog import SHIPPED, Array
from analysis.models.embedder import as_matrix, unit_rows
from analysis.models.encoder import softmax
from analysis.sentences import is_spliced, is_whole

WEIGHTS_FILE = SHIPPED / "articles.json"
MAX_SNIPPETS = 3
SNIPPET_OPINION = 0.5


@cache
def shipped_weights() -> dict[str, Array]:
    return {name: np.array(values) for name, values in json.loads(WEIGHTS_FILE.read_bytes()).items()}


def judge(reading: DocumentReading, weights: dict[str, Array] | None = None) -> None:
    weights = weights or shipped_weights()
    chances = softmax(weights["genre"] @ genre_features(reading))
    reading.genre = GENRES[chances.argmax()]
    reading.opinionated = float(chances[1] / 2 + chances[2])
    own = [s for s in reading.sentences if s.kind in ("author", "mixed")]
    reading.lean = sum(s.valence * s.opinion for s in own) / (1 + sum(s.opinion for s in own))

    candidates = opinion_candidates(reading) if reading.genre != "factual" else []
    if candidates:
        ranks = np.argsort(-(snippet_features(reading, candidates) @ weights["snippet"]), kind="stable")
        reading.snippets = [candidates[rank] for rank in ranks[:MAX_SNIPPETS]]
    else:
        reading.snippets = factual_snippets(reading.sentences)


def genre_features(reading: DocumentReading) -> Array:
    body = [s for s in reading.sentences if s.kind != "boilerplate"]
    if not body:
        return np.array([1.0, 0, 0, 0, 0, 0, 0])
    opinion = np.array([s.opinion for s in body])
    urging = [s.opinion * (s.time == "future") for s in body]
    title = reading.title.opinion if reading.title else opinion.mean()
    shares = [opinion.mean(), np.mean(opinion > 0.8), np.mean(urging), np.mean([s.reported for s in body])]
    return np.array([1.0, *np.sqrt(shares), opinion[-4:].mean() / 2, title / 2])


def opinion_candidates(reading: DocumentReading) -> list[SentenceReading]:
    own = [s for s in reading.sentences if s.kind in ("author", "mixed") and not is_spliced(s.text)]
    sure = [s for s in own if s.opinion >= SNIPPET_OPINION]
    return [s for s in sure if is_whole(s.text)] or sure


def snippet_features(reading: DocumentReading, candidates: Sequence[SentenceReading]) -> Array:
    vectors = as_matrix(s.vector for s in candidates)
    centre = unit_rows(np.array([s.opinion for s in candidates]) @ vectors)
    title, lead = as_matrix([reading.title.vector if reading.title else reading.vector, reading.vector])
    place = np.array([s.start for s in candidates]) / reading.sentences[-1].end
    words = np.array([len(s.text.split()) for s in candidates])
    return np.column_stack(
        [
            3 * vectors @ centre,
            3 * vectors @ title,
            3 * vectors @ lead,
            [s.opinion for s in candidates],
            [s.standalone for s in candidates],
            [abs(s.valence) for s in candidates],
            [s.time == "future" for s in candidates],
            [s.time == "past" for s in candidates],
            [s.text.endswith("?") for s in candidates],
            np.exp(-6 * place),
            np.exp(-6 * (1 - place)),
            np.minimum(words, 20) / 10,
            np.maximum(words - 35, 0) / 10,
        ]
    )


def factual_snippets(sentences: Sequence[SentenceReading]) -> list[SentenceReading]:
    """News puts what happened first, so these are the earliest plain facts that stand alone."""
    facts = [s for s in sentences if s.kind == "fact" and not is_spliced(s.text)]
    quotable = [s for s in facts if is_whole(s.text) and s.standalone > 0.5 and len(s.text.split()) >= 8]
    return quotable[:MAX_SNIPPETS] or facts[:1]


def paragraph_kind(sentences: Sequence[tuple[str, int]]) -> str:
    """A paragraph's label, from the kind and length of its sentences."""
    lengths: Counter[str] = Counter()
    for kind, length in sentences:
        lengths[kind] += length
    if not lengths:
        return ""
    commonest = lengths.most_common(1)[0][0]
    return "mixed" if commonest == "fact" and lengths["author"] else commonest


def own_sides(sentences: Sequence[SentenceReading]) -> dict[str, list[int]]:
    """How often the author is for and against each concept. What they quote does not count."""
    sides: dict[str, list[int]] = {}
    for sentence in sentences:
        for mention in sentence.concepts:
            if mention.side and sentence.kind in ("author", "mixed"):
                sides.setdefault(concept_key(mention.label), [0, 0])[mention.side < 0] += 1
    return sides
