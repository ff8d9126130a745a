"""Compares the index with the database, record by record."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.db import connection

from search.engine import ALL_VALUES
from search.query import Between, OneOf, Query
from webapp.corpus import indexing, pipeline
from webapp.corpus.engines import engine
from webapp.corpus.models import Article, State
from webapp.errors import Refusal

BATCH = 500


@dataclass
class Findings:
    checked: int = 0
    wrong: list[int] = field(default_factory=list)
    """Articles with a record that is missing, out of date or doubled."""
    strays: list[int] = field(default_factory=list)
    """Articles that only the index has."""


def check_database_file() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            if (verdict := cursor.fetchone()[0]) != "ok":
                raise Refusal(f"The database file is damaged ({verdict}). Restore a backup into an empty data folder.")


def compare(progress: Callable[[int], object]) -> Findings:
    findings = Findings()
    for batch, among in _stretches():
        settled = [article for article in batch if article.state == State.READY]
        records = indexing.records(settled)
        seals = [record["seal"] for record in records]
        wanted, held, right = Counter(record["article"] for record in records), _by_article(among), Counter[int]()
        for start in range(0, len(seals), ALL_VALUES):
            right += _by_article(OneOf("seal", tuple(seals[start : start + ALL_VALUES])))  # type: ignore[arg-type]
        doubtful = {a.pk: a.revision for a in settled if not wanted[a.pk] == held[a.pk] == right[a.pk]}
        # An article that was stored or changed during the comparison is no fault.
        now = Article.objects.filter(pk__in=[*doubtful, *held]).values_list("pk", "revision")
        revisions = dict(now)
        findings.wrong += [key for key, revision in doubtful.items() if revisions.get(key) == revision]
        findings.strays += [key for key in held if key not in revisions]
        findings.checked += len(settled)
        progress(len(batch))
    return findings


def _stretches() -> Iterator[tuple[list[Article], Query]]:
    """Batches of articles, each with its stretch of ids. The stretches leave out no id."""
    last = 0
    while batch := list(Article.objects.filter(id__gt=last).order_by("id")[:BATCH]):
        yield batch, Between("article", last + 1, last := batch[-1].pk)
    yield [], Between("article", last + 1, None)


def _by_article(query: Query) -> Counter[int]:
    return Counter(dict(engine().search(query, facets={"article": ALL_VALUES}).facets["article"]))


def mend(findings: Findings) -> None:
    for start in range(0, max(len(findings.wrong), len(findings.strays)), BATCH):
        indexing.send_back(Article.objects.filter(pk__in=findings.wrong[start : start + BATCH]), State.PLACED)
        if strays := findings.strays[start : start + BATCH]:
            engine().replace(strays, [])
    pipeline.finish(Article.objects.filter(state=State.PLACED))
