"""Has the models read waiting articles, and stores what they found."""

import logging
from collections.abc import Sequence
from dataclasses import astuple

from django.db import transaction
from django.db.models import F

from analysis.articles import factual_snippets, own_sides
from analysis.findings import Document, DocumentReading
from analysis.models.catalog import ModelError
from analysis.reading import Unreadable, read_documents
from analysis.stories import term_profile
from webapp.corpus.models import IDS_PER_ARTICLE, Article, Sentence, State
from webapp.corpus.signals import was_read
from webapp.jobs.claims import claimed
from webapp.retraining.serving import live_version, reader_of

log = logging.getLogger(__name__)

BATCH = 16
MAX_ATTEMPTS = 5


def read_batch() -> bool:
    waiting = Article.objects.filter(state=State.WAITING).order_by("id")
    # An article whose reader died is tried alone, so that only the one to blame fails.
    for articles, most in ((waiting.filter(attempts__gt=0), 1), (waiting, BATCH)):
        with claimed(articles, most) as batch:
            if batch:
                for collection in sorted({article.collection_id for article in batch}):
                    _read([article for article in batch if article.collection_id == collection])
                return True
    return False


def _read(articles: Sequence[Article]) -> None:
    if articles[0].attempts >= MAX_ATTEMPTS:
        fail(articles[0], f"reading it stopped the worker {MAX_ATTEMPTS} times")
        return
    chosen = Article.objects.filter(pk__in=[article.pk for article in articles])
    chosen.update(attempts=F("attempts") + 1)
    try:
        readings = read_documents(
            [Document(each.text, each.title, each.authors, each.outlet) for each in articles],
            reader_of(live_version(articles[0].collection_id)),
        )
    except (ModelError, KeyboardInterrupt):
        chosen.update(attempts=F("attempts") - 1)
        raise
    except Exception as error:
        if len(articles) == 1:
            fail(articles[0], str(error) if isinstance(error, Unreadable) else repr(error))
        return
    profiles = [term_profile(article.title, article.text) for article in articles]
    with transaction.atomic():
        for article, reading, profile in zip(articles, readings, profiles, strict=True):
            _store(article, reading, profile)
        was_read.send(Article, articles=[article.pk for article in articles])


def fail(article: Article, cause: str) -> None:
    log.warning("Article %s failed: %s", article.given_id, cause)
    Article.objects.filter(pk=article.pk, revision=article.revision).update(state=State.FAILED, error=cause)


def _store(article: Article, reading: DocumentReading, terms: bytes) -> None:
    ids = {found.start: article.pk * IDS_PER_ARTICLE + place for place, found in enumerate(reading.sentences, 1)}
    still_wanted = Article.objects.filter(pk=article.pk, revision=article.revision, state=State.WAITING).update(
        state=State.READ,
        attempts=0,
        error="",
        found=None,
        language=reading.language,
        writer=reading.author,
        genre=reading.genre,
        opinionated=reading.opinionated,
        lean=reading.lean,
        title_opinion=reading.title.opinion if reading.title else 0,
        snippet_ids=[ids[snippet.start] for snippet in reading.snippets],
        fact_id=next((ids[fact.start] for fact in factual_snippets(reading.sentences)), None),
        sides=own_sides(reading.sentences),
        vector=reading.vector,
        terms=terms,
    )
    if not still_wanted:
        return
    if article.revision:
        article.sentences.all().delete()
    Sentence.objects.bulk_create(
        Sentence(
            id=ids[found.start],
            article_id=article.pk,
            **{**vars(found), "concepts": [astuple(mention) for mention in found.concepts]},
        )
        for found in reading.sentences
    )
