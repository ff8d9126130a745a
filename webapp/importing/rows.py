"""A file's rows, and the names by which their columns are recognised."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

# Each field's own name, then the usual others in order of preference.
COLUMN_NAMES = {
    "text": (
        "text",
        "content",
        "body",
        "full text",
        "article text",
        "review text",
        "review",
        "comment",
        "answer",
        "response",
        "article",
        "message",
    ),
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


@dataclass(frozen=True)
class InputFile:
    name: str
    rows: Callable[[], Iterator[Row | BadRow]]
    """Can be called again: dates are settled a column at a time, before any row is stored."""
    is_document: bool = False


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


def recognise(columns: Iterable[str], chosen: Mapping[str, str] | None = None) -> dict[str, str]:
    """For each field that we understand, the column that holds it. The user's choice wins, and "" means none."""
    if not chosen:
        return _recognise(tuple(columns))
    present = {_squashed(column): column for column in columns}
    picked = {field: present[_squashed(name)] for field, name in chosen.items() if name and _squashed(name) in present}
    guessed = _recognise(tuple(column for column in present.values() if column not in picked.values()))
    return {field: column for field, column in guessed.items() if field not in chosen} | picked
