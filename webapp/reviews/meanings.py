"""The phrase model's readings of wordings: taken from the database, or asked for and stored."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from analysis.labels import TONES
from analysis.models.build import version
from analysis.models.catalog import PHRASES
from analysis.models.phrases import Meaning, meanings
from webapp.reviews.models import StoredMeaning


def _key(wording: str) -> int:
    return int.from_bytes(blake2b(f"{version(PHRASES)} {wording}".encode(), digest_size=8).digest(), signed=True)


def stored_meanings(wordings: Sequence[str]) -> list[Meaning]:
    keys = {wording: _key(wording) for wording in wordings}
    rows = StoredMeaning.objects.in_bulk(keys.values())
    new = [wording for wording, key in keys.items() if key not in rows]
    for wording, read in zip(new, meanings(new), strict=True):
        chances = np.array([*read.category, *read.tone, read.of_hotel], "<f2")
        rows[keys[wording]] = StoredMeaning(keys[wording], read.vector, chances.tobytes())
    # In key order, two workers that store the same wordings cannot deadlock.
    StoredMeaning.objects.bulk_create([rows[key] for key in sorted(keys[each] for each in new)], ignore_conflicts=True)
    return [_meaning(rows[keys[wording]]) for wording in wordings]


def _meaning(row: StoredMeaning) -> Meaning:
    chances = np.frombuffer(row.chances, "<f2").astype(np.float32)
    return Meaning(bytes(row.vector), chances[: -len(TONES) - 1], chances[-len(TONES) - 1 : -1], float(chances[-1]))
