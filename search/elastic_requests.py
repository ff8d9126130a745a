"""Our schema and query tree, in Elasticsearch's JSON."""

from collections.abc import Mapping
from typing import Any

from search.engine import aggregations
from search.query import And, Between, Not, OneOf, Or, Query, Words
from search.schema import INDEX_FORMAT, KEYWORD_FIELDS, NUMBER_FIELDS, WORD_FIELDS
from search.words import terms


def index_definition() -> dict[str, Any]:
    return {
        # One shard keeps every count exact; a replica is added wherever there is a second node.
        "settings": {"number_of_shards": 1, "auto_expand_replicas": "0-1"},
        "mappings": {
            "dynamic": "strict",
            "_meta": {"format": INDEX_FORMAT},
            # The database holds the text, and `reindex` starts from there.
            "_source": {"enabled": False},
            "properties": {
                **{name: {"type": "text", "analyzer": "whitespace"} for name in WORD_FIELDS},
                **{name: {"type": "keyword"} for name in KEYWORD_FIELDS},
                **{name: {"type": "long", "coerce": False} for name in NUMBER_FIELDS},
            },
        },
    }


def request_body(
    query: Query, limit: int, facets: Mapping[str, int] | None, order: str | None = "rank"
) -> dict[str, Any]:
    key = order or "rank"
    body: dict[str, Any] = {"query": compiled(query), "size": limit, "track_total_hits": True}
    if limit:
        body |= {"sort": [{key: "desc"}] if order else ["_score", {key: "desc"}], "stored_fields": "_none_"}
    if facets:
        body["aggs"] = aggregations(facets)
    return body


def compiled(query: Query) -> dict[str, Any]:
    match query:
        case Words(text, field):
            return {"match_phrase": {field: " ".join(terms(text))}}
        case OneOf(field, values):
            return _unscored({"terms": {field: list(values)}})
        case Between(field, low, high):
            bounds = {name: bound for name, bound in (("gte", low), ("lte", high)) if bound is not None}
            return _unscored({"range": {field: bounds}} if bounds else {"exists": {"field": field}})
        case Or(parts):
            should = [compiled(part) for part in parts]
            return {"bool": {"should": should, "minimum_should_match": 1}} if should else {"match_none": {}}
        case Not(part):
            return {"bool": {"must_not": [compiled(part)]}}
        case And(parts):
            return {"bool": {"must": [compiled(part) for part in parts]}} if parts else _unscored({"match_all": {}})


def _unscored(clause: dict[str, Any]) -> dict[str, Any]:
    return {"bool": {"filter": [clause]}}
