import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.helpers import search, text_of
from webapp.corpus.models import Article
from webapp.jobs.queues import IMPORTS


@pytest.fixture
def editor(signed_in):
    return signed_in("edna", "Editors")


def upload(editor, content):
    return editor.post("/imports", {"file": SimpleUploadedFile("a.csv", content.encode())}).url


def finish():
    while IMPORTS.step():
        pass


def test_columns_are_reassigned_dates_are_asked_about_and_rejected_rows_come_back(editor):
    page = upload(editor, "When,Verdict\n03/04/2020,The ferry is awful.\n05/04/2020,\n")
    form = {"collection": "survey", "text": "Verdict", "published": "When"}
    assert "Choose the column that holds the text" in text_of(editor.post(page, {"collection": "survey"}))
    assert "could be day-first or month-first" in text_of(editor.post(page, form))
    editor.post(page, form | {"dates": "day-first"})
    finish()
    assert [(each["text"], each["published"]) for each in search("ferry")["opinions"]] == [
        ("The ferry is awful.", "2020-04-03")
    ]
    assert "1 of 1 article can be searched" in text_of(editor.get(page))
    assert b"line 3,it has no text" in editor.get(f"{page}/rejected.csv").getvalue()


def test_undo_removes_what_was_added_and_restores_what_was_corrected(editor):
    first = "id,url,text\n1,https://a.example/1,The ferry is awful.\n"
    for content in (first, first.replace("awful", "lovely") + "2,,The pier is hideous.\n"):
        editor.post(page := upload(editor, content), {"collection": "default"})
        finish()
    assert search("lovely OR hideous")["total"] == 2
    editor.post(page, {"action": "undo"})
    finish()
    assert [each["text"] for each in search("")["opinions"]] == ["The ferry is awful."]


def test_a_cancelled_import_leaves_nothing(editor):
    editor.post(page := upload(editor, "text\nThe ferry is awful.\n"), {"collection": "default"})
    IMPORTS.step()
    editor.post(page, {"action": "undo"})
    finish()
    assert (Article.objects.count(), "It is undone" in text_of(editor.get(page))) == (0, True)
