"""A sentence as it is put to someone who labels it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.corpus.concepts import mentions_of
from webapp.corpus.models import Sentence
from webapp.labels.models import FIELDS, Label

# The key that gives each value.
KEYS = {
    "kind": "amrfb",
    "standalone": "yn",
    "time": "123",
    "tone": "-0+",
    "genre": "789",
}


@dataclass(frozen=True)
class Question:
    field: str
    current: str
    concept: str = ""

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each value with its key, if it has one."""
        values = FIELDS[self.field] or ()
        return list(zip(values, KEYS.get(self.field) or [""] * len(values), strict=True))


@dataclass(frozen=True)
class Card:
    sentence: Sentence
    before: str
    after: str
    questions: list[Question]
    labels: list[Label]


def value_of(sentence: Sentence, field: str, as_found: bool = False) -> str:
    """In a label's words: what counts now, or what the model found."""
    value = (sentence.found or {}).get(field) if as_found else None
    value = getattr(sentence, field) if value is None else value
    return ("yes" if value > 0.5 else "no") if field == "standalone" else str(value)


def cards(sentences: Sequence[Sentence], blind_field: str = "") -> list[Card]:
    """With `blind_field`, each card asks that alone, and shows nobody's answer."""
    around = dict(
        Sentence.objects.filter(pk__in=[s.pk + step for s in sentences for step in (-1, 1)]).values_list("pk", "text")
    )
    labels = defaultdict(list)
    for label in Label.objects.filter(ref__in=[] if blind_field else [sentence.ref for sentence in sentences]):
        labels[label.ref].append(label)

    def questions(sentence: Sentence) -> list[Question]:
        asked = [Question(field, value_of(sentence, field)) for field in ("kind", "standalone", "time", "tone")]
        asked += [
            Question("side", (FIELDS["side"] or ())[each.side + 1], each.label) for each in mentions_of(sentence)[:6]
        ]
        return [Question(blind_field, "")] if blind_field else [*asked, Question("genre", sentence.article.genre)]

    return [Card(s, around.get(s.pk - 1, ""), around.get(s.pk + 1, ""), questions(s), labels[s.ref]) for s in sentences]
