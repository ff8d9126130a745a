from typing import Any

from django.apps import AppConfig

from webapp.corpus.signals import caught_up


def _update(**_: Any) -> None:
    from webapp.topics.fitting import update_topics

    update_topics()


class TopicsConfig(AppConfig):
    name = "webapp.topics"

    def ready(self) -> None:
        caught_up.connect(_update)
