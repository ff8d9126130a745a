"""Turns a file's rows into articles, not yet stored."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice
from typing import Any
from unicodedata import normalize

from webapp.corpus.models import Article
from webapp.errors import Refusal
from webapp.importing import dates
from webapp.importing.rows import BadRow, InputFile, Row, recognise

MAX_TEXT_CHARACTERS = 2_000_000
MAX_CHARACTERS = {"id": 500, "url": 2000, "entity": 500, "title": 5000, "source": 5000, "authors": 20_000}
MAX_NESTING = 20
OPENING_ROWS = 100
GIVEN_FIELDS = (
    "given_id",
    "title",
    "url",
    "source",
    "authors",
    "published",
    "entity",
    "rating",
    "picture_url",
    "extra",
    "text",
)

# No database stores these. Each becomes one replacement character, so that offsets hold.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_RATING = re.compile(r"([-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d\d?)?)(?:\s*(?:/|out of|of)\s*\d+)?(?:\s*stars?)?", re.I)


@dataclass(frozen=True)
class Incoming:
    place: str
    article: Article
    given_id: Any
    """The id as the file had it, which in JSON may be a number."""


@dataclass(frozen=True)
class Remark:
    """A row was kept, but one of its cells could not be used."""

    place: str
    cause: str


def date_order_of(file: InputFile, chosen: Mapping[str, str]) -> str:
    cells = ((row, recognise(row.cells, chosen).get("published")) for row in file.rows() if isinstance(row, Row))
    return dates.column_order(((row.place, str(row.cells[name]).strip()) for row, name in cells if name), file.name)


def documents(
    file: InputFile,
    date_order: str | None,
    report: Callable[[BadRow | Remark], None],
    chosen: Mapping[str, str] | None = None,
) -> Iterator[Incoming]:
    """The file's good rows. A file that cannot be read as a whole is refused before any."""
    chosen = {} if file.is_document else chosen or {}
    opening = [row.cells for row in islice(file.rows(), OPENING_ROWS) if isinstance(row, Row)]
    if opening and not file.is_document and not any("text" in recognise(cells, chosen) for cells in opening):
        names = ", ".join(name[:40] for name in islice(opening[0], 20))
        raise Refusal(
            f"{file.name} has no column called “{chosen.get('text') or 'text'}”. Its columns are: {names}. "
            "Say which holds the text with --use text=COLUMN."
        )
    order = date_order or date_order_of(file, chosen)
    for row in file.rows():
        try:
            if isinstance(row, BadRow):
                report(row)
            else:
                yield incoming(row, order, report, chosen)
        except ValueError as error:
            report(BadRow(row.place, str(error), str(row.cells)[:10_000] if isinstance(row, Row) else ""))


def storable(value: Any, depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise ValueError(f"it is nested more than {MAX_NESTING} deep")
    if isinstance(value, dict):
        return {storable(name): storable(each, depth + 1) for name, each in value.items()}
    if isinstance(value, list):
        return [storable(each, depth + 1) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value


def _as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_as_text, value)))
    if isinstance(value, dict):
        return _as_text(value["name"]) if "name" in value else json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip()


def incoming(
    row: Row, date_order: str, report: Callable[[Remark], None], chosen: Mapping[str, str] | None = None
) -> Incoming:
    """Raises ValueError, with the cause, for a row that cannot be an article."""
    row_cells = storable(row.cells)
    columns = recognise(row_cells, chosen)
    given = {field: row_cells[column] for field, column in columns.items()}
    extra = {name: value for name, value in row_cells.items() if name not in columns.values() and value is not None}
    text = given.pop("text", None)
    text = str(text) if isinstance(text, int | float) else text
    if not isinstance(text, str) or not text.strip():
        raise ValueError("it has no text" if text is None or isinstance(text, str) else "its text is not a string")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise ValueError(f"its text has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}")
    cells = {field: _as_text(value) for field, value in given.items()}
    for field, limit in MAX_CHARACTERS.items():
        if len(cells.get(field, "")) > limit:
            raise ValueError(f"its {field} has more than {limit:,} characters")

    plain = {field: " ".join(cells.get(field, "").split()) for field in ("title", "url", "source", "authors", "entity")}
    article = Article(text=text, given_id=re.sub(r"^(\d+)\.0$", r"\1", cells.get("id", "")), extra=extra, **plain)
    if re.fullmatch(r"https?://\S{1,1990}", cells.get("picture", "")):
        article.picture_url = cells["picture"]
    elif cells.get("picture"):
        extra[columns["picture"]] = given["picture"]
    if written := cells.get("published"):
        if moment := dates.read_date(written, date_order):
            article.published, article.day = dates.as_text(moment), dates.credible_day(moment)
        else:
            extra["published as given"] = written
        if article.day is None:
            report(Remark(row.place, f"“{written[:60]}” is not a credible date, so the article is undated"))
    if written := cells.get("rating"):
        if match := _RATING.fullmatch(normalize("NFKC", written[:40])):
            article.rating = float(match[1].replace(",", "."))
        else:
            extra["rating as given"] = written
            report(Remark(row.place, f"“{written[:60]}” is not a number, so the article has no rating"))

    article.given_id = article.given_id or _fingerprint(article)[:16]
    article.fingerprint = _fingerprint(article)
    return Incoming(row.place, article, given["id"] if cells.get("id") else article.given_id)


def _fingerprint(article: Article) -> str:
    content = json.dumps([getattr(article, field) for field in GIVEN_FIELDS], sort_keys=True)
    return blake2b(content.encode(), digest_size=16).hexdigest()
