"""Labels as rows of a file, out and in."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from webapp.corpus.models import Article
from webapp.errors import Refusal
from webapp.importing.dates import MONTH_FIRST, read_date
from webapp.importing.documents import storable
from webapp.importing.rows import BadRow, InputFile
from webapp.labels.labelling import give, new_label
from webapp.labels.models import Label

COLUMNS = ("collection", "article", "text", "field", "concept", "value", "author", "made")
BATCH = 500


def label_rows(labels: QuerySet[Label]) -> Iterator[dict[str, Any]]:
    for row in labels.values_list("article__collection__name", "article__given_id", *COLUMNS[2:]).iterator():
        yield dict(zip(COLUMNS, (*row[:-1], row[-1].isoformat()), strict=True))


def import_labels(files: Iterable[InputFile], author: str) -> tuple[int, list[str]]:
    """How many were stored, and why each other row was not. `author` is for the rows that name none."""
    labels, problems = [], []
    for row in (row for file in files for row in file.rows()):
        try:
            if isinstance(row, BadRow):
                raise Refusal(row.cause)
            cells = {
                name.strip().lower(): "" if value is None else str(value) for name, value in storable(row.cells).items()
            }
            labels += _labels_of(dict.fromkeys(COLUMNS, "") | cells, author)
        except (Refusal, ValueError) as problem:
            problems.append(f"{row.place}: {problem}")
    for start in range(0, len(labels), BATCH):
        give(labels[start : start + BATCH])
    return len(labels), problems


def _labels_of(cells: dict[str, str], author: str) -> list[Label]:
    def as_typed(name: str) -> str:
        # Our CSV puts an apostrophe before what looks like a formula.
        return cells[name][1:] if cells[name].startswith(("'=", "'+", "'-", "'@")) else cells[name]

    text, articles = as_typed("text").strip(), Article.objects.filter(given_id=as_typed("article").strip())
    found = [each for each in articles.select_related("collection") if text in each.text]
    found = [each for each in found if each.collection.name == cells["collection"]] or found
    if len(found) != 1 or not (text or cells["field"].strip().lower() == "genre"):
        how_many = "Several articles have" if len(found) > 1 else "No article has"
        raise Refusal(f"{how_many} the id “{cells['article'][:50]}” and that sentence.")
    label = new_label(
        found[0].pk, text, cells["field"], as_typed("value"), as_typed("author") or author, as_typed("concept")
    )
    if made := read_date(cells["made"].strip(), MONTH_FIRST) if cells["made"].strip() else None:
        label.made = min(made if made.tzinfo else timezone.make_aware(made), label.made)
    # An old file must not undo what the same person has said since.
    same = {name: getattr(label, name) for name in ("article_id", "ref", "field", "concept", "author")}
    return [] if Label.objects.filter(**same, made__gte=label.made).exists() else [label]
