"""Keeps the search index in step with the database, which is the only source of truth."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from analysis.concepts import concept_key
from analysis.heat import heat
from analysis.labels import OPINION_KINDS
from analysis.sentences import is_whole
from analysis.time_references import time_reference
from search.schema import Record, day_number, ranked, sealed
from webapp.corpus.concepts import mentions_of
from webapp.corpus.engines import engine
from webapp.corpus.models import IDS_PER_ARTICLE, Article, Collection, Sentence, State
from webapp.install.locks import exclusively
from webapp.jobs.claims import claimed

BATCH = 256
# Predictions are ordered by the days from their date to this one.
LAST_DUE = date(2200, 1, 1)


def index_batch(among: QuerySet[Article] | None = None) -> bool:
    with claimed(
        (Article.objects.all() if among is None else among).filter(state=State.PLACED).order_by("id"), BATCH
    ) as batch:
        if not batch:
            return False
        keys = [article.pk for article in batch]
        # Stamped first, so that a rebuild that is under way knows to take these again.
        Article.objects.filter(pk__in=keys).update(indexed=timezone.now())
        rejected = engine().replace(keys, records(batch))
        causes = {key // IDS_PER_ARTICLE: cause for key, cause in rejected.items()}
        by_revision = defaultdict(list)
        for article in batch:
            by_revision[article.revision].append(article.pk)
        with transaction.atomic():
            Collection.objects.filter(pk__in={each.collection_id for each in batch}).update(news=F("news") + 1)
            for key, cause in causes.items():
                Article.objects.filter(pk=key).update(state=State.FAILED, error=f"the engine rejected it: {cause}")
            for revision, alike in by_revision.items():
                Article.objects.filter(pk__in=alike, revision=revision, state=State.PLACED).update(state=State.READY)
        _drop_deleted(keys)
    return True


def send_back(articles: QuerySet[Article], state: State) -> None:
    """Have these go through the pipeline again from `state`, unless they are earlier in it already."""
    later = articles.filter(state__gte=state)
    if state != State.WAITING:
        later = later.exclude(state=State.FAILED)
    later.update(state=state, revision=F("revision") + 1, attempts=0, error="")


def rebuild(progress: Callable[[int], object] = lambda done: None) -> None:
    """Fill a new index while search goes on, then switch to it. Changes made meanwhile wait to be indexed."""
    began, written = timezone.now(), []
    with exclusively("rebuild"), engine().rebuilding() as fresh:
        for batch in indexed_batches():
            rejected = fresh.replace([], records(batch))
            send_back(Article.objects.filter(pk__in={key // IDS_PER_ARTICLE for key in rejected}), State.PLACED)
            written.append([article.pk for article in batch])
            progress(len(batch))
    send_back(Article.objects.filter(indexed__gte=began), State.PLACED)
    for keys in written:
        _drop_deleted(keys)


def indexed_batches() -> Iterator[list[Article]]:
    """Every article that the index has ever been given."""
    once_indexed, last = Article.objects.exclude(indexed=None).order_by("id"), 0
    while batch := list(once_indexed.filter(id__gt=last)[: 4 * BATCH]):
        yield batch
        last = batch[-1].pk


def _drop_deleted(keys: Sequence[int]) -> None:
    """An article may be deleted while its records are being written."""
    if gone := set(keys) - set(Article.objects.filter(pk__in=keys).values_list("pk", flat=True)):
        engine().replace(sorted(gone), [])


def records(articles: Sequence[Article]) -> list[Record]:
    by_key = {article.pk: article for article in articles}
    shared = {article.pk: _shared_fields(article) for article in articles}
    opinions = Sentence.objects.filter(article__in=by_key, kind__in=OPINION_KINDS, repeated=False).defer("vector")
    found = [shared[s.article_id] | _opinion_fields(s, by_key[s.article_id]) for s in opinions]
    found += [shared[each.pk] | _article_fields(each) for each in articles if each.original_id is None]
    return [sealed(record) for record in found]


def _shared_fields(article: Article) -> Record:
    fields = {
        "article": article.pk,
        "collection": article.collection_id,
        "story": article.story_id,
        "day": day_number(article.day) if article.day else None,
        "title": article.title,
        "source": f"{article.outlet} {article.source} {article.link.partition('//')[2].partition('/')[0]}",
        "outlet": article.outlet,
        "author": article.writer or (article.authors if "," not in article.authors else ""),
        "entity": article.entity,
        "genre": article.genre,
        "column": [f"{name}={value}" for name, value in article.columns.items()],
    }
    return {name: value for name, value in fields.items() if value}  # type: ignore[misc]


def _article_fields(article: Article) -> Record:
    key = article.pk * IDS_PER_ARTICLE
    # The title stands twice, to count for more.
    body = f"{article.title}\n{article.title}\n{article.text}"
    return {"record": "article", "id": key, "rank": ranked(key, article.opinionated), "body": body}


def _opinion_fields(sentence: Sentence, article: Article) -> Record:
    is_snippet = sentence.pk in article.snippet_ids
    sides = {concept_key(mention.label): mention.side for mention in mentions_of(sentence)}
    fields: Record = {
        "record": "opinion",
        "id": sentence.pk,
        "rank": ranked(sentence.pk, _merit(sentence, is_snippet)),
        "heat": ranked(sentence.pk, heat(sentence.text, sentence.valence)),
        "text": sentence.text,
        "headline": article.title if is_snippet and article.original_id is None else "",
        "kind": sentence.kind,
        "time": sentence.time,
        "tone": sentence.tone,
        "speaker": sentence.speaker,
        "quoted": sentence.speaker,
        "writer": "" if sentence.kind == "reported" else article.writer,
        "concept": list(sides),
        "concept_for": [key for key, side in sides.items() if side > 0],
        "concept_against": [key for key, side in sides.items() if side < 0],
    }
    if sentence.time == "future" and article.day and (due := time_reference(sentence.text, article.day, "future")):
        fields["due"] = day_number(due.day)
        fields["soonest"] = ranked(sentence.pk, min(max((LAST_DUE - due.day).days / 100_000, 0), 1))
    return {name: value for name, value in fields.items() if value}


def _merit(sentence: Sentence, is_snippet: bool) -> float:
    """How good a quotation it is: surely an opinion, clear alone, pointed and whole."""
    readable = is_whole(sentence.text) and 6 <= len(sentence.text.split()) <= 50
    sure = min(1.0, sentence.opinion + sentence.reported)
    return 0.35 * sure + 0.2 * sentence.standalone + 0.2 * abs(sentence.valence) + 0.2 * readable + 0.05 * is_snippet
