"""The engine for a newsroom's install: an Elasticsearch or OpenSearch index behind an alias."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from search.elastic_connection import BUSY, SEARCH_SECONDS, Connection, Missing, cause_of
from search.elastic_requests import compiled, index_definition, request_body
from search.engine import Engine, EngineDown, EngineError, Results, facet_counts
from search.query import OneOf, Query
from search.schema import Record, as_terms

BULK_BYTES = 5_000_000
BULK_ANSWER = "error,items.*.error,items.*._id,items.*.status"


class ElasticEngine(Engine):
    def __init__(self, connection: Connection, name: str, is_alias: bool = True) -> None:
        self._connection = connection
        self._name = name
        self._is_alias = is_alias
        self.location = f"{connection.address}/{name}"

    def search(
        self, query: Query, limit: int = 0, facets: Mapping[str, int] | None = None, order: str | None = "rank"
    ) -> Results:
        answer = self._search(request_body(query, limit, facets, order))
        keys = [hit["sort"][-1] for hit in answer["hits"].get("hits", [])]
        return Results(
            answer["hits"]["total"]["value"], keys, facet_counts(facets or {}, answer.get("aggregations", {}))
        )

    def counts(self, query: Query, parts: Sequence[Query]) -> list[int]:
        if not parts:
            return []
        each = {"parts": {"filters": {"filters": [compiled(part) for part in parts]}}}
        answer = self._search({"query": compiled(query), "size": 0, "aggs": each})
        return [bucket["doc_count"] for bucket in answer["aggregations"]["parts"]["buckets"]]

    def _search(self, body: dict[str, Any]) -> Any:
        options = "allow_partial_search_results=false&filter_path=hits.total,hits.hits.sort,aggregations,error"
        return self._connection.send("POST", f"/{self._name}/_search?{options}", body, SEARCH_SECONDS)

    def replace(self, articles: Sequence[int], records: Sequence[Record]) -> dict[int, str]:
        if articles:
            # Deleting by query sees only what has been refreshed, and a killed writer may have left more.
            self._refresh()
            doomed = {"query": compiled(OneOf("article", tuple(articles)))}
            answer = self._connection.send("POST", f"/{self._name}/_delete_by_query?conflicts=proceed", doomed)
            if answer["failures"] or answer["timed_out"]:
                raise EngineDown(f"The search engine at {self._connection.address} could not delete old records.")
        rejected: dict[int, str] = {}
        for lines in _bulk_bodies(records):
            # Without this, writing to a deleted alias would create an index with guessed mappings.
            options = f"require_alias={json.dumps(self._is_alias)}&filter_path={BULK_ANSWER}"
            answer = self._connection.send("POST", f"/{self._name}/_bulk?{options}", lines)
            for item in (item["index"] for item in answer["items"] if "error" in item["index"]):
                # A busy node, a full disk or a missing index is not the record's fault.
                if item["status"] in (*BUSY, 403, 404):
                    raise EngineDown(
                        f"The search engine at {self._connection.address} takes no writes ({cause_of(item)})."
                    )
                rejected[int(item["_id"])] = cause_of(item)
        self._refresh()
        return rejected

    def stored_format(self) -> int | None:
        try:
            indexes = self._connection.send("GET", f"/{self._name}/_mapping", seconds=SEARCH_SECONDS)
        except Missing:
            return None
        return next((int(index["mappings"]["_meta"]["format"]) for index in indexes.values()), None)

    @contextmanager
    def rebuilding(self) -> Iterator[Engine]:
        fresh = f"{self._name}--{uuid.uuid4().hex[:12]}"
        self._connection.send("PUT", f"/{fresh}", index_definition())
        try:
            yield ElasticEngine(self._connection, fresh, is_alias=False)
        except BaseException:
            with suppress(EngineError):
                self._connection.send("DELETE", f"/{fresh}")
            raise
        # One request moves the alias and drops the old index, with any that a killed rebuild left.
        actions: list[dict[str, Any]] = [{"add": {"index": fresh, "alias": self._name}}]
        actions += [{"remove_index": {"index": name}} for name in self.indexes() if name != fresh]
        self._connection.send("POST", "/_aliases", {"actions": actions})

    def indexes(self) -> list[str]:
        return list(self._connection.send("GET", f"/{self._name}--*/_alias"))

    def _refresh(self) -> None:
        self._connection.send("POST", f"/{self._name}/_refresh")


def _bulk_bodies(records: Sequence[Record]) -> Iterator[list[str]]:
    lines: list[str] = []
    size = 0
    for record in records:
        lines += [json.dumps({"index": {"_id": str(record["id"])}}), json.dumps(as_terms(record))]
        size += len(lines[-1])
        if size > BULK_BYTES:
            yield lines
            lines, size = [], 0
    if lines:
        yield lines
