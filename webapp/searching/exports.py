"""Results as files, streamed and complete."""

import csv
import io
import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from django.http import FileResponse, StreamingHttpResponse

from webapp.corpus.engines import engine
from webapp.corpus.models import IDS_PER_ARTICLE, Article
from webapp.errors import Refusal
from webapp.searching.matches import Matches
from webapp.searching.quotations import COLUMNS, as_row

ARTICLE_COLUMNS = ("id", "title", "url", "source", "authors", "published", "entity", "rating", "picture", "text")
SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767

Rows = Iterable[Mapping[str, Any]]


def table_of(matches: Matches) -> tuple[Sequence[str], Rows]:
    """Every matching opinion or, on the articles tab, every matching article as it was imported."""
    if matches.selection.tab != "articles":
        return COLUMNS, map(as_row, matches.every_opinion())
    return ARTICLE_COLUMNS, _article_rows(matches)


def _article_rows(matches: Matches) -> Iterator[dict[str, Any]]:
    pages = engine().scan(matches.articles or matches.opinions)
    keys = iter(sorted({key // IDS_PER_ARTICLE for page in pages for key in page}))
    while batch := list(islice(keys, 200)):
        # Wire copies come too, so that nothing is lost on the way to another install.
        for article in (Article.objects.filter(pk__in=batch) | Article.objects.filter(original__in=batch)).order_by(
            "id"
        ):
            own = {"id": article.given_id, "picture": article.picture_url}
            given = {name: own[name] if name in own else getattr(article, name) for name in ARTICLE_COLUMNS}
            yield given | article.extra


def as_cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula; a leading apostrophe keeps it text."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def csv_lines(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    for cells in chain([columns], ([row[column] for column in columns] for row in rows)):
        line = io.StringIO()
        csv.writer(line).writerow(map(as_cell, cells))
        yield line.getvalue()


def json_lines(rows: Rows) -> Iterator[str]:
    return (json.dumps(row) + "\n" for row in rows)


def _workbook(columns: Sequence[str], rows: Rows) -> Any:
    from xlsxwriter import Workbook

    file = tempfile.TemporaryFile()  # noqa: SIM115
    with Workbook(file, {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
        for number, row in enumerate(chain([None], rows)):
            # What one sheet cannot hold goes on in the next.
            if not (place := number and (number - 1) % (SHEET_ROWS - 1) + 1) or (place == 1 and number > 1):
                sheet = book.add_worksheet()
                sheet.write_row(0, 0, columns)
            for column, value in enumerate(row[name] for name in columns) if row else ():
                if isinstance(value, str) and len(value) > CELL_CHARACTERS:
                    raise Refusal("One text is too long for a spreadsheet's cell. Export as CSV or JSON Lines.")
                (sheet.write_string if isinstance(value, str) else sheet.write)(place, column, value)
    file.seek(0)
    return file


def download(name: str, ending: str, columns: Sequence[str], rows: Rows) -> StreamingHttpResponse:
    if ending == "xlsx":
        return FileResponse(_workbook(columns, rows), as_attachment=True, filename=f"{name}.xlsx")
    # The byte-order mark is how Excel knows UTF-8.
    lines = chain(["\ufeff"], csv_lines(columns, rows)) if ending == "csv" else json_lines(rows)
    content_type = "text/csv; charset=utf-8" if ending == "csv" else "application/jsonl"
    disposition = {"Content-Disposition": f'attachment; filename="{name}.{ending}"'}
    return StreamingHttpResponse(lines, content_type=content_type, headers=disposition)
