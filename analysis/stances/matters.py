"""Clusters the opinions of one side by the matter that they speak to."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analysis.models.catalog import Array
from analysis.models.embedder import unit_rows
from analysis.rarity import rarities, terms_of

WORDS_WEIGHT = 0.375
VOCABULARY = 400
CORES_FROM = 300
# Clusters join while their opinions are on average this alike, where unrelated ones give about 0.
JOIN_ABOVE = 0.003
MOST_ON_A_SIDE = 6


def features(vectors: Array, texts: Sequence[str]) -> Array:
    """Meaning and shared words, less what all the opinions on the subject have in common."""
    words = [set(terms_of(text)) for text in texts]
    counts = Counter(term for each in words for term in each)
    weight = {term: min(rarities()[term], 3.5) * np.log(len(texts) / n) for term, n in counts.items() if n > 1}
    kept = sorted(weight, key=lambda term: (-weight[term] * counts[term] ** 0.5, term))[:VOCABULARY]
    columns = {term: column for column, term in enumerate(kept)}
    shared = np.zeros((len(texts), len(columns)), np.float32)
    for row, terms in enumerate(words):
        for term in terms & columns.keys():
            shared[row, columns[term]] = weight[term]
    joined = unit_rows(np.hstack([vectors, WORDS_WEIGHT * unit_rows(shared)]))
    return unit_rows(joined - joined.mean(0))


def likeness(points: Array) -> float:
    """How alike two different ones of these unit vectors are, on average."""
    return float((np.sum(points.sum(0) ** 2) / len(points) - 1) / (len(points) - 1)) if len(points) > 1 else 1.0


def evenly(count: int, most: int) -> slice:
    return slice(None, None, -(-count // most))


def dense_cores(points: Array, smallest: int) -> Array:
    """HDBSCAN's finest clusters, with -1 for a point in none."""
    from hdbscan import HDBSCAN

    if len(points) <= 3 * smallest:
        return np.full(len(points), -1)
    distances = np.sqrt(np.maximum(2 - 2 * (points @ points.T).astype(np.float64), 1e-9))
    np.fill_diagonal(distances, 0)
    finder = HDBSCAN(smallest, min_samples=1, metric="precomputed", cluster_selection_method="leaf")
    return np.asarray(finder.fit_predict(distances))


def find_matters(points: Array) -> Array:
    """A cluster for each point: dense cores take in the rest, and then join while they say the same."""
    labels, sample = np.full(len(points), -1), evenly(len(points), CORES_FROM)
    labels[sample] = dense_cores(points[sample], max(2, len(points[sample]) // 60))
    if labels.max() < 0:
        return np.zeros(len(points), int)
    return _settled(points, _settled(points, _joined(points, _settled(points, labels))))


def _settled(points: Array, labels: Array) -> Array:
    """Each point goes to the cluster whose other members it is most like. Bigger ones pull a little harder."""
    names = np.unique(labels[labels >= 0])
    inside = (labels[:, None] == names).astype(np.float32)
    alike = points @ (points.T @ inside) - inside
    return np.asarray(names[(alike / np.maximum(inside.sum(0) - inside, 1) ** 0.75).argmax(1)])


def _joined(points: Array, labels: Array) -> Array:
    names = np.unique(labels)
    inside = (labels[:, None] == names).astype(np.float32)
    sums, sizes, alive = inside.T @ points, inside.sum(0), list(range(len(names)))
    while len(alive) > 1:
        means = sums[alive] / sizes[alive, None]
        alike = means @ means.T - 9 * np.eye(len(alive))
        if alike.max() < JOIN_ABOVE and len(alive) <= MOST_ON_A_SIDE:
            break
        kept, gone = (alive[place] for place in np.unravel_index(alike.argmax(), alike.shape))
        sums[kept], sizes[kept] = sums[kept] + sums[gone], sizes[kept] + sizes[gone]
        labels = np.where(labels == names[gone], names[kept], labels)
        alive.remove(gone)
    return labels
