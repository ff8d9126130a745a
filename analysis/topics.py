"""Finds a collection's topics, and the topics within each, without being told how many there are."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from analysis.models.catalog import Array
from analysis.models.embedder import as_matrix, unit_rows
from analysis.stories import PROFILE

DIMENSIONS = 40
TOPICS, SUBTOPICS = range(3, 13), range(2, 7)
ARTICLES_FOR_EACH = 5
# Of the groupings that are nearly as distinct as the best, the one with fewest topics is taken.
NEARLY_AS_GOOD = 0.9
FITTED_ON = 3000


def _reduced(matrix: Array | csr_matrix) -> Array:
    left, strength, _ = randomized_svd(matrix, min(DIMENSIONS, *matrix.shape), random_state=0)
    return unit_rows(left * strength - (left * strength).mean(0))


def _features(vectors: Sequence[bytes], profiles: Sequence[bytes]) -> Array:
    """Meaning and shared words, in equal parts."""
    rows = [np.frombuffer(profile, PROFILE) for profile in profiles]
    cells = np.concatenate(rows)
    columns = np.unique(cells["term"], return_inverse=True)[1]
    starts = np.cumsum([0, *map(len, rows)])
    words = csr_matrix((cells["weight"].astype(np.float32), columns, starts), (len(rows), columns.max(initial=0) + 1))
    meaning = as_matrix(vectors)
    return unit_rows(np.hstack([_reduced(meaning - meaning.mean(0)), _reduced(normalize(words))]))


def _clusters(features: Array, sizes: range) -> Array:
    sample = features[:: -(-len(features) // FITTED_ON)]
    most = min(len(sample) // ARTICLES_FOR_EACH, len(np.unique(sample.round(4), axis=0)))
    fits = [KMeans(size, n_init=3, random_state=0).fit(sample) for size in sizes if size <= most]
    if not fits:
        return np.zeros(len(features), int)
    scores = [silhouette_score(sample, fit.labels_, sample_size=1200, random_state=0) for fit in fits]
    good_enough = max(scores) - (1 - NEARLY_AS_GOOD) * abs(max(scores))
    return np.asarray(
        next(fit for fit, score in zip(fits, scores, strict=True) if score >= good_enough).predict(features)
    )


def find_topics(vectors: Sequence[bytes], profiles: Sequence[bytes]) -> tuple[Array, Array]:
    """Each article's topic, and its subtopic within that."""
    features = _features(vectors, profiles)
    topics, subtopics = _clusters(features, TOPICS), np.zeros(len(features), int)
    for topic in np.unique(topics):
        inside = features[topics == topic]
        subtopics[topics == topic] = _clusters(unit_rows(inside - inside.mean(0)), SUBTOPICS)
    return topics, subtopics
