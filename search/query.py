"""The query tree. It knows no engine."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

TEXT = "text"


@dataclass(frozen=True)
class Words:
    """A word, or words next to each other in this order."""

    text: str
    field: str = TEXT


@dataclass(frozen=True)
class OneOf:
    field: str
    values: tuple[str | int, ...]


@dataclass(frozen=True)
class Between:
    """Both ends count, and None leaves an end open."""

    field: str
    low: int | None
    high: int | None


@dataclass(frozen=True)
class And:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Not:
    part: "Query"


Leaf = Words | OneOf | Between
Query = Leaf | And | Or | Not
EVERYTHING = And(())
NOTHING = Or(())


def all_of(parts: Iterable[Query]) -> Query:
    flat = tuple(each for part in parts for each in (part.parts if isinstance(part, And) else (part,)))
    return flat[0] if len(flat) == 1 else And(flat)


def any_of(parts: Iterable[Query]) -> Query:
    listed = tuple(parts)
    return listed[0] if len(listed) == 1 else Or(listed)


def equals(field: str, *values: str | int) -> OneOf:
    return OneOf(field, values)


def rewritten(query: Query, change: Callable[[Leaf], Query]) -> Query:
    match query:
        case And(parts) | Or(parts):
            return type(query)(tuple(rewritten(part, change) for part in parts))
        case Not(part):
            return Not(rewritten(part, change))
    return change(query)


def in_field(query: Query, field: str) -> Query:
    """The same query, with its plain words looked for in another field."""
    return rewritten(query, lambda leaf: replace(leaf, field=field) if leaf.field == TEXT else leaf)


def leaves(query: Query, wanted: bool = True) -> Iterator[tuple[Leaf, bool]]:
    """Each leaf, and whether it is asked for rather than excluded."""
    match query:
        case And(parts) | Or(parts):
            for part in parts:
                yield from leaves(part, wanted)
        case Not(part):
            yield from leaves(part, not wanted)
        case _:
            yield query, wanted


def wanted_words(query: Query) -> list[str]:
    return [leaf.text for leaf, wanted in leaves(query) if wanted and isinstance(leaf, Words) and leaf.field == TEXT]
