"""Opens a file of documents, compressed or not, and yields its rows."""

import bz2
import gzip
import io
import json
import lzma
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from webapp.errors import Refusal
from webapp.importing.rows import BadRow, Row
from webapp.importing.tables import csv_rows

MAX_BYTES = 512 * 2**20

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@dataclass(frozen=True)
class InputFile:
    name: str
    rows: Callable[[], Iterator[Row | BadRow]]
    """Can be called again: dates are settled a column at a time, before any row is stored."""


def open_file(path: Path) -> InputFile:
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise Refusal(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(content) > MAX_BYTES:
        raise Refusal(f"{path} holds more than {MAX_BYTES >> 20} MiB. Split it into smaller files.")
    match = from_bytes(content, preemptive_behaviour=False).best()
    if match is None:
        raise Refusal(f"{path} is not a text file. Save it as JSON Lines or CSV, in UTF-8.")
    encoding = "utf-8-sig" if match.encoding == "utf_8" else match.encoding

    def lines() -> IO[str]:
        return io.TextIOWrapper(io.BytesIO(content), encoding, newline="")

    opening = lines().read(10_000).lstrip()[:1]
    if opening == "[":
        return InputFile(str(path), lambda: _json_list_rows(lines()))
    if opening == "{" or {".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes}:
        return InputFile(str(path), lambda: _json_line_rows(lines()))
    return InputFile(str(path), lambda: csv_rows(lines, str(path)))


def _json_row(place: str, value: Any) -> Row | BadRow:
    return Row(place, value) if isinstance(value, dict) else BadRow(place, "it is not a JSON object", json.dumps(value))


def _parse(text: str) -> Any:
    return json.loads(text, strict=False, parse_constant=lambda _: None)


def _json_line_rows(lines: IO[str]) -> Iterator[Row | BadRow]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _json_row(f"line {number}", _parse(line))
            except (ValueError, RecursionError) as error:
                yield BadRow(f"line {number}", f"it is not valid JSON ({getattr(error, 'msg', error)})", line)


def _json_list_rows(lines: IO[str]) -> Iterator[Row | BadRow]:
    try:
        items = _parse(lines.read())
    except (ValueError, RecursionError):
        # JSON Lines whose first line is a list.
        lines.seek(0)
        yield from _json_line_rows(lines)
    else:
        yield from (_json_row(f"item {number}", item) for number, item in enumerate(items, 1))
