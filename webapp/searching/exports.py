"""Results as files."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any


def as_cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula; a leading apostrophe keeps it text."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def csv_lines(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for cells in chain([columns], ([row[column] for column in columns] for row in rows)):
        line = io.StringIO()
        csv.writer(line).writerow(map(as_cell, cells))
        yield line.getvalue()
