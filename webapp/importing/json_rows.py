"""Reads JSON Lines, a JSON list of documents, an object that holds such a list, or one document."""

import json
from collections.abc import Callable, Iterator
from typing import IO, Any

from webapp.importing.rows import BadRow, Row, recognise


def _parse(text: str) -> Any:
    return json.loads(text, strict=False, parse_constant=lambda _: None)


def _row(place: str, value: Any) -> Row | BadRow:
    return Row(place, value) if isinstance(value, dict) else BadRow(place, "it is not a JSON object", json.dumps(value))


def _documents_in(whole: Any) -> list[Any]:
    if isinstance(whole, dict) and "text" not in recognise(whole):
        lists = [each for each in whole.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        return max(lists, key=len, default=[whole])
    return whole if isinstance(whole, list) else [whole]


def rows(open_lines: Callable[[], IO[str]]) -> Iterator[Row | BadRow]:
    filled = (line for line in open_lines() if line.strip())
    first, second = next(filled, "").strip(), next(filled, "").strip()
    if not second or not (first.endswith("}") and second.startswith("{")):
        try:
            whole = _parse(open_lines().read())
        except (ValueError, RecursionError) as error:
            if first in ("[", "{"):
                yield BadRow(
                    f"line {getattr(error, 'lineno', 1)}",
                    f"the file is not valid JSON there ({getattr(error, 'msg', error)})",
                )
                return
        else:
            yield from (_row(f"item {number}", each) for number, each in enumerate(_documents_in(whole), 1))
            return
    for number, line in enumerate(open_lines(), 1):
        if line.strip():
            try:
                yield _row(f"line {number}", _parse(line))
            except (ValueError, RecursionError) as error:
                yield BadRow(f"line {number}", f"it is not valid JSON ({getattr(error, 'msg', error)})", line)
