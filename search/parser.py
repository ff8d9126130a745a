"""Reads what a person types into a query tree. Stray punctuation and dangling operators are ignored."""

import re
from collections import deque
from datetime import date

from search.query import EVERYTHING, TEXT, And, Between, Not, OneOf, Or, Query, Words, all_of, any_of, equals
from search.schema import day_number
from search.words import terms

MAX_CHARACTERS = 1000
MAX_NESTING = 8

WORD_FILTERS = ("title", "source", "author", "speaker", "entity")
VALUE_FILTERS = ("kind", "time", "tone", "genre", "concept")
DATE_FILTERS = ("after", "before")

_FIELDS = "|".join((*WORD_FILTERS, *VALUE_FILTERS, *DATE_FILTERS))
_TOKEN = re.compile(
    rf"""(?P<minus>(?<![^\s(])-(?=[\w"(]))
      | (?P<bracket>[()])
      | (?:(?P<field>(?i:{_FIELDS})):)?(?:"(?P<phrase>[^"]*)"|(?P<word>[^\s()"]+))""",
    re.VERBOSE,
)
_DATE = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", re.ASCII)


class QueryError(ValueError):
    """The query is past a limit, or a filter's value cannot be meant."""


def parse(text: str) -> Query:
    if len(text) > MAX_CHARACTERS:
        raise QueryError(f"A search can have up to {MAX_CHARACTERS:,} characters; this one has {len(text):,}.")
    return _group(deque(_TOKEN.finditer(re.sub("[“”„]", '"', text))), depth=0)


def describe(query: Query, nested: bool = False) -> str:
    """The query as it was read, in the syntax that `parse` reads."""
    match query:
        case Words(text, field):
            shown = text if re.fullmatch(r"\w+", text) and text not in ("OR", "AND", "NOT") else f'"{text}"'
            return shown if field == TEXT else f"{field}:{shown}"
        case OneOf(field, values):
            return f'{field}:"{values[0]}"'
        case Between(_, low, high):
            return f"after:{date.fromordinal(low)}" if low else f"before:{date.fromordinal((high or 0) + 1)}"
        case Not(part):
            return f"-({describe(part)})" if isinstance(part, Not) else f"-{describe(part, nested=True)}"
        case And(parts) | Or(parts):
            joined = (" " if isinstance(query, And) else " OR ").join(describe(part, nested=True) for part in parts)
            return f"({joined})" if nested else joined


def _group(tokens: deque[re.Match[str]], depth: int) -> Query:
    if depth > MAX_NESTING:
        raise QueryError(f"A search can have brackets up to {MAX_NESTING} deep.")
    choices: list[list[Query]] = []
    negated = joined = False
    while tokens:
        token = tokens.popleft()
        text = token.group()
        if text == ")" and depth:
            break
        if token["minus"] or text == "NOT":
            negated = True
        elif text == "OR":
            joined = bool(choices)
        elif text not in ("AND", ")"):
            part = _group(tokens, depth + 1) if text == "(" else _leaf(token)
            if part != EVERYTHING:
                if not joined:
                    choices.append([])
                choices[-1].append(Not(part) if negated else part)
                joined = False
            negated = False
    return all_of(any_of(choice) for choice in choices)


def _leaf(token: re.Match[str]) -> Query:
    field, value = (token["field"] or TEXT).lower(), (token["word"] or token["phrase"] or "").strip()
    if not terms(value):
        return EVERYTHING
    if field in VALUE_FILTERS:
        return equals(field, value.casefold())
    if field in DATE_FILTERS:
        day = day_number(_first_day(field, value))
        return Between("day", day, None) if field == "after" else Between("day", None, day - 1)
    return Words(value, field)


def _first_day(field: str, value: str) -> date:
    try:
        if match := _DATE.fullmatch(value):
            return date(*(int(part or 1) for part in match.groups()))
    except ValueError:
        pass
    raise QueryError(f"{field}: takes a date such as 2020-06-30, 2020-06 or 2020, not “{value}”.")
