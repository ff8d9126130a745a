"""How rare each word is in news at large. A shipped table weighs a collection's first articles well too."""

import re
import zlib
from functools import cache, lru_cache

import numpy as np
from safetensors.numpy import load_file

from analysis.models.catalog import SHIPPED, Array

RARITY_FILE = SHIPPED / "word-rarity.safetensors"
BUCKETS = 2**18

_WORD = re.compile(r"[^\W_]{2,}")


@lru_cache(100_000)
def term_of(word: str) -> int:
    """A number that a word shares with its plural and most of its longer forms."""
    return zlib.crc32(word.lower()[:7].removesuffix("s").encode()) % BUCKETS


def terms_of(text: str) -> list[int]:
    return [term_of(word) for word in _WORD.findall(text)]


@cache
def rarities() -> Array:
    """For each term, the logarithm of how many articles there are to one that has it."""
    return np.asarray(load_file(RARITY_FILE)["rarity"] / 16)
