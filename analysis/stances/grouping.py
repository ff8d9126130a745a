"""From opinions with their sides to stances, each led by quotations that are surely on its side."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from analysis.keywords import keywords
from analysis.models.catalog import Array
from analysis.models.embedder import as_matrix, unit_rows
from analysis.models.side_input import SIDES
from analysis.models.sides import sure_sides
from analysis.sentences import is_spliced, is_whole
from analysis.stances.matters import find_matters

LEAD = 3
MAX_CHECKS = 30

Check = Callable[[list[int]], Array]
"""Gives better side chances for the opinions at these places."""


@dataclass(frozen=True)
class Opinion:
    text: str
    vector: bytes
    standalone: float
    voice: str = ""
    outlet: str = ""


@dataclass
class Stance:
    side: int
    matter: int
    """Opposed stances that share this are point and counterpoint."""
    members: list[int]
    """Places in the list of opinions; the first is the headline."""
    voices: int = 0
    outlets: int = 0
    keywords: list[str] = field(default_factory=list)


AnyStance = TypeVar("AnyStance", bound=Stance)


def spelled_as_in(texts: Sequence[str], subject: str) -> str:
    """The subject with the capitals that the texts give it, since the side models tell "bush" from "Bush"."""
    pattern = re.compile(rf"(?<=\w )(?i:{re.escape(subject)})\b")
    spellings = Counter(match.group() for text in texts for match in pattern.finditer(text))
    return max(spellings, key=lambda spelling: (spellings[spelling], spelling), default=subject)


def find_stances(subject: str, opinions: Sequence[Opinion], chances: Array, check: Check | None = None) -> list[Stance]:
    """The stances, those of most voices first. The order of `opinions` makes no difference."""
    # A sentence quoted in thirty articles is one point, or it would be a cluster by itself.
    repeats: dict[str, list[int]] = {}
    for place in sorted(range(len(opinions)), key=lambda p: (opinions[p].text, opinions[p].voice, opinions[p].outlet)):
        repeats.setdefault(wording(opinions[place].text), []).append(place)
    copies = {places[0]: places for places in repeats.values()}
    if not copies:
        return []
    distinct = np.array(list(copies))
    vectors = as_matrix(opinion.vector for opinion in opinions)
    sides = sure_sides(chances[distinct])
    matters = find_matters(vectors[distinct], sides)

    smallest = 3 if len(distinct) >= 20 else 2 if len(distinct) >= 6 else 1
    stances = []
    for side, matter in sorted(set(zip(sides.tolist(), matters.tolist(), strict=True))):
        members = distinct[(sides == side) & (matters == matter)]
        if matter >= 0 and len(members) >= smallest and side:
            merit = _merit(
                [opinions[member] for member in members], vectors[members], chances[members, SIDES.index(side)]
            )
            stances.append(Stance(side, matter, members[np.argsort(-merit, kind="stable")].tolist()))
    if check:
        _check_leads(stances, check)
    stances = [stance for stance in stances if len(stance.members) >= smallest]

    texts = [[opinions[member].text for member in stance.members] for stance in stances]
    for stance, words in zip(stances, keywords(texts, subject), strict=True):
        stance.keywords = words
        stance.members += [place for member in stance.members for place in copies[member][1:]]
    return count_voices(stances, dict(enumerate(opinions)))


def wording(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def count_voices(stances: Sequence[AnyStance], opinions: Mapping[int, Opinion]) -> list[AnyStance]:
    """Count each stance's voices and outlets, and put those of most voices first.

    The same words, reported in many places, are one voice. Texts that name no voice are one each.
    """
    for stance in stances:
        held = [opinions[member] for member in stance.members]
        named = {wording(each.text): each.voice for each in reversed(held) if each.voice}
        stance.voices = len(set(named.values())) + sum(not each.voice for each in held)
        stance.outlets = len({each.outlet for each in held} - {""})
    return sorted(stances, key=lambda stance: (-stance.voices, -len(stance.members), -stance.side, stance.matter))


def _merit(opinions: Sequence[Opinion], vectors: Array, sure: Array) -> Array:
    """How well each would head the stance: typical of it, surely on its side, short and clear alone."""
    typical = vectors @ unit_rows(vectors.mean(0))
    words = np.array([len(opinion.text.split()) for opinion in opinions])
    alone = np.array([opinion.standalone for opinion in opinions])
    flaws = np.array([0.15 * (not is_whole(each.text)) + 5 * is_spliced(each.text) for each in opinions])
    length = 0.006 * np.maximum(words - 22, 0) + 0.05 * np.maximum(7 - words, 0)
    return np.asarray(2 * sure + typical + 0.2 * alone - flaws - length)


def _check_leads(stances: Sequence[Stance], check: Check) -> None:
    """Drop from each stance's front the quotations that the better model does not put on its side."""
    passed: set[int] = set()
    asked = 0
    while asked < MAX_CHECKS:
        doubtful = [
            (stance, stance.members[place])
            for place in range(LEAD)
            for stance in stances
            if stance.side and place < len(stance.members) and stance.members[place] not in passed
        ][: MAX_CHECKS - asked]
        if not doubtful:
            break
        asked += len(doubtful)
        for (stance, member), side in zip(doubtful, sure_sides(check([member for _, member in doubtful])), strict=True):
            if side == stance.side:
                passed.add(member)
            else:
                stance.members.remove(member)
