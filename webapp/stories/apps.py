from typing import Any

from django.apps import AppConfig

from webapp.corpus.signals import caught_up


def _read_ahead(**_: Any) -> None:
    from webapp.stories.read_ahead import read_ahead

    read_ahead()


class StoriesConfig(AppConfig):
    name = "webapp.stories"

    def ready(self) -> None:
        caught_up.connect(_read_ahead)
