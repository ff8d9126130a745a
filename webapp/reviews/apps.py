from typing import Any

from django.apps import AppConfig

from webapp.corpus.signals import was_read, will_be_removed


def _enrol(articles: list[int], **_: Any) -> None:
    from webapp.reviews.work import enrol

    enrol(articles)


def _withdraw(articles: list[int], **_: Any) -> None:
    from webapp.reviews.models import Entity
    from webapp.reviews.work import outdate

    outdate(Entity.objects.filter(reviews__in=articles))


class ReviewsConfig(AppConfig):
    name = "webapp.reviews"

    def ready(self) -> None:
        was_read.connect(_enrol)
        will_be_removed.connect(_withdraw)
