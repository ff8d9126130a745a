"""The names and noun phrases in a sentence, as concepts that can be counted."""

import re
from collections.abc import Iterable

from analysis.findings import Mention
from analysis.models.reader import SentenceScores
from analysis.quotes import straighten

MAX_LABEL_CHARACTERS = 80
TARGET_CHANCE = 0.5
JUDGED_NAME_CHANCE = 0.2

_DETERMINERS = re.compile(r"^(?:(?:the|an?|this|that|these|those|his|her|its|their|our|my|your|such)\s+)+", re.I)
_EDGES = re.compile(r"^[\W_]+|(?:'s)?[^\w.+]*$")
_PLURAL = re.compile(r"(?<=[a-z]{2}[^siu])s$")


def tidy(phrase: str) -> str:
    """A phrase without its determiner, possessive ending or stray marks."""
    label = _EDGES.sub("", " ".join(straighten(phrase).replace('"', "").split()))
    label = _DETERMINERS.sub("", label)
    if re.search(r"\b[A-Z]\.[A-Z]$", label):
        label += "."
    return label.rstrip(".") if re.search(r"\w\w\.+$", label) else label


def concept_key(label: str) -> str:
    """What spellings of one concept share: no capitals, full stops, hyphens or plural."""
    key = " ".join(tidy(label).casefold().replace(".", "").replace("-", " ").split())
    return _PLURAL.sub("", re.sub(r"(?<=[a-z]{3})ies$", "y", key))


class People:
    """The people named so far in a document, so that "Warren" can be read as "Elizabeth Warren"."""

    def __init__(self) -> None:
        self._by_surname: dict[str, str] = {}

    def meet(self, names: Iterable[str]) -> None:
        for name in names:
            self._by_surname.setdefault(name.rpartition(" ")[2].casefold(), name)

    def fullest(self, name: str) -> str:
        return self._by_surname.get(name.casefold(), name)


def _is_concept(label: str) -> bool:
    return (
        1 < len(label) <= MAX_LABEL_CHARACTERS and any(map(str.isalpha, label)) and not _DETERMINERS.match(label + " ")
    )


def mentions(text: str, scores: SentenceScores, people: People, is_opinion: bool) -> list[Mention]:
    """The sentence's concepts, its main target first."""
    found = [
        Mention(tidy(text[name.start : name.end]), name.is_person, is_opinion and name.judged > JUDGED_NAME_CHANCE)
        for name in scores.names
    ]
    people.meet(mention.label for mention in found if mention.is_person)
    target = scores.target
    if is_opinion and target and target.chance > TARGET_CHANCE:
        main = Mention(tidy(text[target.start : target.end]))
        # A phrase that ends in a name is about that name: "President Trump" is Trump.
        for name, mention in zip(scores.names, found, strict=True):
            if name.start < target.end <= name.end + 2:
                main = mention
        main.judged = True
        found.insert(0, main)

    distinct: dict[str, Mention] = {}
    for mention in found:
        if mention.is_person:
            mention.label = people.fullest(mention.label)
        if _is_concept(mention.label):
            distinct.setdefault(concept_key(mention.label), mention).judged |= mention.judged
    return list(distinct.values())
