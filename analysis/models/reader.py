"""What the reader model makes of each sentence of a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.labels import Span
from analysis.models.catalog import READER, Array
from analysis.models.encoder import Encoder, encoder, on_all_cores, softmax
from analysis.models.reader_input import POINTER_GAIN, Window, windows

MAX_SPAN_TOKENS = 10


class Name(NamedTuple):
    start: int
    end: int
    is_person: bool


class Pointer(NamedTuple):
    start: int
    end: int
    chance: float


@dataclass(frozen=True)
class SentenceScores:
    """Chances in the order of `analysis.labels`. Tone, target and speaker assume an opinion."""

    kind: Array
    standalone: float
    time: Array
    tone: Array
    names: list[Name]
    target: Pointer | None
    speaker: Pointer | None
    _offsets: Array
    _side_logits: Array

    def side_toward(self, start: int, end: int) -> Array:
        """The chances that the sentence is against, neither and for what it names in this span."""
        inside = (self._offsets[:, 0] < end) & (self._offsets[:, 1] > start)
        return softmax(self._side_logits[inside].mean(0)) if inside.any() else np.array([0.0, 1.0, 0.0])


def score_sentences(documents: Sequence[tuple[str, Sequence[Span]]]) -> list[list[SentenceScores]]:
    model = encoder(READER)
    jobs = [
        (number, text, window)
        for number, (text, spans) in enumerate(documents)
        for window in windows(model.tokenizer, text, spans)
    ]
    scored = on_all_cores(lambda job: _score_window(model, job[1], job[2]), jobs)
    results: list[list[SentenceScores]] = [[] for _ in documents]
    for (number, _, _), scores in zip(jobs, scored, strict=True):
        results[number] += scores
    return results


def _score_window(model: Encoder, text: str, window: Window) -> list[SentenceScores]:
    states = model.states(window.ids, model.heads["shape.weight"][window.shapes])
    pooled = np.stack([states[first:end].mean(0) for first, end in window.sentences])
    kind, standalone, time, tone = (
        softmax(model.head(name, pooled)) for name in ("kind", "standalone", "time", "tone")
    )
    tags, targets = model.head("name", states).argmax(1).tolist(), model.head("target", states).T
    asks = model.head("asks", pooled).reshape(len(pooled), 2, -1)
    answers = model.head("answers", states).reshape(len(states), 2, -1)
    speakers = softmax(np.einsum("sew,tew->set", asks, answers) * POINTER_GAIN / asks.shape[2])
    sides = model.head("side", states)
    offsets = window.offsets.tolist()

    scores = []
    for row, (first, end) in enumerate(window.sentences):
        edges = softmax(targets[:, first:end])
        own = offsets[first:end]
        scores.append(
            SentenceScores(
                kind=kind[row],
                standalone=float(standalone[row, 1]),
                time=time[row],
                tone=tone[row],
                names=_names(text, own[:-1], tags[first : end - 1]),
                target=_pointer(text, own[:-1], edges[:, :-1], 1 - float(edges[0, -1])),
                speaker=_pointer(text, offsets[1:], speakers[row, :, 1:], 1 - float(speakers[row, 0, 0])),
                _offsets=window.offsets[first:end],
                _side_logits=sides[first:end],
            )
        )
    return scores


def _whole_words(text: str, start: int, end: int) -> Span:
    while 0 < start < end and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
        end += 1
    return start, end


def _pointer(text: str, offsets: list[list[int]], edges: Array, chance: float) -> Pointer | None:
    """The likeliest span, given the chances that each token is its first and its last."""
    if not offsets:
        return None
    starts = np.argsort(edges[0])[-4:].tolist()
    spans = [(first, first + int(edges[1, first : first + MAX_SPAN_TOKENS].argmax())) for first in starts]
    first, last = max(spans, key=lambda span: edges[0, span[0]] * edges[1, span[1]])
    start, end = offsets[first][0], offsets[last][1]
    return Pointer(*_whole_words(text, start, end), chance) if start < end else None


def _names(text: str, offsets: list[list[int]], tags: list[int]) -> list[Name]:
    runs: list[list[int]] = []
    for index, tag in enumerate(tags):
        if not tag:
            continue
        follows = bool(runs) and runs[-1][-1] == index - 1
        # Neighbouring words are one name, unless a person's begins after another kind: "Republican Mitt Romney".
        if follows and not (tag == 1 and tags[index - 1] > 2 and offsets[index][0] > offsets[index - 1][1]):
            runs[-1].append(index)
        else:
            runs.append([index])
    names: list[Name] = []
    for run in runs:
        start, end = _whole_words(text, offsets[run[0]][0], offsets[run[-1]][1])
        if start < end and (not names or start >= names[-1].end):
            names.append(Name(start, end, tags[run[0]] <= 2))
    return names
