"""Drops articles past the age that their collection's admin has set."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from webapp.corpus.models import Article, Collection
from webapp.corpus.removing import remove_articles


def too_old(collection: Collection, days: int) -> QuerySet[Article]:
    """By the day of publication; an undated article, by the day that it was stored. One that people labelled stays."""
    oldest = timezone.now() - timedelta(days)
    return collection.articles.filter(
        Q(day__lt=oldest.date()) | Q(day=None, stored__lt=oldest), labels=None, corrections=None
    )


def drop_old_articles() -> None:
    for collection in Collection.objects.all():
        if collection.keep_days:
            remove_articles(too_old(collection, collection.keep_days))
