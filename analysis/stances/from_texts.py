"""Stances of texts that are not in a collection, such as survey answers. Each text is one opinion."""

from collections.abc import Sequence

from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES, Array, ModelSpec
from analysis.models.embedder import embed
from analysis.models.reader import as_one_sentence
from analysis.models.sides import side_chances
from analysis.reading import read_sentences
from analysis.stances.grouping import Opinion, Stance, find_stances, spelled_as_in

READ_CHARACTERS = 2000


def as_opinions(texts: Sequence[str], voices: Sequence[tuple[str, str]] = ()) -> list[Opinion]:
    """`voices` gives each text's (voice, outlet), where they are known."""
    openings = [text.strip()[:READ_CHARACTERS] for text in texts]
    readings = [each for (each,) in read_sentences([as_one_sentence(text) for text in openings])]
    return [
        Opinion(text, vector, each.standalone, *voice, each.opinion + each.reported)
        for text, vector, each, voice in zip(
            texts, embed(openings), readings, voices or [("", "")] * len(texts), strict=True
        )
    ]


def chances_on(subject: str, texts: Sequence[str], spec: ModelSpec) -> Array:
    spelled = spelled_as_in(texts, subject)
    return side_chances(spec, [(text, spelled) for text in texts])


def stances_of(subject: str, opinions: Sequence[Opinion], quick: bool = False) -> list[Stance]:
    chances = chances_on(subject, [opinion.text for opinion in opinions], SMALL_SIDES if quick else LARGE_SIDES)
    return find_stances(subject, opinions, chances)
