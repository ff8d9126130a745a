"""How a review's sentence is put to the miner, in training and in service."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from tokenizers import Tokenizer

from analysis.labels import Span
from analysis.models.base_files import frame_tokens
from analysis.quotes import straighten

TAGS = ("outside", "aspect begins", "aspect", "opinion begins", "opinion")
ASPECT, OPINION = TAGS.index("aspect begins"), TAGS.index("opinion begins")
MAX_WORDS = 96
MAX_WORD_TOKENS = 6
# Words from an aspect to its opinion, in bands. One more band is for an aspect that is left unsaid.
_GAP_EDGES = (-8, -4, -2, -1, 0, 1, 2, 3, 5, 9)
GAP_BANDS = len(_GAP_EDGES) + 2
GAP_GAIN = 4.0

_WORD = re.compile(r"\w+(?:['’]\w+)*|[^\w\s]")


def word_spans(text: str) -> list[Span]:
    """Words and marks. The labelled sets put spaces around marks and real reviews do not; as words, both look alike."""
    return [match.span() for match in _WORD.finditer(text)]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def encode_words(tokenizer: Tokenizer, parts: Sequence[Sequence[str]]) -> tuple[list[int], list[list[int]]]:
    """The parts as one sequence, and where each of their words begins in it, with the part's separator last."""
    first, separator = frame_tokens(tokenizer)
    ids, places = [first], []
    for words in parts:
        encoding = tokenizer.encode([straighten(word[:64]) for word in words], None, True, False)
        pieces: list[list[int]] = [[] for _ in words]
        for token, word in zip(encoding.ids, encoding.word_ids, strict=True):
            pieces[word or 0].append(token)
        pieces = [each[:MAX_WORD_TOKENS] for each in pieces]
        places.append(list(accumulate(map(len, pieces), initial=len(ids))))
        ids += [*(token for each in pieces for token in each), separator]
    return ids, places


def gap_band(aspect: Span | None, opinion: Span) -> int:
    """Both are spans of words."""
    if aspect is None:
        return GAP_BANDS - 1
    gap = opinion[0] - aspect[1] + 1 if opinion[0] >= aspect[1] else opinion[1] - aspect[0] - 1
    return bisect(_GAP_EDGES, gap)
