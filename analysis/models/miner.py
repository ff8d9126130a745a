"""What the miner finds in a review's sentence: opinions with their aspects, and which explains which."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from analysis.labels import Span
from analysis.models.catalog import MINER, Array
from analysis.models.encoder import encoder, softmax
from analysis.models.miner_input import (
    ASPECT,
    GAP_BANDS,
    GAP_GAIN,
    MAX_WORDS,
    OPINION,
    encode_words,
    gap_band,
    word_spans,
    words_of,
)

LINKED = 0.5


class Triplet(NamedTuple):
    aspect: Span | None
    opinion: Span
    tone: Array
    sure: float


class Tagged(NamedTuple):
    """Spans count code points. An aspect may have no opinion, and so be in no triplet."""

    aspects: list[Span]
    opinions: list[Span]
    triplets: list[Triplet]


def tag(sentence: str) -> Tagged:
    found, words = Tagged([], [], []), word_spans(sentence)
    for first in range(0, len(words), MAX_WORDS):
        for whole, part in zip(found, _tag_words(sentence, words[first : first + MAX_WORDS]), strict=True):
            whole.extend(part)  # type: ignore[attr-defined]
    return found


def _tag_words(sentence: str, words: list[Span]) -> Tagged:
    model = encoder(MINER)
    ids, (places,) = encode_words(model.tokenizer, [[sentence[start:end] for start, end in words]])
    states = model.states(ids)
    chances = softmax(model.head("tag", states[places[:-1]]))
    aspects, opinions = _runs(chances, ASPECT), _runs(chances, OPINION)

    def pooled(span: Span | None) -> Array:
        return np.asarray(
            states[places[span[0]] : max(places[span[1]], places[span[0]] + 1)].mean(0) if span else states[0]
        )

    def in_sentence(span: Span) -> Span:
        return words[span[0]][0], words[span[1] - 1][1]

    if not opinions:
        return Tagged([*map(in_sentence, aspects)], [], [])
    pairs = list(product([None, *aspects], opinions))
    gaps = GAP_GAIN * np.eye(GAP_BANDS)[[gap_band(*pair) for pair in pairs]]
    scores = _pair_scores("link", [(pooled(aspect), pooled(opinion)) for aspect, opinion in pairs], gaps)
    linked = _chance(scores[:, 0]).reshape(-1, len(opinions))
    # Each opinion takes its likeliest aspect, and any that has no likelier opinion: "great pool and gym".
    chosen = (linked == linked.max(0)) | (
        (linked == linked.max(1, keepdims=True)) & (linked > np.maximum(LINKED, linked[0]))
    )
    is_opinion = chances[:, OPINION] + chances[:, OPINION + 1]
    triplets = []
    for place in sorted(np.flatnonzero(chosen).tolist(), key=lambda place: pairs[place][1]):
        aspect, opinion = pairs[place]
        sure = float(is_opinion[slice(*opinion)].max() * linked.flat[place])
        triplets.append(Triplet(aspect and in_sentence(aspect), in_sentence(opinion), softmax(scores[place, 1:]), sure))
    return Tagged([*map(in_sentence, aspects)], [*map(in_sentence, opinions)], triplets)


def _runs(chances: Array, begins: int) -> list[Span]:
    """A word's role is chosen before whether it begins a span, so that doubt about the edge does not lose the span."""
    role = chances[:, begins] + chances[:, begins + 1]
    inside = role > np.maximum(chances[:, 0], 1 - role - chances[:, 0])
    runs: list[Span] = []
    for word in np.flatnonzero(inside).tolist():
        if runs and runs[-1][1] == word and chances[word, begins + 1] >= chances[word, begins]:
            runs[-1] = (runs[-1][0], word + 1)
        else:
            runs.append((word, word + 1))
    return runs


def explanation_chances(sentence: str, phrases: Sequence[str]) -> Array:
    """In row A and column B: the chance that, in this sentence, phrase B explains phrase A."""
    model = encoder(MINER)
    # In a fixed order, the answer cannot depend on which phrase is asked about first.
    ordered = sorted(set(phrases))
    ids, (_, *places) = encode_words(model.tokenizer, [words_of(text)[:MAX_WORDS] for text in (sentence, *ordered)])
    states = model.states(ids)
    pooled = {text: states[each[0] : each[-1] + 1].mean(0) for text, each in zip(ordered, places, strict=True)}
    scores = _pair_scores("explains", [(pooled[effect], pooled[cause]) for effect, cause in product(phrases, phrases)])
    differ = np.array([[effect != cause for cause in phrases] for effect in phrases])
    return np.asarray(_chance(scores.reshape(differ.shape)) * differ)


def _pair_scores(head: str, pairs: list[tuple[Array, Array]], *more: Array) -> Array:
    model = encoder(MINER)
    left, right = (np.stack(side) for side in zip(*pairs, strict=True))
    features = np.hstack([left, right, left * right, *more], dtype=np.float32)
    return model.head(head, np.maximum(model.head(f"{head}_inner", features), 0))


def _chance(logits: Array) -> Array:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
