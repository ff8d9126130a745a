"""Fits the few weights that turn sentence labels into a genre and snippets."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from analysis.articles import WEIGHTS_FILE, genre_features, opinion_candidates, snippet_features
from analysis.datasets import Row, news, rows
from analysis.findings import Document, DocumentReading, SentenceReading
from analysis.labels import GENRES
from analysis.models.catalog import Array
from analysis.reading import read_documents

Labelled = tuple[Row, DocumentReading]


def labelled_articles(data: Path) -> list[Labelled]:
    labels = rows(data, "opinion/articles/dev")
    wanted = {label["article"] for label in labels}
    texts = {row["id"]: Document(row["text"], row["title"]) for row in news(data) if row["id"] in wanted}
    return list(zip(labels, read_documents([texts[label["article"]] for label in labels]), strict=True))


def is_labelled_snippet(sentence: SentenceReading, label: Row) -> bool:
    overlaps = (min(end, sentence.end) - max(start, sentence.start) for start, end in label["snippets"])
    return any(2 * overlap > sentence.end - sentence.start for overlap in overlaps)


def fit_weights(articles: Sequence[Labelled]) -> dict[str, Array]:
    features = np.array([genre_features(reading) for _, reading in articles])
    genres = [GENRES.index(label["genre"]) for label, _ in articles]
    classifier = LogisticRegression(C=20, class_weight="balanced", max_iter=1000).fit(features[:, 1:], genres)

    choices = []
    for label, reading in articles:
        candidates = opinion_candidates(reading)
        right = np.array([is_labelled_snippet(sentence, label) for sentence in candidates])
        if label["genre"] != "factual" and right.any():
            choices.append((snippet_features(reading, candidates), right))

    def loss(weights: Array) -> float:
        misses = [logsumexp(rows @ weights) - np.mean(rows[right] @ weights) for rows, right in choices]
        return float(np.sum(misses) + 0.5 * weights @ weights)

    return {
        "genre": np.column_stack([classifier.intercept_, classifier.coef_]),
        "snippet": minimize(loss, np.zeros(choices[0][0].shape[1])).x,
    }


def train_articles(data: Path) -> None:
    weights = fit_weights(labelled_articles(data))
    WEIGHTS_FILE.write_text(json.dumps({name: values.round(3).tolist() for name, values in weights.items()}) + "\n")
