"""The few words that set one group of texts apart from the others."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from analysis.quotes import straighten
from analysis.rarity import rarities, term_of, terms_of

KEYWORDS = 3
# A word that one article in five has says nothing.
MIN_RARITY = 1.6

_WORD = re.compile(r"[^\W\d_]{3,}(?:-[^\W\d_]+)*(?!'t|\w)|\S")
Phrase = tuple[int, ...]


def keywords(groups: Sequence[Sequence[str]], subject: str, names_weight: float = 1) -> list[list[str]]:
    """For each group of texts. The subject's own words are left out."""
    unwanted = {term_of(word) for word in re.findall(r"\w+", subject)}
    spellings: dict[Phrase, Counter[str]] = {}
    counts = [Counter(phrase for text in group for phrase in _phrases(text, unwanted, spellings)) for group in groups]
    everywhere, size = sum(counts, Counter()), sum(map(len, groups))

    chosen = []
    for group, here in zip(groups, counts, strict=True):
        merit = {
            phrase: count
            * math.log(count / len(group) / ((everywhere[phrase] - count + 1) / (size - len(group) + 20)))
            * sum(min(rarities()[term], 3.5) for term in phrase)
            * (1 if any(map(str.islower, spellings[phrase])) else names_weight)
            for phrase, count in here.items()
            if count >= 2
        }
        picked: list[Phrase] = []
        for phrase in sorted(merit, key=lambda phrase: (-merit[phrase], phrase)):
            if merit[phrase] > 0 and len(picked) < KEYWORDS and not any(set(phrase) & set(each) for each in picked):
                picked.append(phrase)
        chosen.append([max(spellings[p], key=lambda text, p=p: (spellings[p][text], text)) for p in picked])  # type: ignore[misc]
    return chosen


def _phrases(text: str, unwanted: set[int], spellings: dict[Phrase, Counter[str]]) -> set[Phrase]:
    words = [(term_of(word), word) for word in _WORD.findall(straighten(text))]
    telling = [
        (term, word)
        if len(word) > 2 and unwanted.isdisjoint(terms_of(word)) and rarities()[term] > MIN_RARITY
        else None
        for term, word in words
    ]
    found: dict[Phrase, str] = {(each[0],): each[1] for each in telling if each}
    found |= {(one[0], two[0]): f"{one[1]} {two[1]}" for one, two in pairwise(telling) if one and two}
    for phrase, spelling in found.items():
        spellings.setdefault(phrase, Counter())[spelling] += 1
    return set(found)
