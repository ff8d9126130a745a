"""Reads Excel workbooks and Word documents."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import partial
from itertools import chain, islice
from typing import Any

from webapp.errors import Refusal
from webapp.importing.rows import BadRow, InputFile, Row, recognise
from webapp.importing.tables import HEADER_WITHIN_LINES, as_row, column_names, header_merit

MAX_COLUMNS = 500


def sheets(name: str, content: bytes) -> list[InputFile]:
    """Each sheet that has a text column; if none has, the first that has anything."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        files = [InputFile(f"{name}, sheet {sheet.title}", partial(_sheet_rows, sheet)) for sheet in book.worksheets]
        filled = [(file, first) for file in files if isinstance(first := next(file.rows(), None), Row)]
    except Exception as error:
        raise Refusal(f"{name} is not a workbook that can be read ({error}).") from None
    if not filled:
        raise Refusal(f"{name} has no rows.")
    return [file for file, first in filled if "text" in recognise(first.cells)] or [filled[0][0]]


def _plain(value: Any) -> Any:
    from openpyxl.utils.escape import unescape

    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    return unescape(value) if isinstance(value, str) else value


def _sheet_rows(sheet: Any) -> Iterator[Row | BadRow]:
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    rows = ([_plain(cell) for cell in row[:MAX_COLUMNS]] for row in sheet.iter_rows(values_only=True))
    opening = list(islice(rows, HEADER_WITHIN_LINES))
    header = max(range(len(opening)), key=lambda number: header_merit(opening[number]), default=0)
    for number, cells in enumerate(chain(opening[header + 1 :], rows), header + 2):
        columns = column_names(opening[header] + [None] * (len(cells) - len(opening[header])))
        yield from as_row(f"row {number}", columns, cells)


def word_document(name: str, content: bytes) -> dict[str, Any]:
    from docx import Document
    from docx.oxml.ns import qn

    def text_of(paragraph: Any) -> str:
        # Runs also stand inside links and tracked insertions.
        return "".join(run.text for run in paragraph.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is paragraph)

    try:
        document = Document(io.BytesIO(content))
        paragraphs = [each for each in document.element.body.iter(qn("w:p")) if text_of(each).strip()]
    except Exception as error:
        raise Refusal(f"{name} is not a Word document that can be read ({error}).") from None
    titled = len(paragraphs) > 1 and (paragraphs[0].style or "").startswith(("Title", "Heading"))
    return {"title": text_of(paragraphs[0]) if titled else "", "text": "\n\n".join(map(text_of, paragraphs[titled:]))}
