"""The side models' answers about a set of opinions: taken from the database, or asked for and stored."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from django.db import transaction

from analysis.models.build import built_folder, version
from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES, Array, ModelSpec
from analysis.models.sides import AGAINST, FOR, side_chances
from analysis.stances.grouping import Opinion, Stance, find_stances, spelled_as_in
from webapp.corpus.concepts import concept_named
from webapp.corpus.models import Sentence
from webapp.labels.applying import side_number
from webapp.labels.models import Label
from webapp.searching.matches import sentences
from webapp.stances.models import SideAnswer, Stage

BOTH = (SMALL_SIDES, LARGE_SIDES)


def large_is_ready() -> bool:
    return built_folder(LARGE_SIDES).exists()


def final_stage() -> Stage:
    return Stage.CHECKED if large_is_ready() else Stage.READ


def as_opinion(sentence: Sentence) -> Opinion:
    return Opinion(
        sentence.text,
        bytes(sentence.vector),
        sentence.standalone,
        sentence.voice,
        sentence.article.outlet,
        sentence.opinion + sentence.reported,
    )


class Answers:
    def __init__(self, subject: str, ids: Sequence[int]) -> None:
        found = [sentence for sentence in sentences(ids) if sentence.vector]
        self.opinions = {sentence.pk: as_opinion(sentence) for sentence in found}
        self._decided = _decided(subject, [sentence for sentence in found if sentence.found])
        self.subject = spelled_as_in([opinion.text for opinion in self.opinions.values()], subject)
        self._chances = {spec: self._stored(spec) for spec in BOTH}

    def _stored(self, spec: ModelSpec) -> dict[int, Array]:
        rows = SideAnswer.objects.filter(subject=self.subject, model=version(spec))
        return {
            key: _chances(against, in_favour)
            for key, against, in_favour in rows.values_list("sentence_id", "against", "in_favour")
            if key in self.opinions
        }

    def unanswered(self, *specs: ModelSpec) -> list[int]:
        """The opinions that none of these models has read, the best matches first."""
        return [key for key in self.opinions if not any(key in self._chances[spec] for spec in specs)]

    def unsure_first(self, ids: Iterable[int]) -> list[int]:
        drafts = self._chances[SMALL_SIDES]
        return sorted(ids, key=lambda key: float(drafts[key].max()) if key in drafts else 0)

    def ask(self, spec: ModelSpec, ids: Sequence[int]) -> Array:
        known = self._chances[spec]
        new = [key for key in ids if key not in known]
        rows = side_chances(spec, [(self.opinions[key].text, self.subject) for key in new]).tolist()
        known.update({key: _chances(row[AGAINST], row[FOR]) for key, row in zip(new, rows, strict=True)})
        if new:
            with transaction.atomic():
                # An article may have been corrected or deleted while the model worked.
                texts = dict(Sentence.objects.filter(pk__in=new).values_list("pk", "text"))
                answers = [
                    SideAnswer(
                        subject=self.subject,
                        model=version(spec),
                        sentence_id=key,
                        against=row[AGAINST],
                        in_favour=row[FOR],
                    )
                    for key, row in zip(new, rows, strict=True)
                    if texts.get(key) == self.opinions[key].text
                ]
                SideAnswer.objects.bulk_create(answers, ignore_conflicts=True)
        return np.array([self._decided.get(key, known[key]) for key in ids])

    def best(self, specs: Sequence[ModelSpec] = BOTH) -> dict[int, Array]:
        """The chances of each opinion that these models have read, the last model winning, and people over both."""
        return {key: row for spec in specs for key, row in self._chances[spec].items()} | self._decided

    def group(self, specs: Sequence[ModelSpec], check: bool) -> tuple[list[Stance], list[int]]:
        """The stances of the opinions that these models have read, and the opinions in none."""
        best = self.best(specs)
        ids = [key for key in self.opinions if key in best]
        stances = find_stances(
            self.subject,
            [self.opinions[key] for key in ids],
            np.array([best[key] for key in ids]).reshape(-1, 3),
            (lambda places: self.ask(LARGE_SIDES, [ids[place] for place in places])) if check else None,
        )
        named = [replace(stance, members=[ids[place] for place in stance.members]) for stance in stances]
        placed = {key for stance in named for key in stance.members}
        return named, [key for key in ids if key not in placed]


def _decided(subject: str, labelled: Sequence[Sentence]) -> dict[int, Array]:
    """The sides that people gave these sentences toward the subject."""
    if not labelled:
        return {}
    labels = Label.objects.filter(field="side", concept__in=concept_named(subject).keys)
    sides = {ref: side_number(value) for ref, value in labels.values_list("ref", "value")}
    return {each.pk: np.eye(3)[sides[each.ref] + 1] for each in labelled if each.ref in sides}


def _chances(against: float, in_favour: float) -> Array:
    return np.array([against, 1 - against - in_favour, in_favour])
