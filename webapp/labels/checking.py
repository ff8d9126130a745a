"""Check before you cite: two people label a random sample blind, and the model is held against them."""

import random
from collections import Counter
from typing import Any

from django.db import transaction

from analysis.shares import Share
from webapp.corpus.engines import engine
from webapp.errors import Refusal
from webapp.labels.cards import value_of
from webapp.labels.models import Check
from webapp.searching.matches import Matches, sentences
from webapp.shelf.freezing import name_of

CHECKED_FIELDS = ("kind", "tone", "time")
SIZES = (25, 50, 100, 200)
PEOPLE = 2


def draw(matches: Matches, field: str, size: int) -> Check:
    ids = [key for page in engine().scan(matches.opinions) for key in page]
    if field not in CHECKED_FIELDS or size not in SIZES or not ids:
        raise Refusal("Choose a label and a size, for a search that has opinions.")
    sample = {
        each.ref: value_of(each, field, as_found=True) for each in sentences(random.sample(ids, min(size, len(ids))))
    }
    return Check.objects.create(name=name_of(matches), field=field, total=len(ids), sample=sample)


@transaction.atomic
def note_answer(key: int, person: str, ref: str, value: str | None) -> None:
    """None takes the answer back."""
    check = Check.objects.select_for_update().filter(pk=key).first()
    if check is None or ref not in check.sample or not may_answer(check, person):
        raise Refusal("This check has its two people already, or that sentence is not in it.")
    own = check.answers.get(person, {}) | {ref: value}
    check.answers[person] = {ref: value for ref, value in own.items() if value is not None}
    check.save()


def may_answer(check: Check, person: str) -> bool:
    return person in check.answers or len(check.answers) < PEOPLE


def report(check: Check) -> dict[str, Any]:
    people = sorted(check.answers.items())
    found: dict[str, Any] = {
        "accuracy": [
            (name, Share(sum(check.sample[ref] == value for ref, value in own.items()), len(own)))
            for name, own in people
        ]
    }
    if len(people) == PEOPLE:
        one, other = (own for _, own in people)
        both = one.keys() & other.keys()
        agreed = [ref for ref in both if one[ref] == other[ref]]
        ours, theirs = (Counter(each[ref] for ref in both) for each in (one, other))
        chance = sum(ours[value] * theirs[value] for value in ours) / max(len(both), 1) ** 2
        found["agreement"] = Share(len(agreed), len(both))
        found["kappa"] = (len(agreed) / len(both) - chance) / (1 - chance) if both and chance < 1 else None
        found["accuracy"].append(
            ("both, where they agree", Share(sum(check.sample[ref] == one[ref] for ref in agreed), len(agreed)))
        )
    return found
