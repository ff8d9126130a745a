import errno
from contextlib import ExitStack

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from benchmarks.machine import wait_until
from tests.helpers import search, text_of
from webapp.corpus.models import Article, State
from webapp.importing.models import Import
from webapp.jobs.attempts import MAX_ATTEMPTS
from webapp.jobs.claims import claimed, heartbeat, unclaimed
from webapp.jobs.queues import IMPORTS
from webapp.topics.models import Topic


def finish():
    while IMPORTS.step():
        pass


def test_probes_need_no_host_name_tls_or_account(install, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    probe = {"HTTP_HOST": "10.1.2.3", "REMOTE_ADDR": "10.1.2.4"}
    assert client.get("/healthz", **probe).status_code == 200
    ready = client.get("/readyz", **probe)
    assert (ready.status_code, ready.json()["search"], ready.json()["workers"]) == (200, True, False)
    settings.ELASTICSEARCH_URL = "ftp://nowhere"
    assert client.get("/readyz", **probe).status_code == 503


def test_an_upload_that_kills_its_worker_is_kept_listed_and_retried(install, signed_in):
    admin = signed_in("ada", "Admins")
    page = admin.post("/imports", {"file": SimpleUploadedFile("ferries.csv", b"text\nThe ferry is a disgrace.")}).url
    admin.post(page, {"collection": "default"})
    assert "Uploads imports 1 0" in text_of(admin.get("/status"))
    Import.objects.update(attempts=MAX_ATTEMPTS)
    finish()
    assert "ferries.csv it stopped the worker" in text_of(admin.get("/status"))
    assert signed_in("edna", "Editors").post("/status", {"kind": "uploads"}).status_code == 403
    admin.post("/status", {"kind": "uploads", "key": Import.objects.get().pk})
    finish()
    assert search("ferry")["total"] == 1


@pytest.mark.parametrize(
    "error", [OperationalError("database or disk is full"), OSError(errno.ENOSPC, "No space left")]
)
def test_a_full_disk_fails_no_article_and_pages_name_it(town, client, monkeypatch, error):
    def fail(*arguments):
        raise error

    Article.objects.update(state=State.WAITING, revision=1)
    with monkeypatch.context() as patch:
        patch.setattr("webapp.corpus.reading._store", fail)
        for _ in range(MAX_ATTEMPTS + 1):
            with pytest.raises(type(error)):
                finish()
        # This is asked before any view runs.
        patch.setattr("webapp.accounts.middleware.is_local", fail)
        client.raise_request_exception = False
        page, call = client.get("/"), client.get("/api/v1/search")
        assert (page.status_code, call.status_code) == (503, 503)
        assert "The disk is full" in text_of(page)
        assert "until there is room" in call.json()["detail"]
    finish()
    assert set(Article.objects.values_list("state", flat=True)) == {State.READY}


def test_a_claim_that_could_not_be_given_back_during_an_outage_is_given_back_afterwards(town):
    def down(*arguments):
        raise OperationalError("the server closed the connection")

    with heartbeat:
        with pytest.raises(OperationalError), ExitStack() as outage, claimed(Article.objects.all(), 3):
            outage.enter_context(connection.execute_wrapper(down))
        assert wait_until(lambda: unclaimed(Article.objects.all()).count() == 16, 20)


def test_topics_are_still_found_after_a_worker_dies_at_the_end_of_an_import(ingest, monkeypatch):
    from tests.helpers import TOWN

    def die():
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("webapp.topics.fitting.update_topics", die)
        with pytest.raises(KeyboardInterrupt):
            ingest(TOWN)
    assert IMPORTS.pending()
    finish()
    assert Topic.objects.exists()
