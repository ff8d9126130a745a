from datetime import timedelta

from django.utils import timezone

from search.engine import EngineDown
from tests.helpers import TOWN, exported, run, search
from webapp.corpus import indexing, pipeline, reading
from webapp.corpus.engines import engine
from webapp.corpus.models import Article, Sentence, State
from webapp.corpus.removing import remove_articles
from webapp.jobs.attempts import MAX_ATTEMPTS
from webapp.jobs.models import Worker


def test_work_delivered_twice_is_stored_once(town):
    before = Sentence.objects.count(), exported("")
    indexing.send_back(Article.objects.all(), State.WAITING)
    stale = list(Article.objects.all())
    pipeline.finish(Article.objects.all())
    reading._read(stale)
    assert (Sentence.objects.count(), exported("")) == before


def test_a_dead_workers_claim_is_taken_over(town):
    Worker.objects.create(name="gone", queues="imports", seen=timezone.now() - timedelta(minutes=1))
    Article.objects.update(state=State.WAITING, revision=1, claimed_by="gone")
    pipeline.finish(Article.objects.all())
    assert set(Article.objects.values_list("state", flat=True)) == {State.READY}


def test_an_article_that_keeps_killing_its_worker_fails_alone(town):
    indexing.send_back(Article.objects.all(), State.WAITING)
    Article.objects.filter(given_id="sample-1").update(attempts=MAX_ATTEMPTS)
    pipeline.finish(Article.objects.all())
    assert [each.given_id for each in Article.objects.exclude(state=State.READY)] == ["sample-1"]


def test_rejected_records_are_named_and_can_be_retried(ingest, monkeypatch):
    real, spoiled = indexing.records, {row["title"] for row in TOWN[:2]}

    def records(batch):
        return [r | {"day": "soon"} if r["record"] == "article" and r["title"] in spoiled else r for r in real(batch)]

    with monkeypatch.context() as patch:
        patch.setattr(indexing, "records", records)
        printed = ingest(TOWN[:5])
    assert all(f"Article sample-{n} is not searchable: the engine rejected it" in printed.err for n in (1, 2))
    assert "has 3 searchable" in printed.out
    assert "has 5 searchable" in ingest(TOWN[:5]).out


def test_an_import_waits_for_the_engine_and_then_finishes(ingest, monkeypatch):
    real, failures = engine().replace, [EngineDown("It does not answer.")]

    def flaky(*arguments):
        if failures:
            raise failures.pop()
        return real(*arguments)

    monkeypatch.setattr(engine(), "replace", flaky)
    assert "has 2 searchable" in ingest(TOWN[:2]).out


def test_reindex_gives_the_same_results(town):
    before = search("charge")
    assert "with 16 articles" in run("reindex").out
    assert search("charge") == before


def test_changes_made_during_a_rebuild_reach_the_new_index(town, ingest):
    def meanwhile(done):
        if Article.objects.filter(given_id="sample-1").exists():
            remove_articles(Article.objects.filter(given_id="sample-1"))
            ingest([{"id": "late", "text": "The ferry plan is a disgrace."}])

    indexing.rebuild(meanwhile)
    pipeline.finish(Article.objects.all())
    articles = {row["article"] for row in exported("")}
    assert ("late" in articles, "sample-1" in articles) == (True, False)
    assert search("")["total"] == len(exported(""))


def test_a_copy_counts_when_its_original_is_removed(ingest):
    ingest([TOWN[0], TOWN[0] | {"id": "copy", "source": "Elsewhere"}])
    total = search("")["total"]
    remove_articles(Article.objects.filter(given_id="sample-1"))
    pipeline.finish(Article.objects.all())
    assert [row["article"] for row in exported("")] == ["copy"] * total
