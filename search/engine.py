"""What every search engine offers, and the aggregation JSON that they all accept."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from search.query import Between, Query, all_of
from search.schema import NUMBER_FIELDS, Record, id_of_rank

ALL_VALUES = 60_000
SCAN_PAGE = 5000

Counts = list[tuple[Any, int]]


class EngineError(Exception):
    """The engine cannot do this. The message says why, and holds no secret."""


class EngineDown(EngineError):
    """The engine does not answer just now, and waiting may help."""


class IndexDamaged(EngineError):
    """The index cannot be read, and must be built anew."""


@dataclass(frozen=True)
class Results:
    total: int
    keys: list[int]
    """The hits' values in the field that they were ordered by; `rank` when ordered by relevance."""
    facets: dict[str, Counts] = field(default_factory=dict)

    @property
    def ids(self) -> list[int]:
        return [id_of_rank(key) for key in self.keys]


class Engine(ABC):
    location: str
    """Where the index is, without any password."""

    @abstractmethod
    def search(
        self, query: Query, limit: int = 0, facets: Mapping[str, int] | None = None, order: str | None = "rank"
    ) -> Results:
        """The total, the first `limit` hits, and for each facet field its commonest values.

        Hits come by `order`, highest first, or by relevance when that is None.
        """

    @abstractmethod
    def replace(self, articles: Sequence[int], records: Sequence[Record]) -> dict[int, str]:
        """Make `records` all that is held of these articles, searchable on return.

        Returns the cause for each record that was rejected, by its id; the others are kept.
        """

    @abstractmethod
    def stored_format(self) -> int | None:
        """The format of the live index, or None when there is none."""

    @abstractmethod
    def rebuilding(self) -> AbstractContextManager["Engine"]:
        """An empty index to fill, which replaces the live one in one step if all goes well. One at a time."""

    def count(self, query: Query) -> int:
        return self.search(query).total

    def counts(self, query: Query, parts: Sequence[Query]) -> list[int]:
        """How many of the query's matches each part matches too."""
        return [self.count(all_of([query, part])) for part in parts]

    def scan(self, query: Query, order: str = "rank") -> Iterator[list[int]]:
        """The id of every match, in order, a page at a time."""
        rest = query
        while (page := self.search(rest, SCAN_PAGE, order=order)).keys:
            yield page.ids
            rest = all_of([query, Between(order, None, page.keys[-1] - 1)])


def aggregations(facets: Mapping[str, int], counted_by: Mapping[str, str] | None = None) -> dict[str, Any]:
    """`counted_by` names the field that stands in for a facet's own."""
    # Counts are exact only if no segment's list is cut short, and ties only if the cut comes later.
    return {
        name: {
            "terms": {
                "field": (counted_by or {}).get(name, name),
                "size": min(4 * size + 50, ALL_VALUES),
                "shard_size": 10_000_000,
            }
        }
        for name, size in facets.items()
    }


def facet_counts(facets: Mapping[str, int], answer: Mapping[str, Any]) -> dict[str, Counts]:
    counts = {}
    for name, size in facets.items():
        convert = int if name in NUMBER_FIELDS else str
        buckets = [(convert(bucket["key"]), bucket["doc_count"]) for bucket in answer[name]["buckets"]]
        counts[name] = sorted(buckets, key=lambda bucket: (-bucket[1], bucket[0]))[:size]
    return counts
