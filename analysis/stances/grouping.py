"""From opinions with their sides to stances, each led by quotations that are surely on its side."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from analysis.keywords import keywords
from analysis.models.catalog import Array
from analysis.models.embedder import as_matrix, unit_rows
from analysis.models.side_input import SIDES
from analysis.models.sides import AGAINST, FOR, SURE, sure_sides
from analysis.sentences import is_spliced, is_whole
from analysis.stances.matters import dense_cores, evenly, features, find_matters, likeness

LEAD = 3
SHORT_WORDS = 22
MAX_CHECKS = 30
# An opinion takes a side when that has this chance, after its nearest neighbours have had their say.
TAKES_SIDE, NEIGHBOURS_SAY, NEIGHBOURS_FROM = 0.37, 0.2, 600
SURELY_ON_SIDE = 0.55
# A side of a real debate has a likeness of about 0.4, and paraphrases about 0.6.
SAY_ONE_THING = 0.53
# Opinions that take no side form a stance only when this many of them are this alike, and are not mere news.
NEUTRAL_SIZE, NEUTRAL_LIKENESS, NEUTRAL_CONVICTION = 5, 0.15, 0.8
# A name says who holds a stance, and seldom why.
NAMES_WEIGHT = 0.35
NAMED_FROM = 80

Check = Callable[[list[int]], Array]
"""Gives better side chances for the opinions at these places."""


@dataclass(frozen=True)
class Opinion:
    text: str
    vector: bytes
    standalone: float
    voice: str = ""
    outlet: str = ""
    conviction: float = 1.0
    """How surely it is an opinion at all."""


@dataclass
class Stance:
    side: int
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
    kept = [opinions[place] for place in distinct]
    vectors = as_matrix(each.vector for each in kept)
    points = features(vectors, [each.text for each in kept])
    smallest = 3 if len(kept) >= 20 else 2 if len(kept) >= 6 else 1
    stances = []
    for side, members in _groups(vectors, points, chances[distinct], smallest):
        merit = _merit([kept[each] for each in members], points[members], chances[distinct[members], SIDES.index(side)])
        if side or np.mean([kept[each].conviction for each in members]) > NEUTRAL_CONVICTION:
            order = distinct[members[np.argsort(-merit, kind="stable")]].tolist()
            # Of the best few, a short one is the headline: a long sentence judges several things at once.
            order[:LEAD] = sorted(order[:LEAD], key=lambda place: _too_long_or_broken(opinions[place].text))
            stances.append(Stance(side, order))
    if check:
        _check_leads(stances, check)
    stances = [stance for stance in stances if len(stance.members) >= smallest]

    texts = [_by_voice([opinions[member] for member in stance.members[:NAMED_FROM]]) for stance in stances]
    for stance, words in zip(stances, keywords(texts, subject, NAMES_WEIGHT), strict=True):
        stance.keywords = words
        stance.members += [place for member in stance.members for place in copies[member][1:]]
    return count_voices(stances, dict(enumerate(opinions)))


def _too_long_or_broken(text: str) -> tuple[bool, bool, bool]:
    return is_spliced(text), not is_whole(text), len(text.split()) > 1.5 * SHORT_WORDS


def _by_voice(opinions: Sequence[Opinion]) -> list[str]:
    """All that each voice says, as one text, so that a stance is not named after one writer's pet phrase."""
    said: dict[str, str] = {}
    for each in opinions:
        if not is_spliced(each.text):
            said[each.voice or each.text] = f"{said.get(each.voice, '')} . {each.text}"
    return list(said.values())


def _sides(points: Array, chances: Array) -> Array:
    others = np.arange(len(points))[evenly(len(points), NEIGHBOURS_FROM)]
    if len(points) >= 20:
        weights = np.exp(10 * points @ points[others].T) * (np.arange(len(points))[:, None] != others)
        chances = (1 - NEIGHBOURS_SAY) * chances + NEIGHBOURS_SAY * weights @ chances[others] / weights.sum(
            1, keepdims=True
        )
    stronger = np.maximum(chances[:, FOR], chances[:, AGAINST])
    return np.where(stronger > TAKES_SIDE, np.sign(chances[:, FOR] - chances[:, AGAINST]), 0)


def _groups(vectors: Array, points: Array, chances: Array, smallest: int) -> Iterator[tuple[int, Array]]:
    sides = _sides(points, chances)
    for side in (1, -1):
        places = np.flatnonzero(sides == side)
        if len(places):
            # Clustering finds differences even among paraphrases, so these are not put to it.
            agreed = likeness(vectors[places]) > SAY_ONE_THING
            labels = np.zeros(len(places), int) if agreed else find_matters(points[places])
            clusters = _sure_clusters(points[places], labels, chances[places, SIDES.index(side)], smallest)
            yield from ((side, places[each]) for each in clusters)
    neutral = np.flatnonzero((sides == 0) & (chances[:, SIDES.index(0)] > SURE))
    if len(neutral):
        neutral = neutral[evenly(len(neutral), NEIGHBOURS_FROM)]
        labels = dense_cores(points[neutral], max(NEUTRAL_SIZE, len(neutral) // 30))
        groups = [neutral[labels == each] for each in set(labels) - {-1}]
        alike = [each for each in groups if likeness(points[each]) > NEUTRAL_LIKENESS]
        yield from ((0, each) for each in sorted(alike, key=len)[-1:])


def _sure_clusters(points: Array, labels: Array, sure: Array, smallest: int) -> list[Array]:
    """A cluster is a stance only with enough opinions that are surely on its side; the others' members join one."""
    strong = [each for each in np.unique(labels) if np.sum(sure[labels == each] > SURELY_ON_SIDE) >= smallest]
    if not strong:
        return [np.arange(len(points))] if np.sum(sure > SURELY_ON_SIDE) >= smallest else []
    nearest = (points @ np.stack([points[labels == each].mean(0) for each in strong]).T).argmax(1)
    labels = np.where(np.isin(labels, strong), labels, np.array(strong)[nearest])
    return [np.flatnonzero(labels == each) for each in strong]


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
    return sorted(stances, key=lambda stance: (-stance.voices, -len(stance.members), -stance.side))


def _merit(opinions: Sequence[Opinion], vectors: Array, sure: Array) -> Array:
    """How well each would head the stance: typical of it, surely on its side, short and clear alone."""
    typical = vectors @ unit_rows(vectors.mean(0))
    words = np.array([len(opinion.text.split()) for opinion in opinions])
    alone = np.array([opinion.standalone + 1.5 * opinion.conviction for opinion in opinions])
    flaws = np.array([0.15 * (not is_whole(each.text)) + 5 * is_spliced(each.text) for each in opinions])
    length = 0.006 * np.maximum(words - SHORT_WORDS, 0) + 0.05 * np.maximum(7 - words, 0)
    return np.asarray(2 * sure + 0.8 * typical + 0.2 * alone - flaws - length)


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
