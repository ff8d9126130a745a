"""Reads CSV as people save it: any usual separator, a title above the header, empty rows."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO

from webapp.errors import Refusal
from webapp.importing.rows import BadRow, Row, recognise

SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 30

csv.field_size_limit(2**30)


def _find_header(lines: IO[str], name: str) -> tuple[int, str, bool]:
    """The header's line, the separator, and whether a space follows that: whatever gives most known columns."""
    opening = [line[:10_000] for line in islice(lines, HEADER_WITHIN_LINES)]
    for number, line in enumerate(opening):
        splits = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for mark in SEPARATORS}
        headers = [
            (len(recognise(cells)), len(cells), mark) for mark, cells in splits.items() if "text" in recognise(cells)
        ]
        if headers:
            separator = max(headers, key=lambda header: header[:2])[2]
            return number, separator, f"{separator} " in line
    first = next((line.strip()[:200] for line in opening if line.strip()), None)
    if first is None:
        raise Refusal(f"{name} is empty.")
    raise Refusal(f"{name} has no column called “text”. Its first line is: {first}")


def _distinct(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"column {number}"
        names[f"{name} {number}" if name in names else name] = None
    return list(names)


def csv_rows(open_lines: Callable[[], IO[str]], name: str) -> Iterator[Row | BadRow]:
    skipped, separator, spaced = _find_header(open_lines(), name)
    lines = list(islice(open_lines(), skipped, None))

    def records(start: int, strict: bool = True) -> "csv._reader":
        remaining = (lines[number] for number in range(start, len(lines)))
        return csv.reader(remaining, delimiter=separator, skipinitialspace=spaced, strict=strict)

    header = next(records(0, strict=False))
    columns, at = _distinct(header), 1
    while at < len(lines):
        place, reader = f"line {skipped + at + 1}", records(at)
        try:
            cells = next(reader)
        except csv.Error:
            # Only this line is given up, where a lenient reader would swallow the rows that follow.
            cells = lines[at].rstrip("\r\n").split(separator)
            if reader.line_num > 1 or len(cells) != len(header):
                cause = "a quotation mark in it is not closed, or not doubled inside a quoted cell"
                yield BadRow(place, cause, lines[at])
                cells = []
            at += 1
        else:
            at += reader.line_num
        if len(header) == 1:
            cells = [separator.join(cells)]
        if not any(cell.strip(f" \t{separator}") for cell in cells) or cells == header:
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            cause = (
                f"it has {len(cells)} cells, and the header {len(header)}; is a “{separator}” outside quotation marks?"
            )
            yield BadRow(place, cause, separator.join(cells))
        else:
            yield Row(place, {column: cell for column, cell in zip(columns, cells, strict=False) if cell.strip()})
