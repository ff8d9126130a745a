"""What the index holds: a record for each opinion and one for each article."""

import json
from datetime import date
from functools import lru_cache
from hashlib import blake2b

from search.words import terms

# Raise this when the fields or the terms change; an index of another format is rebuilt.
INDEX_FORMAT = 2

WORD_FIELDS = ("text", "headline", "body", "title", "source", "author", "speaker", "entity")
KEYWORD_FIELDS = (
    "record",
    "outlet",
    "genre",
    "kind",
    "time",
    "tone",
    "concept",
    "concept_for",
    "concept_against",
    "writer",
    "quoted",
    "column",
)
NUMBER_FIELDS = ("id", "rank", "article", "collection", "story", "day", "due", "soonest", "heat", "seal")

Record = dict[str, str | int | list[str]]

_ID_BITS = 46
_STEPS = 100_000


def day_number(day: date) -> int:
    return day.toordinal()


def ranked(record_id: int, merit: float) -> int:
    """A sort key that is unique, so that every engine gives one order: by merit (0 to 1), then by id."""
    return (round(merit * _STEPS) + 1 << _ID_BITS) - 1 - record_id


def id_of_rank(rank: int) -> int:
    return -(rank + 1) % (1 << _ID_BITS)


def sealed(record: Record) -> Record:
    """With a hash of all that it says. No engine gives a record back, but each can say whether it holds this one."""
    return record | {
        "seal": int.from_bytes(blake2b(json.dumps(record, sort_keys=True).encode(), digest_size=6).digest())
    }


# An article's title and source stand in each of its opinions' records.
@lru_cache(16)
def _spaced_terms(text: str) -> str:
    return " ".join(terms(text))


def as_terms(record: Record) -> Record:
    """The record as an engine takes it: each text is its terms, with spaces between."""
    return {name: _spaced_terms(str(value)) if name in WORD_FIELDS else value for name, value in record.items()}
