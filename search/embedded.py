"""The embedded engine: a tantivy index in a folder, shared by every process on the machine."""

import json
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

import tantivy
from filelock import FileLock
from tantivy import Occur

from search.engine import (
    ALL_VALUES,
    Counts,
    Engine,
    EngineDown,
    EngineError,
    IndexDamaged,
    Results,
    aggregations,
    facet_counts,
)
from search.query import And, Between, Not, OneOf, Or, Query, Words
from search.schema import INDEX_FORMAT, KEYWORD_FIELDS, NUMBER_FIELDS, WORD_FIELDS, Record, as_terms
from search.value_codes import CODED_FIELDS, SPELLINGS, spelled, with_codes
from search.words import terms

_WRITER_BYTES = 40_000_000
_REMEMBERED = 256
_COUNTING_THREADS = 2
_UNREADABLE = "The search index cannot be read. `standpoints verify` builds it again from the database"


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in WORD_FIELDS:
        builder.add_text_field(name, tokenizer_name="whitespace")
    for name in KEYWORD_FIELDS:
        builder.add_text_field(name, fast=name not in CODED_FIELDS, tokenizer_name="raw", index_option="basic")
    for name in NUMBER_FIELDS:
        builder.add_integer_field(name, indexed=True, fast=True)
    for name in CODED_FIELDS.values():
        builder.add_integer_field(name, fast=True)
    builder.add_text_field(SPELLINGS, tokenizer_name="raw", index_option="basic")
    return builder.build()


_SCHEMA = _schema()


@contextmanager
def _as(failure: type[EngineError], message: str) -> Iterator[None]:
    """tantivy raises ValueError for every fault."""
    try:
        yield
    except (ValueError, FileNotFoundError) as error:
        raise failure(f"{message} ({error}).") from None


def _search(
    searcher: tantivy.Searcher, query: Query, limit: int, sizes: tuple[tuple[str, int], ...], order: str | None
) -> Results:
    compiled, facets = _compile(query), dict(sizes)
    found = searcher.search(compiled, max(limit, 1), order_by_field=order)
    keys = searcher.fast_field_values(order or "rank", [address for _, address in found.hits[:limit]])
    counts = _facets(searcher, compiled, facets) if facets else {}
    return Results(found.count, [int(key or 0) for key in keys], counts)  # type: ignore[attr-defined]


def _facets(searcher: tantivy.Searcher, query: tantivy.Query, facets: Mapping[str, int]) -> dict[str, Counts]:
    answer = searcher.aggregate(query, aggregations(facets, CODED_FIELDS))
    for name in CODED_FIELDS.keys() & facets.keys():
        buckets = answer[name]["buckets"]
        # Only those that can make the cut are spelled out.
        least = buckets[: facets[name]][-1]["doc_count"] if buckets else 0
        if len(buckets) > facets[name] and buckets[-1]["doc_count"] == least and answer[name]["sum_other_doc_count"]:
            # Ties go by the value, so a list that was cut among them by code will not do.
            buckets = searcher.aggregate(query, aggregations({name: ALL_VALUES}, CODED_FIELDS))[name]["buckets"]
        answer[name]["buckets"] = [
            each | {"key": spelled(searcher, int(each["key"]))} for each in buckets if each["doc_count"] >= least
        ]
    return facet_counts(facets, answer)


def _counts(searcher: tantivy.Searcher, query: Query, parts: tuple[Query, ...]) -> list[int]:
    # The query is built once, since a topic's names thousands of articles. tantivy counts without holding the GIL.
    shared = _compile(query)

    def count(part: Query) -> int:
        both = tantivy.Query.boolean_query([(Occur.Must, shared), (Occur.Must, _compile(part))])
        return int(searcher.search(both, 1, order_by_field="rank").count)  # type: ignore[attr-defined]

    with ThreadPoolExecutor(_COUNTING_THREADS) as pool:
        return list(pool.map(count, parts))


class _Snapshot:
    """The index as one commit left it. So its answers never change, and many pages ask the same of the whole of it."""

    def __init__(self, index: tantivy.Index) -> None:
        index.reload()
        searcher = index.searcher()
        self.search = lru_cache(_REMEMBERED)(partial(_search, searcher))
        self.counts = lru_cache(_REMEMBERED)(partial(_counts, searcher))


class EmbeddedEngine(Engine):
    """`live.json` in the folder names the live index, as an alias would."""

    def __init__(self, folder: Path, pinned: str | None = None) -> None:
        self._folder = folder
        self._pinned = pinned
        self.location = "embedded"
        self._opened: tuple[str, tantivy.Index] | None = None
        self._latest: tuple[bytes, _Snapshot] | None = None

    def search(
        self, query: Query, limit: int = 0, facets: Mapping[str, int] | None = None, order: str | None = "rank"
    ) -> Results:
        return self._snapshot().search(query, limit, tuple((facets or {}).items()), order)

    def counts(self, query: Query, parts: Sequence[Query]) -> list[int]:
        return list(self._snapshot().counts(query, tuple(parts)))

    def replace(self, articles: Sequence[int], records: Sequence[Record]) -> dict[int, str]:
        rejected = {}
        documents = []
        for record in records:
            try:
                documents.append(tantivy.Document.from_dict(with_codes(as_terms(record)), _SCHEMA))
            except ValueError as error:
                rejected[int(str(record["id"]))] = str(error)
        # tantivy allows one writer, so each process takes its turn for one batch.
        with self._lock(self._pinned or "live"), _as(EngineDown, "The search index takes no writes"):
            writer = self._index().writer(_WRITER_BYTES, num_threads=1)
            try:
                for article in articles:
                    writer.delete_documents_by_query(tantivy.Query.term_query(_SCHEMA, "article", article))
                for document in documents:
                    writer.add_document(document)
                writer.commit()
            finally:
                writer.wait_merging_threads()
        return rejected

    def stored_format(self) -> int | None:
        live = self._live()
        return int(live["format"]) if live and (self._folder / live["name"] / "meta.json").exists() else None

    @contextmanager
    def rebuilding(self) -> Iterator[Engine]:
        self._folder.mkdir(parents=True, exist_ok=True)
        name = uuid.uuid4().hex
        (self._folder / name).mkdir()
        tantivy.Index(_SCHEMA, str(self._folder / name))
        try:
            yield EmbeddedEngine(self._folder, name)
            with self._lock("live"):
                pointer = self._folder / "live.partial"
                pointer.write_text(json.dumps({"name": name, "format": INDEX_FORMAT}))
                previous = self._live().get("name")
                pointer.replace(self._folder / "live.json")
        except BaseException:
            shutil.rmtree(self._folder / name)
            raise
        finally:
            (self._folder / f"{name}.lock").unlink(missing_ok=True)
        # The index just replaced stays until the next rebuild: a search may be opening it now.
        for old in self._folder.iterdir():
            if old.is_dir() and old.name not in (name, previous):
                shutil.rmtree(old, ignore_errors=True)

    def _lock(self, name: str) -> FileLock:
        return FileLock(self._folder / f"{name}.lock")

    def _live(self) -> dict[str, str]:
        pointer = self._folder / "live.json"
        try:
            return dict(json.loads(pointer.read_bytes()))
        except (FileNotFoundError, ValueError):
            return {}

    def _snapshot(self) -> _Snapshot:
        with _as(IndexDamaged, _UNREADABLE):
            index, latest = self._index(), self._latest
            commit = (self._folder / str(self._opened and self._opened[0]) / "meta.json").read_bytes()
            if latest is None or latest[0] != commit:
                latest = self._latest = (commit, _Snapshot(index))
            return latest[1]

    def _index(self) -> tantivy.Index:
        name = self._pinned or self._live().get("name")
        if name is None:
            raise IndexDamaged(f"{_UNREADABLE}.")
        opened = self._opened
        if opened is None or opened[0] != name:
            index = tantivy.Index.open(str(self._folder / name))
            index.config_reader("manual")
            opened = self._opened = (name, index)
        return opened[1]


def _compile(query: Query) -> tantivy.Query:
    build = tantivy.Query
    match query:
        case Words(text, field):
            words = terms(text)
            if len(words) > 1:
                return build.phrase_query(_SCHEMA, field, list(words))
            return build.term_query(_SCHEMA, field, words[0]) if words else build.empty_query()
        case OneOf(field, values):
            if len(values) == 1:
                return build.const_score_query(build.term_query(_SCHEMA, field, values[0], "basic"), 0)
            return build.const_score_query(build.term_set_query(_SCHEMA, field, values), 0)
        case Between(field, low, high):
            bounds = (-(2**63) if low is None else low, 2**63 - 1 if high is None else high)
            return build.const_score_query(build.range_query(_SCHEMA, field, tantivy.FieldType.Integer, *bounds), 0)
        case Or(parts):
            return build.boolean_query([(Occur.Should, _compile(part)) for part in parts])
        case Not():
            return _compile(And((query,)))
        case And(parts):
            wanted = [_compile(part) for part in parts if not isinstance(part, Not)]
            clauses = [(Occur.Must, part) for part in wanted or [build.const_score_query(build.all_query(), 0)]]
            clauses += [(Occur.MustNot, _compile(part.part)) for part in parts if isinstance(part, Not)]
            return build.boolean_query(clauses)
