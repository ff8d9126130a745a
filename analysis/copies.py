"""Recognises wire copies by their shared sentences, word for word: a negated copy is no copy."""

import re
from collections.abc import Iterable
from hashlib import blake2b

MARKS = 6
MIN_WORDS = 6
MIN_SHARED_WORDS = 30
SHARE_OF_SHORTER, SHARE_OF_LONGER = 0.6, 0.35

Sentences = dict[int, int]
"""The number of words in each sentence, by its hash."""


def sentence_hash(sentence: str) -> int:
    digest = blake2b(" ".join(re.findall(r"\w+", sentence.casefold())).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def hashed(sentences: Iterable[str]) -> Sentences:
    return {sentence_hash(text): words for text in sentences if (words := len(text.split())) >= MIN_WORDS}


def marks(sentences: Sentences) -> list[int]:
    """The smallest hashes: texts that share most sentences nearly always share one of these."""
    return sorted(sentences)[:MARKS]


def is_copy(one: Sentences, other: Sentences) -> bool:
    shared = sum(words for key, words in one.items() if key in other)
    shorter, longer = sorted((sum(one.values()), sum(other.values())))
    return shared >= max(MIN_SHARED_WORDS, SHARE_OF_SHORTER * shorter, SHARE_OF_LONGER * longer)
