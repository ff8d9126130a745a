"""Learns from a sentence that two names are one thing, where it says so itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from analysis.quotes import straighten

_ALSO_CALLED = (
    r"""[,"]* ?[(,—–-]* ?(?:(?:also|better|commonly|popularly|widely|often|otherwise|formally|officially|more) )*"""
    r"""(?:known as|referred to as|nicknamed|a\.?k\.?a\.?) (?:the )?["']?"""
)


def _abbreviates(short: str, name: str) -> bool:
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    return len(initials) >= 2 and short.replace(".", "") == initials


def stated_aliases(sentence: str, labels: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of the sentence's concepts, from "X, also known as Y" and "Long Name (LN)"."""
    if len(labels) < 2 or not re.search(r"\(|known as|referred to|nicknamed|\ba\.?k\.?a", sentence):
        return
    plain = straighten(sentence)
    for name, other in permutations(labels[:12], 2):
        if name[0].isupper() and other[0].isupper() and name in plain:
            said = re.search(rf"{re.escape(name)}{_ALSO_CALLED}{re.escape(other)}\b", plain)
            if said or (f"{name} ({other})" in plain and _abbreviates(other, name)):
                yield name, other
