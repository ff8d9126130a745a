import io
import json
import zipfile
from datetime import datetime

import pytest
from django.core.management import CommandError
from docx import Document
from openpyxl import Workbook

from tests.helpers import TOWN, run, web_page
from webapp.corpus.models import Article
from webapp.importing import files

TEXT = "The café is awful.\n\nShut it now."
SRT = "1\r\n00:00:01,000 --> 00:00:02,000\r\nANN LEE: The café\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n<i>is awful.</i>\r\nTOM: No.\r\n"
VTT = "WEBVTT\n\nNOTE a remark\n\n00:01.000 --> 00:02.000 align:start\n<v ANN LEE>The café\n\nintro\n00:02.000 --> 00:03.000\n<v ANN LEE>is awful.\n<v TOM>No.\n"


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word():
    document = Document()
    document.add_heading("Notes")
    for paragraph in TEXT.split("\n\n"):
        document.add_paragraph(paragraph)
    return saved(document)


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def stored(install, tmp_path):
    def ingest(name, content, *options, fields=("title", "text")):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        run("ingest", tmp_path / name, *options)
        return list(Article.objects.order_by("id").values_list(*fields))

    return ingest


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Notes.txt", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("a.md", "# Notes\n\nThe **café** is [awful](https://a.example).\n\n- Shut it now.\n"),
        ("a.docx", word()),
        ("a.json", json.dumps({"meta": {}, "items": [{"title": "Notes", "body": TEXT}]}, indent=2)),
        ("b.json", json.dumps({"title": "Notes", "text": TEXT}, indent=2)),
        ("excel.txt", f'Title\tText\r\nNotes\t"{TEXT}"\r\n'.encode("utf-16")),
        ("a.zip", zipped({"in/Notes.txt": TEXT, "__MACOSX/._Notes.txt": "x", "photo.jpg": "x"})),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_each_format_gives_the_same_document(stored, name, content):
    assert stored(name, content) == [("Notes", TEXT)]


def test_a_web_page_gives_its_article(stored):
    assert stored("a.html", web_page(TOWN[2])) == [(TOWN[2]["title"], TOWN[2]["text"])]


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
def test_subtitles_become_a_transcript(stored, name, content):
    assert stored(name, content) == [("a", "ANN LEE: The café is awful.\n\nTOM: No.")]


def test_a_workbook_with_a_cover_sheet_and_a_title_row(stored):
    book = Workbook()
    book.active.append(["About this export"])
    sheet = book.create_sheet()
    for row in (["Spring survey"], [], ["ID", "Comment", "Date", "Stars"], [7.0, TEXT, datetime(2020, 4, 3), 4], []):
        sheet.append(row)
    assert stored("a.xlsx", saved(book), fields=("given_id", "text", "published", "rating")) == [
        ("7", TEXT, "2020-04-03", 4)
    ]


def test_an_unusual_column_can_be_named(stored):
    assert stored(
        "a.csv",
        "Who,What they said\nAnn,Hi.\n",
        "--use",
        "text=What they said",
        "--use",
        "authors=who",
        fields=("authors", "text"),
    ) == [("Ann", "Hi.")]


def test_a_folder_is_read_and_what_is_left_out_is_named(install, tmp_path):
    (folder := tmp_path / "in" / "deep").mkdir(parents=True)
    for name, content in (("one.txt", "One."), ("two.md", "Two."), ("scan.pdf", "%PDF"), ("broken.docx", "x")):
        (folder / name).write_text(content)
    printed = run("ingest", tmp_path / "in")
    assert printed.out.startswith("2 new, 0 corrected, 0 unchanged, 2 left out")
    assert "deep/scan.pdf" in printed.err


def test_an_archive_that_unpacks_past_the_limit_is_refused(stored, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 2**20)
    with pytest.raises(CommandError, match="unpacks to more than 1 MiB"):
        stored("a.zip", zipped({"a.txt": "x" * 2**21}))
