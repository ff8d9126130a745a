"""Genre and snippets. The few weights are fitted on these same articles, so the scores are cross-validated."""

from pathlib import Path

import numpy as np

from analysis.articles import judge
from analysis.evaluation.table import OURS, Table, macro_f1
from analysis.training.articles import Labelled, fit_weights, is_labelled_snippet, labelled_articles

FOLDS = 10


def cross_validated(labelled: list[Labelled]) -> dict[str, float]:
    for fold in range(FOLDS):
        weights = fit_weights([each for place, each in enumerate(labelled) if place % FOLDS != fold])
        for _, reading in labelled[fold::FOLDS]:
            judge(reading, weights)
    genres = [(label["genre"], reading.genre) for label, reading in labelled]
    hits = [
        any(is_labelled_snippet(first, label) for first in reading.snippets[:1])
        for label, reading in labelled
        if label["genre"] != "factual"
    ]
    return {
        "genre, macro-F1": macro_f1(*zip(*genres, strict=True)),
        "opinion and factual confused": float(np.mean([set(pair) == {"opinion", "factual"} for pair in genres])),
        "first snippet labelled": float(np.mean(hits)),
    }


def articles(data: Path) -> Table:
    return Table(f"`opinion/articles`, {FOLDS}-fold", {OURS: cross_validated(labelled_articles(data))})
