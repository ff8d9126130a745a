"""Reads tables as people save them: any usual separator, a title above the header, empty rows."""

import csv
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import IO, Any

from webapp.importing.rows import BadRow, Row, recognise

SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 30
MAX_NAME_CHARACTERS = 100

csv.field_size_limit(2**30)


def header_merit(cells: Sequence[Any]) -> tuple[int, int]:
    """The header is the first line with most known names; failing that, with most short cells."""
    names = [cell for cell in cells if isinstance(cell, str) and 0 < len(cell.strip()) <= MAX_NAME_CHARACTERS]
    known = recognise(names)
    return len(known) + ("text" in known), len(names) if known else min(len(names), 2)


def _find_header(lines: IO[str]) -> tuple[int, str, bool, list[str]]:
    """The header's line, the separator, whether a space follows that, and the header's cells."""
    candidates = [
        (number, mark, f"{mark} " in line, next(csv.reader([line[:10_000]], delimiter=mark, skipinitialspace=True), []))
        for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES))
        if not line.lower().startswith("sep=")
        for mark in SEPARATORS
    ]
    best = max(candidates, key=lambda each: header_merit(each[3]), default=(0, ",", False, []))
    return max(
        (each for each in candidates if each[0] == best[0]),
        key=lambda each: (header_merit(each[3]), len(each[3])),
        default=best,
    )


def has_known_header(open_lines: Callable[[], IO[str]]) -> bool:
    known = recognise(_find_header(open_lines())[3])
    return "text" in known and len(known) > 1


def column_names(header: Sequence[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = str(cell if cell is not None else "").strip() or f"column {number}"
        names[f"{name} {number}" if name in names else name] = None
    return list(names)


def as_row(place: str, columns: Sequence[str], cells: Sequence[Any]) -> Iterator[Row]:
    """Nothing for an empty row, or for the header repeated."""
    filled = {name: cell for name, cell in zip(columns, cells, strict=False) if cell is not None and str(cell).strip()}
    if any(str(cell).strip() != name for name, cell in filled.items()):
        yield Row(place, dict.fromkeys(columns) | filled)


def csv_rows(open_lines: Callable[[], IO[str]]) -> Iterator[Row | BadRow]:
    skipped, separator, spaced, _ = _find_header(open_lines())
    lines = list(islice(open_lines(), skipped, None))

    def records(start: int, strict: bool = True) -> Any:
        remaining = (lines[number] for number in range(start, len(lines)))
        return csv.reader(remaining, delimiter=separator, skipinitialspace=spaced, strict=strict)

    reader = records(0, strict=False)
    columns, at = column_names(next(reader, [])), reader.line_num
    while at < len(lines):
        place, reader = f"line {skipped + at + 1}", records(at)
        try:
            cells = next(reader)
        except csv.Error:
            # Only this line is given up, where a lenient reader would swallow the rows that follow.
            line, at = lines[at].rstrip("\r\n"), at + 1
            cells = [line] if len(columns) == 1 else line.split(separator)
            if reader.line_num > 1 or len(cells) != len(columns) or line.count('"') % 2:
                yield BadRow(place, "a quotation mark in it is not closed, or not doubled inside a quoted cell", line)
                continue
        else:
            at += reader.line_num
        if len(columns) == 1:
            cells = [separator.join(cells).rstrip(separator)]
        if any(cell.strip() for cell in cells[len(columns) :]):
            cause = f"it has {len(cells)} cells, and the header {len(columns)}; is a “{separator}” outside quotes?"
            yield BadRow(place, cause, separator.join(cells))
        else:
            yield from as_row(place, columns, cells)
