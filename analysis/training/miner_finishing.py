"""Sentences put together from labelled parts, to teach the miner what the hotel sets have little of."""

import random
import re
from itertools import product
from pathlib import Path

from analysis.datasets import rows, split_hotels
from analysis.labels import Span
from analysis.models.miner_input import ASPECT, OPINION, words_of
from analysis.training.miner_examples import (
    Link,
    MinerExample,
    hotel_sentences,
    lone_phrase,
    lone_phrases,
    miner_epochs,
    with_links,
)
from analysis.training.written_phrases import written_groups

JOINED, REASONED = 3000, 1500
JOINTS: tuple[list[str], ...] = ([], [], [","], [","], ["and"], [",", "and"], ["but"])
# An opinion `o` of an aspect `a`, and a second pair in capitals, which in the first frames is its reason.
REASON_FRAMES = (
    *("The a was o because of the O A", "o a because of the O A", "Our a was o due to O A", "o a thanks to the O A"),
    *("The a is o because the A is O", "The A was O , so the a was o", "The A is O , which makes the a o"),
    *("The O A made the a o", "Because of the O A , our a was o", "The a was o as the A was O", "The a was o : O A"),
)
PLAIN_FRAMES = ("The a was o and the A was O", "o a and O A", "The A is O , and the a is o too", "O A , o a")


def reasoned_sentences(data: Path, count: int, rng: random.Random) -> list[MinerExample]:
    """ExplainIt's reviewers seldom write "because". Here the joining words alone say whether a reason is given."""
    labelled = [row for hotel in split_hotels(data)[0] for row in hotel if row["modifier"] and row["aspect"]]
    by_tone = {
        tone: sorted({(row["modifier"], row["aspect"]) for row in labelled if row["sentiment"] == number})
        for number, tone in enumerate(("negative", "positive"))
    }
    examples = []
    for tone in rng.choices(list(by_tone), k=count):
        pair, frame = rng.sample(by_tone[tone], 2), rng.choice(REASON_FRAMES + 2 * PLAIN_FRAMES)
        slots, spans = dict(zip("oaOA", (*pair[0], *pair[1]), strict=True)), {}
        words: list[str] = []
        for part in frame.split():
            spans[part] = (len(words), len(words := words + words_of(slots.get(part, part))))
        example = with_links(
            [words[0].capitalize(), *words[1:], "."], {(spans["a"], spans["o"]): tone, (spans["A"], spans["O"]): tone}
        )
        examples.append(example)
        phrases = sorted(map(" ".join, pair))
        opinion = phrases.index(" ".join(pair[0]))
        explanations = [(opinion, 1 - opinion, int(frame in REASON_FRAMES)), (1 - opinion, opinion, 0)]
        examples.append(MinerExample(example.words, phrases=phrases, explanations=explanations))
    return examples


def joined_sentences(parts: list[MinerExample], count: int, rng: random.Random) -> list[MinerExample]:
    """Short sentences run together, as reviewers run them. No opinion belongs to another part's aspect."""
    examples = []
    for _ in range(count):
        words: list[str] = []
        tones: dict[tuple[Span | None, Span], str | None] = {}
        for part in rng.sample(parts, rng.choice((2, 2, 3))):
            words += rng.choice(JOINTS) if words else []
            for aspect, (first, end), _, tone in part.links:
                at = len(words)
                tones[aspect and (aspect[0] + at, aspect[1] + at), (first + at, end + at)] = tone
            words += [part.words[0].lower() if words else part.words[0], *part.words[1:]]
        examples.append(with_links([*words, "."], tones))
    return examples


def finishing_examples(data: Path, rng: random.Random) -> list[MinerExample]:
    """Mostly on pairing, which the hotel sets teach little of, with some of the rest so that it is not forgotten."""
    tagged = rows(data, "reviews/snippext/hotel-tagging/train")
    short = []
    for example in hotel_sentences([row for row in tagged if len(row["aspects"]) == 1 and row["opinions"]], rng):
        if len(example.words) <= 9 and example.words[-1].isalnum() and example.tags:
            aspects, opinions = (_spans(example.tags, begins) for begins in (ASPECT, OPINION))
            short.append(MinerExample(example.words, links=[Link(*pair, True) for pair in product(aspects, opinions)]))
    written = [lone_phrase(*words, group.tone) for group in written_groups() for words in rng.sample(group.phrases, 2)]
    parts = 3 * short + rng.sample(lone_phrases(data), len(short)) + written
    earlier = miner_epochs(data, 3, rng)[0]
    return (
        joined_sentences(parts, JOINED, rng)
        + reasoned_sentences(data, REASONED, rng)
        + rng.sample(earlier, len(earlier) // 2)
    )


def _spans(tags: list[int], begins: int) -> list[Span]:
    marks = "".join("BI"[tag - begins] if tag in (begins, begins + 1) else " " for tag in tags)
    return [match.span() for match in re.finditer("BI*", marks)]
