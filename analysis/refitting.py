"""The quick way to retrain: the reader's sentence heads are fitted again, on an unchanged encoder."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from safetensors.numpy import load_file
from scipy.optimize import minimize

from analysis.excerpts import Excerpt
from analysis.labels import SENTENCE_HEADS
from analysis.models.catalog import READER, SHIPPED, Array, ModelSpec, load_adapter
from analysis.models.encoder import softmax
from analysis.models.reader import Passage, score_sentences

ANCHOR_FILE = SHIPPED / "reader-anchor.safetensors"
# What it costs to change the scores of ordinary news, any weight at all, and one outlet's or author's scores.
NEWS_COST, WEIGHT_COST, OFFSET_COST = 8.0, 1.5, 1.0
LABELS_FOR_AN_OFFSET = 5


def with_ones(features: Array) -> Array:
    return np.hstack([features, np.ones((len(features), 1), features.dtype)])


def _anchor(reader: ModelSpec, width: int) -> Array:
    """The cost of a change of weights, as a quadratic form. News sentences' second moments stand in for the news."""
    moments = load_file(ANCHOR_FILE)["moments"] if reader.base == READER.base else np.zeros((width, width))
    return np.asarray(NEWS_COST * moments + WEIGHT_COST * np.eye(width))


def refit(reader: ModelSpec, excerpts: Sequence[Excerpt]) -> dict[str, Array]:
    """The reader's tensors, with new heads and with offsets for the voices that corrections cluster in."""
    tensors = load_adapter(reader.adapter)
    scored = score_sentences([Passage(each.text, each.spans, each.voices) for each in excerpts], reader)
    rows = [
        (label, scores.features, excerpt.voices)
        for excerpt, sentences in zip(excerpts, scored, strict=True)
        for label, scores in zip(excerpt.labels, sentences, strict=True)
    ]
    for head, names in SENTENCE_HEADS.items():
        if taught := [
            (names.index(label[head]), features, voices) for label, features, voices in rows if head in label
        ]:
            _refit_head(tensors, f"head.{head}", taught, _anchor(reader, len(taught[0][1]) + 1))
    return tensors


def _refit_head(
    tensors: dict[str, Array], head: str, taught: list[tuple[int, Array, tuple[str, ...]]], anchor: Array
) -> None:
    features = with_ones(np.stack([each for _, each, _ in taught])).astype(np.float64)
    counts = Counter(voice for _, _, voices in taught for voice in voices)
    voices = sorted(voice for voice, count in counts.items() if count >= LABELS_FOR_AN_OFFSET)
    spoken = np.array([[voice in own for voice in voices] for _, _, own in taught], float).reshape(len(taught), -1)
    weights = np.column_stack([tensors[f"{head}.weight"], tensors[f"{head}.bias"]])
    wanted = np.eye(len(weights))[[right for right, _, _ in taught]]

    # In these coordinates every direction of change costs the same, and the fit converges quickly.
    strengths, directions = np.linalg.eigh(anchor)
    whitening = directions / np.sqrt(strengths)
    inputs, start = np.hstack([features @ whitening, spoken / np.sqrt(OFFSET_COST)]), features @ weights.T

    def loss(flat: Array) -> tuple[float, Array]:
        change = flat.reshape(-1, len(weights))
        chances = softmax(start + inputs @ change)
        return flat @ flat / 2 - np.log((chances * wanted).sum(1) + 1e-12).sum(), flat + (
            inputs.T @ (chances - wanted)
        ).ravel()

    change = minimize(loss, np.zeros(inputs.shape[1] * len(weights)), jac=True, method="L-BFGS-B").x.reshape(
        -1, len(weights)
    )
    weights = weights + (whitening @ change[: len(anchor)]).T
    for name in [name for name in tensors if name.startswith(f"{head}.offset.")]:
        del tensors[name]
    tensors[f"{head}.weight"], tensors[f"{head}.bias"] = weights[:, :-1], weights[:, -1]
    tensors |= {
        f"{head}.offset.{voice}": row / np.sqrt(OFFSET_COST)
        for voice, row in zip(voices, change[len(anchor) :], strict=True)
    }
