"""What an opinion phrase says, read without its sentence."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from analysis.models.base_files import token_ids
from analysis.models.catalog import PHRASES, Array
from analysis.models.embedder import stored_form
from analysis.models.encoder import encoder, on_all_cores, softmax

MAX_TOKENS = 24


class Meaning(NamedTuple):
    vector: bytes
    category: Array
    """Chances in the order of `HOTEL_CATEGORIES`."""
    tone: Array
    of_hotel: float


# Reviewers say the same few things, so most phrases have been read before.
@lru_cache(30_000)
def meaning_of(phrase: str) -> Meaning:
    model = encoder(PHRASES)
    pooled = model.states(token_ids(model.tokenizer, phrase, MAX_TOKENS)).mean(0, keepdims=True)
    category, tone, of_hotel = (softmax(model.head(name, pooled))[0] for name in ("category", "tone", "of_hotel"))
    return Meaning(stored_form(pooled[0]), category, tone, float(of_hotel[1]))


def meanings(phrases: Sequence[str]) -> list[Meaning]:
    return on_all_cores(meaning_of, phrases)
