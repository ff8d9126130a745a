"""Keeps each collection's topics current: new articles join the nearest, until there are enough to look afresh."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Substr

from analysis.keywords import keywords
from analysis.models.catalog import Array
from analysis.models.embedder import as_matrix, stored_form
from webapp.corpus.models import Article, Collection
from webapp.install.locks import exclusively
from webapp.topics.models import Membership, Topic

MIN_ARTICLES = 15
REFIT_AT_GROWTH = 1.5
FITTED_ON = 10_000
NAMED_FROM = 150
BATCH = 2000


def update_topics() -> None:
    with exclusively("topics"):
        for collection in Collection.objects.all():
            articles = Article.objects.filter(collection=collection, original=None).exclude(vector=b"").order_by("id")
            if not articles.filter(membership=None).exists():
                continue
            size = articles.count()
            fitted = collection.topics.filter(parent=None).aggregate(all=Sum("fitted_size"))["all"] or 0
            if size >= max(MIN_ARTICLES, REFIT_AT_GROWTH * fitted):
                _refit(collection, articles, size)
            _join_nearest(collection, articles.filter(membership=None))


def _refit(collection: Collection, articles: QuerySet[Article], size: int) -> None:
    from analysis.topics import find_topics

    every = -(-size // FITTED_ON)
    sample = articles.filter(pk__in=list(articles.values_list("pk", flat=True))[::every])
    rows = list(
        sample.annotate(opening=Substr("text", 1, 250)).values_list("pk", "vector", "terms", "title", "opening")
    )
    vectors, texts = [bytes(row[1]) for row in rows], [f"{row[3]}. {row[4]}" for row in rows]
    topics, subtopics = find_topics(vectors, [bytes(row[2]) for row in rows])
    matrix = as_matrix(vectors)

    def found(groups: Sequence[Array], parent: Topic | None) -> list[Topic]:
        samples = [[texts[place] for place in group[:: -(-len(group) // NAMED_FROM)]] for group in groups]
        names = [", ".join(words) or "Other" for words in keywords(samples, "")]
        return [
            Topic(
                collection=collection,
                parent=parent,
                name=(name[0].upper() + name[1:])[:300],
                fitted_size=every * len(group),
                centre=stored_form(matrix[group].mean(0)),
            )
            for name, group in zip(names, groups, strict=True)
        ]

    tops = [np.flatnonzero(topics == each) for each in np.unique(topics)]
    inside = [[top[subtopics[top] == each] for each in np.unique(subtopics[top])] for top in tops]
    parents = found(tops, None)
    children = [found(groups, parent) for groups, parent in zip(inside, parents, strict=True)]
    with transaction.atomic():
        collection.topics.all().delete()
        Topic.objects.bulk_create(parents)
        remaining = set(articles.values_list("pk", flat=True))
        for groups, made in zip(inside, children, strict=True):
            for group, subtopic in zip(groups, Topic.objects.bulk_create(made), strict=True):
                keys = remaining.intersection(rows[place][0] for place in group)
                Membership.objects.bulk_create(Membership(article_id=key, subtopic=subtopic) for key in keys)


def _join_nearest(collection: Collection, articles: QuerySet[Article]) -> None:
    subtopics = list(collection.topics.exclude(parent=None))
    centres = as_matrix(bytes(each.centre) for each in subtopics)
    while subtopics and (rows := list(articles.values_list("pk", "vector")[:BATCH])):
        nearest = (as_matrix(bytes(vector) for _, vector in rows) @ centres.T).argmax(1)
        Membership.objects.bulk_create(
            Membership(article_id=key, subtopic=subtopics[place]) for (key, _), place in zip(rows, nearest, strict=True)
        )
