"""Everything that a reader has chosen. It is the URL, so every state has one."""

from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from analysis.concepts import concept_key
from webapp.corpus.models import facet_value
from webapp.errors import Refusal

MAX_VALUES = 20
MAX_SUBJECT_CHARACTERS = 300
MAX_PAGE = 400
# These say what to show of the matches, and are forgotten when the matches change.
VIEW_FIELDS: dict[str, Any] = {"page": 1, "stance": ""}


@dataclass(frozen=True)
class Selection:
    q: str = ""
    collection: str = ""
    subject: str = ""
    story: tuple[int, ...] = ()
    topic: tuple[int, ...] = ()
    concept: tuple[str, ...] = ()
    sentiment: tuple[str, ...] = ()
    time: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    author: tuple[str, ...] = ()
    speaker: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    column: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    undated: bool = False
    exact: bool = False
    tab: str = ""
    order: str = ""
    stance: str = ""
    page: int = 1

    @classmethod
    def from_parameters(cls, parameters: QueryDict) -> "Selection":
        given: dict[str, Any] = {}
        for field in fields(cls):
            values = [value.replace("\0", " ").strip() for value in parameters.getlist(field.name) if value.strip()]
            if len(values) > MAX_VALUES:
                raise Refusal(f"A search can have up to {MAX_VALUES} values of {field.name}.")
            try:
                converted = [_CONVERTERS.get(field.name, str)(value) for value in values]
            except ValueError:
                raise Refusal(f"“{values[0][:50]}” is not a valid value of {field.name}.") from None
            if converted:
                given[field.name] = tuple(dict.fromkeys(converted)) if field.default == () else converted[-1]
        return cls(**given)

    def __post_init__(self) -> None:
        if len(self.subject) > MAX_SUBJECT_CHARACTERS:
            raise Refusal(f"A subject can have up to {MAX_SUBJECT_CHARACTERS} characters.")
        if not 1 <= self.page <= MAX_PAGE:
            raise Refusal(f"Pages go from 1 to {MAX_PAGE}. Narrow the search, or export it.")

    def but(self, **changes: Any) -> "Selection":
        return replace(self, **(VIEW_FIELDS | changes))

    def toggled(self, name: str, value: str | int) -> "Selection":
        values = getattr(self, name)
        return self.but(**{name: tuple(v for v in values if v != value) if value in values else (*values, value)})

    @property
    def scope(self) -> "Selection":
        """Everything in the same collections."""
        return Selection(collection=self.collection)

    @property
    def pairs(self) -> list[tuple[str, Any]]:
        chosen = [(f.name, getattr(self, f.name)) for f in fields(self) if getattr(self, f.name) != f.default]
        return [(name, each) for name, value in chosen for each in (value if isinstance(value, tuple) else [value])]

    @property
    def query_string(self) -> str:
        return urlencode(self.pairs)

    @property
    def url(self) -> str:
        return f"{reverse('search')}?{self.query_string}"


def column_choice(text: str) -> str:
    name, _, value = text.partition("=")
    return f"{name}={facet_value(name, value)}"


def _key(value: str) -> int:
    if not 0 <= int(value) < 2**53:
        raise ValueError(value)
    return int(value)


_CONVERTERS: dict[str, Any] = {
    "story": _key,
    "topic": _key,
    "column": column_choice,
    "concept": concept_key,
    "page": _key,
    "since": date.fromisoformat,
    "until": date.fromisoformat,
    **dict.fromkeys(("undated", "exact"), lambda value: value.lower() not in ("0", "false")),
}
