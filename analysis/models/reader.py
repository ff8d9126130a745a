"""What the reader model makes of each sentence of a text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.labels import SENTENCE_HEADS, Span
from analysis.models.catalog import READER, Array, ModelSpec
from analysis.models.encoder import Encoder, encoder, on_all_cores, softmax
from analysis.models.reader_input import POINTER_GAIN, QUOTED, Window, windows

MAX_SPAN_TOKENS = 10
# What a token gains as a speaker by where it stands, chosen on the dev passages.
SAME_SENTENCE, IN_QUOTATION, A_NAME, EACH_EARLIER, EACH_LATER, NOBODY = 3, -4, 1, -1.5, -3, -4

_JOINED_AFTER = re.compile(r"[-'’][A-Z][a-z]+")
_JOINED_BEFORE = re.compile(r"\b[A-Z][a-z]*[-'’]$")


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
    features: Array
    """What the sentence heads read."""
    _offsets: Array
    _side_logits: Array

    def side_toward(self, start: int, end: int) -> Array:
        """The chances that the sentence is against, neither and for what it names in this span."""
        inside = (self._offsets[:, 0] < end) & (self._offsets[:, 1] > start)
        return softmax(self._side_logits[inside].mean(0)) if inside.any() else np.array([0.0, 1.0, 0.0])


class Passage(NamedTuple):
    text: str
    spans: Sequence[Span]
    voices: tuple[str, ...] = ()


def as_one_sentence(text: str) -> Passage:
    return Passage(text, [(0, len(text))] if text.strip() else [])


def score_sentences(documents: Sequence[Passage], reader: ModelSpec = READER) -> list[list[SentenceScores]]:
    model = encoder(reader)
    jobs = [
        (number, passage, window)
        for number, passage in enumerate(documents)
        for window in windows(model.tokenizer, passage.text, passage.spans)
    ]
    scored = on_all_cores(lambda job: _score_window(model, job[1], job[2]), jobs)
    results: list[list[SentenceScores]] = [[] for _ in documents]
    for (number, _, _), scores in zip(jobs, scored, strict=True):
        results[number] += scores
    return results


def _score_window(model: Encoder, passage: Passage, window: Window) -> list[SentenceScores]:
    text = passage.text
    states = model.states(window.ids, model.heads["shape.weight"][window.shapes])
    pooled = np.stack([states[first:end].mean(0) for first, end in window.sentences])
    kind, standalone, time, tone = (softmax(model.head(name, pooled, passage.voices)) for name in SENTENCE_HEADS)
    tags, targets = model.head("name", states).argmax(1).tolist(), model.head("target", states).T
    asks = model.head("asks", pooled).reshape(len(pooled), 2, -1)
    answers = model.head("answers", states).reshape(len(states), 2, -1)
    speakers = softmax(
        np.einsum("sew,tew->set", asks, answers) * POINTER_GAIN / asks.shape[2] + _speaker_prior(window, tags)[:, None]
    )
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
                features=pooled[row],
                _offsets=window.offsets[first:end],
                _side_logits=sides[first:end],
            )
        )
    return scores


def _speaker_prior(window: Window, tags: list[int]) -> Array:
    """For each sentence, a score for each token. The pointer matches by content, and hardly knows what stands where."""
    sentence_of = np.searchsorted([first for first, _ in window.sentences], np.arange(len(window.ids)), "right") - 1
    ahead = sentence_of - np.arange(len(window.sentences))[:, None]
    quoted = window.shapes == QUOTED
    prior = SAME_SENTENCE * ((ahead == 0) & ~quoted) + IN_QUOTATION * quoted + A_NAME * np.isin(tags, (1, 2))
    prior = prior + EACH_EARLIER * np.maximum(-ahead, 0) + EACH_LATER * np.maximum(ahead, 0)
    prior[:, 0] = NOBODY
    return np.asarray(prior)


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
    if len(offsets) > 1 and np.ptp(edges) < 1e-7:
        # An untrained head points nowhere.
        return None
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
        # "Ocasio-Cortez" and "D'Alessandro" are one name, which the tagger's teacher marked in pieces.
        end += len(joined[0]) if (joined := _JOINED_AFTER.match(text, end)) else 0
        start -= len(joined[0]) if (joined := _JOINED_BEFORE.search(text[max(start - 30, 0) : start])) else 0
        if names and start < names[-1].end:
            names[-1] = names[-1]._replace(end=max(end, names[-1].end))
        elif start < end:
            names.append(Name(start, end, tags[run[0]] <= 2))
    return names
