import pytest
from django.core.cache import cache

from tests.helpers import TOWN, filled_in, run_json, search
from webapp.api.models import Token
from webapp.api.v1 import api
from webapp.corpus import pipeline
from webapp.corpus.models import Article

REMOTE = {"REMOTE_ADDR": "203.0.113.9"}


@pytest.fixture
def token(account):
    cache.clear()
    return lambda group: {"Authorization": f"Bearer {Token.issue(account(group, group), 'a test')}"}


def test_it_agrees_with_the_commands_and_the_pages(town, client):
    assert client.get("/api/v1/search?q=charge&sentiment=negative").json() == search(
        "charge", "--sentiment", "negative"
    )
    assert client.get("/api/v1/stories").json()["stories"] == run_json("stories")
    shown = filled_in(client, "/search?q=congestion+charge").context["shown"]
    stances = client.get("/api/v1/stances?q=congestion+charge").json()["stances"]
    assert [[each["id"] for each in stance["opinions"]] for stance in stances] == [each.ids for each in shown.stances]
    first = client.get("/api/v1/concepts").json()["concepts"][0]
    assert first["negative"] == search("", "--concept", first["key"], "--sentiment", "negative")["total"]


def test_pages_cover_every_match_once(town, client):
    pages = [client.get(f"/api/v1/search?page={page}").json() for page in range(1, 7)]
    ids = [each["id"] for page in pages for each in page["opinions"]]
    assert len(ids) == len(set(ids)) == pages[0]["total"]


def test_analysing_counts_code_points(install, client):
    text = "🇫🇷 Cafe\u0301s opened. The plan is awful."
    last = client.post("/api/v1/analyze", {"text": text}, "application/json").json()["sentences"][-1]
    assert (text[last["start"] : last["end"]], last["kind"]) == ("The plan is awful.", "author")


def test_adding_documents_needs_an_editors_token(token, client):
    def add(headers):
        return client.post(
            "/api/v1/documents", {"documents": [TOWN[2], {"title": "x"}]}, "application/json", headers=headers
        )

    assert (add({}).status_code, add(token("Readers")).status_code) == (401, 403)
    stored = add(token("Editors")).json()
    assert (stored["new"], stored["left_out"]) == (1, [{"place": "document 2", "cause": "it has no text"}])
    pipeline.finish(Article.objects.all())
    assert search("congestion")["total"]


def test_a_revoked_token_stops_working(token, client):
    headers = token("Readers")
    assert client.get("/api/v1/search", headers=headers, **REMOTE).status_code == 200
    Token.objects.all().delete()
    assert client.get("/api/v1/search", headers=headers, **REMOTE).status_code == 401


def test_too_many_calls_are_refused(token, client, monkeypatch):
    monkeypatch.setattr(api.throttle, "num_requests", 2)
    assert [client.get("/api/v1/stories").status_code for _ in range(3)] == [200, 200, 429]


def test_bad_input_is_explained(install, client):
    assert client.get("/api/v1/search?since=soon").status_code == 422
    assert "no collection called" in client.get("/api/v1/search?collection=none").json()["detail"]
