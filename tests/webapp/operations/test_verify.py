import pytest
from django.core.management import CommandError

from tests.helpers import exported, run
from webapp.corpus.engines import engine
from webapp.corpus.indexing import records
from webapp.corpus.models import Article, Sentence


def test_missing_stale_and_stray_records_are_found_and_mended(town):
    assert "agrees with the database on all 16" in run("verify").out
    missing, stale, doubled = Article.objects.filter(opinions__gt=1, original=None).order_by("id")[:3]
    Sentence.objects.filter(article=stale).update(time="future")
    before = exported("")
    engine().replace([missing.pk], [])
    engine().replace(
        [],
        [
            records([doubled])[0] | {"id": doubled.pk * 100_000 + 999},
            records([stale])[0] | {"id": 7, "article": 10**6, "seal": 1},
        ],
    )
    with pytest.raises(CommandError, match="3 of 16 articles wrong, and 1 that were deleted"):
        run("verify", "--check")
    assert "mended" in run("verify").out
    assert "agrees" in run("verify", "--check").out
    assert exported("") == before
    assert stale.given_id in {row["article"] for row in exported("time:future")}


def test_an_unreadable_index_says_so_and_is_built_anew(town, settings, client):
    before = exported("")
    if settings.ELASTICSEARCH_URL:
        engine()._connection.send("DELETE", f"/{engine().indexes()[0]}")
    for file in settings.DATA.glob("index/*/meta.json"):
        file.write_text("{ torn")
    assert client.get("/search?q=charge").status_code == 503
    run("verify")
    assert exported("") == before
