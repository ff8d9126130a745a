"""The names and noun phrases in a sentence, as concepts that can be counted."""

import re
from collections.abc import Iterable
from functools import lru_cache

from analysis.findings import Mention
from analysis.labels import Span
from analysis.models.reader import SentenceScores
from analysis.models.sides import sure_sides
from analysis.quotes import straighten

MAX_LABEL_CHARACTERS = 80
MAX_NAME_WORDS = 4
TARGET_CHANCE = 0.5
# A name that is not the main target takes a side only when the model is this sure.
SURE_OF_TARGET, SURE_OF_OTHER = 0.5, 0.7

_DETERMINERS = re.compile(r"^(?:(?:the|an?|this|that|these|those|his|her|its|their|our|my|your|such)\s+)+", re.I)
_EDGES = re.compile(r"^[\W_]+|(?:'s)?[^\w.+]*$")
# "The council's congestion charge" is the congestion charge; "the council's plan" needs its owner.
_OWNER = re.compile(r"^.*'s? (?=[a-z]\S* \S)")
_PLURAL = re.compile(r"(?<=[a-z]{2}[^siu])s$")


def tidy(phrase: str) -> str:
    """A phrase without its determiner, possessive ending or stray marks."""
    label = _EDGES.sub("", " ".join(straighten(phrase).replace('"', "").split()))
    label = _DETERMINERS.sub("", label)
    if re.search(r"\b[A-Z]\.[A-Z]$", label):
        label += "."
    return label.rstrip(".") if re.search(r"\w\w\.+$", label) else label


@lru_cache(10_000)
def concept_key(label: str) -> str:
    """What spellings of one concept share: no capitals, full stops, hyphens or plural."""
    key = " ".join(tidy(label).casefold().replace(".", "").replace("-", " ").split())
    return _PLURAL.sub("", re.sub(r"(?<=[a-z]{3})ies$", "y", key))


class People:
    """The people named so far in a document, so that "Warren" can be read as "Elizabeth Warren"."""

    def __init__(self) -> None:
        self._by_surname: dict[str, str] = {}

    def meet(self, names: Iterable[str]) -> None:
        # A longer one is several names that a scraper ran together.
        for name in (name for name in names if name.count(" ") < MAX_NAME_WORDS):
            self._by_surname.setdefault(name.rpartition(" ")[2].casefold(), name)

    def fullest(self, name: str) -> str:
        return self._by_surname.get(name.casefold(), name)


def _is_concept(label: str) -> bool:
    return (
        1 < len(label) <= MAX_LABEL_CHARACTERS and any(map(str.isalpha, label)) and not _DETERMINERS.match(label + " ")
    )


def target_of(scores: SentenceScores) -> Span | None:
    """What the sentence mainly judges. A phrase that ends in a name is about that name: "President Trump" is Trump."""
    target = scores.target
    if not target or target.chance <= TARGET_CHANCE:
        return None
    return next((name[:2] for name in scores.names if name.start < target.end <= name.end + 2), target[:2])


def mentions(text: str, scores: SentenceScores, people: People, is_opinion: bool) -> list[Mention]:
    """The sentence's concepts, its main target first."""
    persons = [name[:2] for name in scores.names if name.is_person]
    people.meet(tidy(text[start:end]) for start, end in persons)
    target = target_of(scores) if is_opinion else None
    distinct: dict[str, Mention] = {}
    for start, end in filter(None, [target, *(name[:2] for name in scores.names)]):
        label, is_person, is_target = tidy(text[start:end]), (start, end) in persons, (start, end) == target
        label = people.fullest(label) if is_person else _OWNER.sub("", label)
        if _is_concept(label):
            sure = SURE_OF_TARGET if is_target else SURE_OF_OTHER
            side = int(sure_sides(scores.side_toward(start, end)[None], sure)[0]) if is_opinion else 0
            distinct.setdefault(concept_key(label), Mention(label, is_person, is_target or bool(side), side))
    return list(distinct.values())
