import json
import threading
from zipfile import ZipFile

import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.test import RequestFactory
from django.utils import timezone

from tests.helpers import REVIEWS, TOWN, run, run_json, search
from webapp.corpus.models import Article, Collection, Sentence
from webapp.corpus.removing import remove_articles, remove_collection
from webapp.curation.editing import edit
from webapp.jobs.models import Worker
from webapp.labels.labelling import give, new_label
from webapp.operations.backup import write_backup


def everything():
    return search(""), run_json("stories"), run_json("graph", "Lantern"), run("labels").out


@pytest.fixture
def saved(ingest, account, tmp_path):
    ingest([*TOWN, *REVIEWS[:3], {"id": "last", "text": "Ferries 🇫🇷 are a disgrace."}])
    remove_articles(Article.objects.filter(given_id="last"))
    sentence = Sentence.objects.filter(kind="fact").first()
    give([new_label(sentence.article_id, sentence.text, "kind", "author", "edna")])
    edit("story", str(sentence.article.story_id), 0, account("edna", "Editors"), "Hid it", {"hidden": True})
    run("ingest", tmp_path / "rows.jsonl", "--collection", "second")
    remove_collection(Collection.objects.get(name="second"))
    assert "19 articles, 1 labels, 1 accounts" in run("backup", tmp_path / "backup.zip").out
    return tmp_path / "backup.zip"


def rewritten(path, name, change):
    with ZipFile(path) as old, ZipFile(changed := path.with_name("changed.zip"), "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return changed


def test_a_restore_brings_everything_back_without_reading_again(saved, monkeypatch, ingest):
    before, highest = everything(), Article.objects.latest("pk").pk
    remove_collection(Collection.objects.get())
    User.objects.all().delete()
    with monkeypatch.context() as patch:
        patch.delattr("webapp.corpus.reading.read_documents")
        run("restore", saved)
        assert everything() == before
    assert authenticate(RequestFactory().get("/"), username="edna", password="a long enough secret").has_perm(
        "curation.curate"
    )
    assert saved.stat().st_mode & 0o077 == 0
    ingest([{"id": "next", "text": "Trams are wonderful."}])
    assert Article.objects.get(given_id="next").pk > highest + 20


def test_a_bad_backup_or_an_install_in_use_is_refused_and_nothing_changes(saved):
    before = everything()

    def refused(path, cause, *options):
        with pytest.raises(CommandError, match=cause):
            run("restore", path, *options)

    def manifest_with(**changes):
        return rewritten(saved, "manifest.json", lambda old: json.dumps(json.loads(old) | changes))

    refused(saved, "has articles or accounts")
    refused(manifest_with(format=99), "format 99, from a newer release", "--replace")
    refused(manifest_with(migrations=[["corpus", "9999_later"]]), "newer release.*9999_later", "--replace")
    refused(rewritten(saved, "corpus_sentence.jsonl", lambda rows: rows.partition(b"\n")[2]), "lost rows", "--replace")
    (cut := saved.with_name("cut.zip")).write_bytes(saved.read_bytes()[:-500])
    refused(cut, "not a whole Standpoints backup", "--replace")
    refused(saved.with_name("nowhere.zip"), "No such file")
    Worker.objects.create(name="busy", seen=timezone.now())
    refused(saved, "is running", "--replace")
    assert everything() == before


def test_a_backup_replaces_only_a_backup(saved):
    run("backup", saved)
    with pytest.raises(CommandError, match="is not a backup"):
        run("backup", saved.with_name("rows.jsonl"))


def test_a_backup_holds_one_moment_and_holds_up_no_writer(town, tmp_path):
    def write():
        User.objects.create(username="latecomer")
        connection.close()

    def meanwhile(rows):
        if not writer.ident:
            writer.start()
            writer.join(20)

    writer = threading.Thread(target=write)
    tables = write_backup(tmp_path / "backup.zip", meanwhile)["tables"]
    assert (tables["auth_user"]["rows"], writer.is_alive(), User.objects.count()) == (0, False, 1)
