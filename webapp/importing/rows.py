"""A file's rows, and the names by which their columns are recognised."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

# Each field's own name, then the usual others in order of preference.
COLUMN_NAMES = {
    "text": ("text", "content", "body", "full text", "article text", "review text", "review", "comment", "answer"),
    "id": ("id", "article id", "review id", "guid"),
    "title": ("title", "headline", "review title"),
    "url": ("url", "link"),
    "source": ("source", "outlet", "publication", "publisher"),
    "authors": ("authors", "author", "byline"),
    "published": ("published", "published at", "publish date", "publication date", "pub date", "date", "created at"),
    "entity": ("entity", "hotel", "product"),
    "picture": ("picture", "image", "image url", "picture url", "thumbnail"),
    "rating": ("rating", "stars"),
}


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, Any]


@dataclass(frozen=True)
class BadRow:
    place: str
    cause: str
    content: str = ""


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


@lru_cache(256)
def _recognise(columns: tuple[str, ...]) -> dict[str, str]:
    present = {_squashed(column): column for column in reversed(columns)}
    return {
        field: found[0]
        for field, names in COLUMN_NAMES.items()
        if (found := [present[_squashed(name)] for name in names if _squashed(name) in present])
    }


def recognise(columns: Iterable[str]) -> dict[str, str]:
    """For each field that we understand, the column that holds it."""
    return _recognise(tuple(columns))
