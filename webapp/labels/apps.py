from typing import Any

from django.apps import AppConfig

from webapp.corpus.signals import was_read


def _apply(articles: list[int], **_: Any) -> None:
    from webapp.labels.applying import apply_labels
    from webapp.labels.models import Label

    apply_labels(set(Label.objects.filter(article__in=articles).values_list("article", flat=True)))


class LabelsConfig(AppConfig):
    name = "webapp.labels"

    def ready(self) -> None:
        was_read.connect(_apply)
