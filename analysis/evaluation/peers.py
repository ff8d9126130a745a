"""What a user would otherwise assemble. Each is left out where its package is not installed."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from analysis.models.catalog import EMBEDDER, Array

NAIVE_BAYES = "naive Bayes"


def naive_bayes(texts: Sequence[str], labels: Sequence[Any], unseen: Sequence[str]) -> list[Any]:
    return list(make_pipeline(CountVectorizer(binary=True), MultinomialNB()).fit(texts, labels).predict(unseen))


def polarities() -> dict[str, Callable[[str], float]]:
    """Lexicons that score a text from -1 to 1."""
    scorers: dict[str, Callable[[str], float]] = {}
    if find_spec("textblob"):
        from textblob import TextBlob

        scorers["TextBlob"] = lambda text: TextBlob(text).sentiment.polarity
    if find_spec("vaderSentiment"):
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        analyser = SentimentIntensityAnalyzer()
        scorers["VADER"] = lambda text: analyser.polarity_scores(text)["compound"]
    return scorers


def tone_of(polarity: float) -> str:
    return "positive" if polarity >= 0.05 else "negative" if polarity <= -0.05 else "neutral"


def subjectivities() -> dict[str, Callable[[str], bool]]:
    if not find_spec("textblob"):
        return {}
    from textblob import TextBlob

    return {"TextBlob": lambda text: TextBlob(text).sentiment.subjectivity >= 0.5}


@cache
def stock_encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(EMBEDDER.base, revision=EMBEDDER.revision, device="cpu")


@cache
def stock_vectors(texts: tuple[str, ...]) -> Array:
    return np.asarray(stock_encoder().encode(list(texts)))


def bertopic_labels(texts: Sequence[str], vectors: Array) -> list[int]:
    from bertopic import BERTopic

    np.random.seed(0)
    return list(BERTopic().fit_transform(list(texts), vectors)[0])


def given_the_number() -> dict[str, Callable[[Sequence[str], int], list[int]]]:
    """Clusterers that are told how many clusters there are."""

    def k_means(texts: Sequence[str], count: int) -> list[int]:
        return list(KMeans(count, n_init=10, random_state=0).fit_predict(stock_vectors(tuple(texts))))

    return {"stock embeddings, k-means given the number": k_means} if find_spec("sentence_transformers") else {}


def clusterers() -> dict[str, Callable[[Sequence[str]], list[int]]]:
    """Each gives a cluster for every text, or -1."""
    from hdbscan import HDBSCAN

    found: dict[str, Callable[[Sequence[str]], list[int]]] = {}
    if find_spec("sentence_transformers"):
        found["stock embeddings, HDBSCAN"] = lambda texts: list(HDBSCAN().fit_predict(stock_vectors(tuple(texts))))
    if find_spec("bertopic"):
        found["BERTopic"] = lambda texts: bertopic_labels(texts, stock_vectors(tuple(texts)))
    return found
