"""The review sentences that the miner learns from. Spans count words, and a missing label is not trained on."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

from analysis.datasets import Row, product_reviews, rows, split_hotels
from analysis.labels import Span
from analysis.models.miner_input import ASPECT, MAX_WORDS, OPINION, word_spans, words_of
from analysis.sentences import sentence_spans

HOTEL_PASSES = 2
_CLITIC = re.compile(r" (?=n't\b|'(?:t|s|m|d|re|ve|ll)\b)")


class Link(NamedTuple):
    aspect: Span | None
    opinion: Span
    holds: bool
    tone: str | None = None


@dataclass
class MinerExample:
    words: list[str]
    tags: list[int] | None = None
    links: list[Link] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)
    explanations: list[tuple[int, int, int]] = field(default_factory=list)
    """A phrase, another, and whether the other explains it."""


def _in_words(text: str, join_clitics: bool) -> tuple[list[str], Callable[[Span], Span]]:
    """The words, and a way from characters to them. The sets write "do n't", and real reviews "don't"."""
    dropped = [match.start() for match in _CLITIC.finditer(text)] if join_clitics else []
    text = _CLITIC.sub("", text) if join_clitics else text
    spans = word_spans(text)

    def covering(span: Span) -> Span:
        start, end = (place - sum(gone < place for gone in dropped) for place in span)
        inside = [number for number, (first, last) in enumerate(spans) if first < end and last > start]
        return inside[0], inside[-1] + 1

    return words_of(text), covering


def _tags(count: int, aspects: list[Span], opinions: list[Span]) -> list[int]:
    tags = [0] * count
    for begins, spans in ((OPINION, opinions), (ASPECT, aspects)):
        for first, end in spans:
            tags[first:end] = [begins] + [begins + 1] * (end - first - 1)
    return tags


def hotel_sentences(tagged: list[Row], rng: random.Random) -> list[MinerExample]:
    examples = []
    for row in tagged:
        words, covering = _in_words(row["text"], rng.random() < 0.6)
        aspects, opinions = ([covering(span) for span in row[name]] for name in ("aspects", "opinions"))
        links = [Link(aspects[0], opinions[0], True)] if len(aspects) == len(opinions) == 1 else []
        examples.append(MinerExample(words, _tags(len(words), aspects, opinions), links))
    return examples


def with_links(words: list[str], tones: Mapping[tuple[Span | None, Span], str | None]) -> MinerExample:
    """A sentence whose every (aspect, opinion) is known."""
    aspects, opinions = sorted({a for a, _ in tones if a}), sorted({o for _, o in tones})
    links = [Link(*pair, pair in tones, tones.get(pair)) for pair in product([None, *aspects], opinions)]
    return MinerExample(words, _tags(len(words), aspects, opinions), links)


def product_sentences(review: Row, rng: random.Random) -> list[MinerExample]:
    examples = []
    for start, end in sentence_spans(review["text"]):
        words, covering = _in_words(review["text"][start:end], rng.random() < 0.6)
        tones: dict[tuple[Span | None, Span], str] = {}
        for triplet in review["triplets"]:
            aspect, opinion = (
                covering((span[0] - start, span[1] - start)) if span and start <= span[0] < span[1] <= end else None
                for span in (triplet["aspect"], triplet["opinion"])
            )
            if opinion:
                tones[aspect, opinion] = triplet["sentiment"]
        examples.append(with_links(words, tones))
    return examples


class PhraseAligner:
    """Finds a phrase's aspect and opinion in its sentence, for the sets that give the two run together."""

    def __init__(self, tagged: list[Row]) -> None:
        self.aspects, self.opinions = (
            Counter(word for row in tagged for a, b in row[name] for word in words_of(row["text"][a:b].lower()))
            for name in ("aspects", "opinions")
        )

    def __call__(self, words: list[str], phrase: str) -> tuple[Span, Span] | None:
        lower, wanted = [word.lower() for word in words], words_of(phrase.lower())

        def places(part: list[str]) -> list[Span]:
            return [(at, at + len(part)) for at in range(len(lower)) if lower[at : at + len(part)] == part]

        def like_an_aspect(span: Span) -> float:
            return sum(math.log((self.aspects[w] + 0.7) / (self.opinions[w] + 0.5)) for w in lower[slice(*span)])

        candidates = [
            (aspect, opinion)
            for cut in range(1, len(wanted))
            for pair in product(places(wanted[:cut]), places(wanted[cut:]))
            for aspect, opinion in permutations(pair)
            if aspect[1] <= opinion[0] or opinion[1] <= aspect[0]
        ]
        return max(
            candidates,
            key=lambda pair: like_an_aspect(pair[0]) - like_an_aspect(pair[1]) - abs(pair[0][0] - pair[1][0]) / 20,
            default=None,
        )


def _by_sentence(labelled: list[Row]) -> dict[str, list[Row]]:
    sentences = defaultdict(list)
    for row in labelled:
        sentences[row["text"]].append(row)
    return sentences


def paired_sentences(data: Path, align: PhraseAligner) -> list[MinerExample]:
    examples = []
    for text, labelled in _by_sentence(rows(data, "reviews/snippext/hotel-pairing/train")).items():
        words = words_of(text)
        links = [Link(*pair, bool(row["label"])) for row in labelled if (pair := align(words, row["phrase"]))]
        links += [Link(None, link.opinion, False) for link in links if link.holds]
        if links:
            examples.append(MinerExample(words, links=links))
    return examples


def explained_sentences(data: Path, rng: random.Random) -> list[MinerExample]:
    examples = []
    for text, labelled in _by_sentence(rows(data, "reviews/explainit/pairs/train")).items():
        phrases = sorted({row[name] for row in labelled for name in ("opinion_a", "opinion_b")})
        rng.shuffle(phrases)
        given = {(phrases.index(row["opinion_a"]), phrases.index(row["opinion_b"])): row["label"] for row in labelled}
        # What a phrase explains does not explain it, and in a sentence without an explanation nothing does.
        implied = {(cause, effect): 0 for (effect, cause), label in given.items() if label}
        if not any(row["sentence_label"] for row in labelled):
            implied = dict.fromkeys(permutations(range(len(phrases)), 2), 0)
        explanations = [(*pair, label) for pair, label in (implied | given).items()]
        examples.append(MinerExample(words_of(text), phrases=phrases, explanations=explanations))
    return examples


def lone_phrases(data: Path) -> list[MinerExample]:
    """The only hotel opinions that have a sentiment."""
    tones = {(row["modifier"], row["aspect"]): row["sentiment"] for hotel in split_hotels(data)[0] for row in hotel}
    return [
        lone_phrase(*words, "positive" if positive else "negative") for words, positive in tones.items() if all(words)
    ]


def lone_phrase(opinion: str, aspect: str, tone: str) -> MinerExample:
    cut, words = len(words_of(opinion)), words_of(f"{opinion} {aspect}")
    return MinerExample(words, links=[Link((cut, len(words)), (0, cut), True, tone)])


def miner_epochs(data: Path, epochs: int, rng: random.Random) -> list[list[MinerExample]]:
    tagged = rows(data, "reviews/snippext/hotel-tagging/train")
    paired, lone, products = paired_sentences(data, PhraseAligner(tagged)), lone_phrases(data), product_reviews(data)
    plan = []
    for epoch in range(epochs):
        examples = [each for _ in range(HOTEL_PASSES) for each in hotel_sentences(tagged, rng)]
        examples += explained_sentences(data, rng) + paired[epoch % 2 :: 2] + lone[epoch::epochs]
        examples += [each for review in products[epoch::epochs] for each in product_sentences(review, rng)]
        plan.append([example for example in examples if 0 < len(example.words) <= MAX_WORDS])
    return plan
