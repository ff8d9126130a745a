"""Finds a review's opinion phrases, and the reasons that it gives for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from analysis.labels import TONES, Span
from analysis.models.encoder import on_all_cores
from analysis.models.miner import Triplet, explanation_chances, tag
from analysis.models.phrases import meaning_of
from analysis.quotes import straighten
from analysis.reviews.merging import Saying
from analysis.sentences import sentence_spans

EXPLAINS = SURE = 0.55
MAX_GAP = 50
MAX_PHRASES_EXPLAINED = 10
_NEGATES = re.compile(r"(?:\bnot|\bnever|n['’]t)(?! only| just)(?: (?!but|and)\w+){0,2} $", re.I)
_CUT = re.compile(r"(?:(?:\.\.\.|…)\s*(?:Read )?More|\bRead more|(?<=\w)…)\s*$", re.I)


@dataclass
class Phrase:
    sentence: Span
    opinion_at: Span
    aspect_at: Span | None
    opinion: str
    aspect: str
    sentiment: str
    sure: float
    reasons: list[tuple[int, float]] = field(default_factory=list)
    """The places, among the review's phrases, of those that explain this one, each with its chance."""

    @property
    def saying(self) -> Saying:
        return Saying(self.opinion, self.aspect, self.sentiment)

    @property
    def spans(self) -> list[Span]:
        return sorted(span for span in (self.opinion_at, self.aspect_at) if span)


def plain(words: str) -> str:
    return " ".join(straighten(words).lower().split()).strip(' ,.;:-!()"')


def cut_at(text: str) -> int | None:
    """Where a site cut the review short, if one did."""
    tail = max(len(text.rstrip()) - 30, 0)
    return mark.start() if (mark := _CUT.search(text, tail)) else None


def mine_reviews(texts: Sequence[str]) -> list[list[Phrase]]:
    jobs = [(number, span) for number, text in enumerate(texts) for span in sentence_spans(text[: cut_at(text)])]
    found: list[list[Phrase]] = [[] for _ in texts]
    for (number, _), phrases in zip(jobs, on_all_cores(lambda job: _mine(texts[job[0]], job[1]), jobs), strict=True):
        for phrase in phrases:
            phrase.reasons = [(len(found[number]) + place, chance) for place, chance in phrase.reasons]
        found[number] += phrases
    return found


def _mine(text: str, span: Span) -> list[Phrase]:
    sentence = text[slice(*span)]
    phrases = sure_phrases(text, span)
    # The rest of a phrase that runs into the cut is unknown: "the staff were helpful" may go on "until...".
    phrases = [each for each in phrases if each.opinion and each.spans[-1][1] != cut_at(text)]
    explained = phrases[:MAX_PHRASES_EXPLAINED]
    pairs = [(a, b) for a, b in permutations(range(len(explained)), 2) if _may_explain(explained[b], explained[a])]
    if pairs:
        chances = explanation_chances(sentence, [each.saying.wording for each in explained])
        for effect, cause in pairs:
            if chances[effect, cause] > max(EXPLAINS, chances[cause, effect]):
                explained[effect].reasons.append((cause, round(float(chances[effect, cause]), 3)))
    return phrases


def _may_explain(reason: Phrase, opinion: Phrase) -> bool:
    """The parts of "friendly and helpful staff", or of "great pool and gym", only stand side by side."""
    apart = reason.opinion_at != opinion.opinion_at and reason.aspect_at not in (None, opinion.aspect_at)
    gap = max(reason.spans[0][0] - opinion.spans[-1][1], opinion.spans[0][0] - reason.spans[-1][1])
    return apart and gap <= MAX_GAP


def sure_phrases(text: str, sentence: Span) -> list[Phrase]:
    """Better no phrase than one that has lost its "not", or that is nothing else."""
    phrases = [_phrase(text, sentence, each) for each in tag(text[slice(*sentence)]).triplets if each.sure > SURE]
    return [
        each for each in phrases if not _NEGATES.search(text, sentence[0], each.opinion_at[0]) and each.opinion != "not"
    ]


def _phrase(text: str, sentence: Span, triplet: Triplet) -> Phrase:
    """The sentiment is that of the phrase in its sentence and that of the phrase alone, taken together."""
    start = sentence[0]
    opinion_at = (start + triplet.opinion[0], start + triplet.opinion[1])
    aspect_at = triplet.aspect and (start + triplet.aspect[0], start + triplet.aspect[1])
    opinion, aspect = (plain(text[slice(*at)]) if at else "" for at in (opinion_at, aspect_at))
    phrase = Phrase(sentence, opinion_at, aspect_at, opinion, aspect, "", round(triplet.sure, 2))
    phrase.sentiment = TONES[np.argmax(triplet.tone * meaning_of(phrase.saying.wording).tone)]
    return phrase
