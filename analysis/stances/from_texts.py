"""Stances of texts that are not in a collection, such as survey answers. Each text is one opinion."""

from collections.abc import Sequence

from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES
from analysis.models.embedder import embed
from analysis.models.reader import score_sentences
from analysis.models.sides import side_chances
from analysis.stances.grouping import Opinion, Stance, find_stances, spelled_as_in

READ_CHARACTERS = 2000


def as_opinions(texts: Sequence[str], voices: Sequence[tuple[str, str]] = ()) -> list[Opinion]:
    """`voices` gives each text's (voice, outlet), where they are known."""
    openings = [text[:READ_CHARACTERS] for text in texts]
    scores = score_sentences([(text, [(0, len(text))]) for text in openings])
    return [
        Opinion(text, vector, each[0].standalone, *voice)
        for text, vector, each, voice in zip(
            texts, embed(openings), scores, voices or [("", "")] * len(texts), strict=True
        )
    ]


def stances_of(subject: str, opinions: Sequence[Opinion], quick: bool = False) -> list[Stance]:
    texts = [opinion.text for opinion in opinions]
    subject = spelled_as_in(texts, subject)
    chances = side_chances(SMALL_SIDES if quick else LARGE_SIDES, [(text, subject) for text in texts])
    return find_stances(subject, opinions, chances)
