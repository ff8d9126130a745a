"""The command-line options that narrow a search, named as in the page's URL."""

from typing import Any

from django.core.management.base import CommandParser
from django.http import QueryDict

from analysis.labels import OPINION_KINDS, TIMES, TONES
from webapp.searching.selection import Selection

_CHOICES = {"sentiment": TONES, "time": TIMES, "kind": OPINION_KINDS}
_FILTERS = (
    "collection",
    "story",
    "topic",
    "concept",
    "sentiment",
    "time",
    "source",
    "kind",
    "column",
    "since",
    "until",
)


def add_filter_options(parser: CommandParser) -> None:
    for name in _FILTERS:
        parser.add_argument(f"--{name}", action="append", default=[], choices=_CHOICES.get(name))


def selection_from(options: dict[str, Any], **given: str) -> Selection:
    parameters = QueryDict(mutable=True)
    parameters.update(given)
    for name in _FILTERS:
        parameters.setlist(name, options[name])
    return Selection.from_parameters(parameters)
