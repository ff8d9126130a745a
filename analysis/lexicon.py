"""Fits the words that carry praise and blame in a set of texts."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from analysis.quotes import straighten
from analysis.rarity import rarities, term_of

MIN_TEXTS = 3
MIN_RARITY = 0.7

_WORD = re.compile(r"[^\W\d_]{3,}(?:['-][^\W\d_]+)*")
_NEGATED = re.compile(r"n(?:(?<!\wn)(?:ot?|ever)|'t) (?:an? |very |so |too )?([a-z]{3,})")


class Entry(NamedTuple):
    word: str
    weight: float
    """The log odds of praise over blame, in standard errors, so that a rare word cannot lead."""
    praise: int
    blame: int


def _words(text: str) -> set[str]:
    plain = straighten(text)
    plain = plain[:1].lower() + plain[1:]
    found = set(_WORD.findall(plain))
    negated = found.intersection(_NEGATED.findall(plain))
    return found - negated | {f"not {word}" for word in negated}


def _is_telling(entry: str) -> bool:
    """Names are what is judged, not how, so only lower-case words and a sentence's first count."""
    word = entry.removeprefix("not ")
    return word.islower() and "'" not in word and rarities()[term_of(word)] > MIN_RARITY


def fit_lexicon(texts: Iterable[tuple[str, bool]]) -> list[Entry]:
    """From (text, whether it is praise). The words of most praise come first, and of most blame last."""
    counts, sizes = {True: Counter[str](), False: Counter[str]()}, Counter[bool]()
    for text, is_praise in texts:
        counts[is_praise].update(_words(text))
        sizes[is_praise] += 1
    if len(sizes) < 2:
        return []
    prior = {side: size / sizes.total() for side, size in sizes.items()}
    entries = []
    for word, total in (counts[True] + counts[False]).items():
        if total >= MIN_TEXTS and _is_telling(word):
            praise, blame = (counts[side][word] + 4 * prior[side] for side in (True, False))
            odds = math.log(praise / prior[True]) - math.log(blame / prior[False])
            entries.append(
                Entry(word, round(odds / math.sqrt(1 / praise + 1 / blame), 2), counts[True][word], counts[False][word])
            )
    return sorted(entries, key=lambda entry: (-entry.weight, entry.word))
