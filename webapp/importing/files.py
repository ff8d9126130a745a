"""Opens what a user brings, a file, a folder or a zip, and gives each file's rows."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import IO, Any

from charset_normalizer import from_bytes

from webapp.errors import Refusal
from webapp.importing import json_rows, office, tables, texts
from webapp.importing.rows import BadRow, InputFile, Row

MAX_BYTES = 512 * 2**20
MAX_ARCHIVE_FILES = 50_000

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_UNREADABLE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, NotImplementedError, RuntimeError)
_DATA_ENDINGS = {".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm"}
_ENDINGS = {*_DATA_ENDINGS, *texts.READERS, *_OPENERS, ".html", ".htm", ".docx", ".zip"}
FORMATS = "CSV, TSV, XLSX, JSON, JSON Lines, text, Markdown, HTML, DOCX, SRT or VTT"


def open_path(path: Path) -> Iterator[InputFile]:
    if not path.is_dir():
        yield from unpack(str(path), _read(str(path), lambda: path.open("rb")))
        return
    for inner in sorted(path.rglob("*")):
        if inner.is_file():
            name = inner.relative_to(path).as_posix()
            yield from _member(name, lambda inner=inner: inner.open("rb"), within_zip=False)  # type: ignore[misc]


def unpack(name: str, content: bytes, within_zip: bool = False) -> Iterator[InputFile]:
    ending = PurePath(name).suffix.lower()
    if ending in _OPENERS:
        content = _read(name, lambda: _OPENERS[ending](io.BytesIO(content)))
        ending = PurePath(name).with_suffix("").suffix.lower()
    if ending not in (".zip", ".xlsx", ".xlsm", ".docx"):
        yield _text_file(name, ending, content)
        return
    if ending == ".zip" and within_zip:
        raise Refusal(f"{name} is a zip inside a zip. Unpack it first.")
    archive = _archive(name, content)
    if ending == ".docx":
        yield _one_document(name, office.word_document(name, content))
    elif ending != ".zip":
        yield from office.sheets(name, content)
    else:
        for entry in archive.infolist():
            if not entry.is_dir():
                yield from _member(entry.filename, lambda entry=entry: archive.open(entry), within_zip=True)  # type: ignore[misc]


def _member(name: str, opened: Callable[[], IO[bytes]], within_zip: bool) -> Iterator[InputFile]:
    """One file of many. If it cannot be read, it is named, and the others go on."""
    if any(
        part.startswith((".", "~$", "__MACOSX")) or part in ("Thumbs.db", "desktop.ini")
        for part in PurePath(name).parts
    ):
        return
    try:
        ending = PurePath(name).suffix.lower()
        # Compressed files inside an archive would escape the limit on its size.
        if ending not in _ENDINGS or (within_zip and ending in _OPENERS):
            raise Refusal(f"{name} is not {FORMATS}.")
        yield from unpack(name, _read(name, opened), within_zip)
    except Refusal as refusal:
        bad = BadRow("the whole file", "it" + str(refusal).removeprefix(name).rstrip("."))
        yield InputFile(name, lambda: iter([bad]))


def _read(name: str, opened: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opened() as file:
            content = io.BytesIO()
            while piece := file.read(2**24):
                if content.tell() + len(piece) > MAX_BYTES:
                    raise Refusal(f"{name} holds more than {MAX_BYTES >> 20} MiB. Split it into smaller files.")
                content.write(piece)
            return content.getvalue()
    except _UNREADABLE as error:
        raise Refusal(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def _archive(name: str, content: bytes) -> zipfile.ZipFile:
    """Python reads no more of an entry than its declared size, so the sum of those is a true limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _UNREADABLE:
        raise Refusal(f"{name} is damaged, has a password, or is not what its name says.") from None
    if len(archive.infolist()) > MAX_ARCHIVE_FILES or sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
        raise Refusal(f"{name} unpacks to more than {MAX_BYTES >> 20} MiB or {MAX_ARCHIVE_FILES:,} files. Split it.")
    return archive


def _one_document(name: str, cells: dict[str, Any]) -> InputFile:
    known = {"id": PurePath(name).name, "title": PurePath(name).stem} | {
        key: cell for key, cell in cells.items() if cell
    }
    return InputFile(name, lambda: iter([Row("the whole file", known)]), is_document=True)


def _text_file(name: str, ending: str, content: bytes) -> InputFile:
    if ending in (".html", ".htm"):
        from webapp.importing.pages import article_of, decoded

        return _one_document(name, article_of(decoded(content)))
    match = from_bytes(content, preemptive_behaviour=False).best()
    if match is None or ending in (".pdf", ".doc", ".xls", ".ods", ".odt", ".rtf"):
        raise Refusal(f"{name} is not {FORMATS}. Save it as one of those.")
    encoding = "utf-8-sig" if match.encoding == "utf_8" else match.encoding

    def lines() -> IO[str]:
        return io.TextIOWrapper(io.BytesIO(content), encoding, newline="")

    opening = lines().read(10_000).lstrip()
    if not opening:
        raise Refusal(f"{name} is empty.")
    if ending in (".json", ".jsonl", ".ndjson") or opening.startswith(('{"', "[{", "[\n", "{\n", "[\r", "{\r")):
        return InputFile(name, lambda: json_rows.rows(lines))
    # Excel saves "Unicode text" as a table in a .txt file.
    if ending in texts.READERS and not (ending == ".txt" and tables.has_known_header(lines)):
        return _one_document(name, texts.READERS[ending](lines().read().replace("\r\n", "\n").replace("\r", "\n")))
    return InputFile(name, lambda: tables.csv_rows(lines))
