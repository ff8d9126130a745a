"""Has the models read waiting articles, and stores what they found."""

import logging
from collections.abc import Sequence
from dataclasses import astuple

from django.db import transaction

from analysis.articles import factual_snippets, own_sides
from analysis.findings import Document, DocumentReading
from analysis.models.catalog import EMBEDDER, ModelSpec
from analysis.models.encoder import encoder
from analysis.reading import read_documents
from analysis.stories import term_profile
from webapp.corpus.models import IDS_PER_ARTICLE, Article, Sentence, State
from webapp.corpus.signals import was_read
from webapp.jobs.attempts import attempt
from webapp.retraining.serving import live_version, reader_of

log = logging.getLogger(__name__)

BATCH = 16


def read_batch() -> bool:
    return attempt(Article.objects.filter(state=State.WAITING).order_by("id"), BATCH, _read, fail, _load_models)


def _readers(articles: Sequence[Article]) -> dict[int, ModelSpec]:
    return {key: reader_of(live_version(key)) for key in sorted({article.collection_id for article in articles})}


def _load_models(articles: Sequence[Article]) -> None:
    for spec in (*_readers(articles).values(), EMBEDDER):
        encoder(spec)


def _read(articles: Sequence[Article]) -> None:
    for collection, reader in _readers(articles).items():
        _read_with(reader, [article for article in articles if article.collection_id == collection])


def _read_with(reader: ModelSpec, articles: Sequence[Article]) -> None:
    readings = read_documents([Document(each.text, each.title, each.authors, each.outlet) for each in articles], reader)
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
