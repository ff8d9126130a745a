"""One contract for both engines. The expected matches come from plain Python."""

import os
import random
import uuid
from collections import Counter
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.elastic import ElasticEngine
from search.elastic_connection import Connection
from search.embedded import EmbeddedEngine
from search.parser import parse
from search.query import EVERYTHING, And, Between, Not, OneOf, Or, Words
from search.schema import INDEX_FORMAT, ranked
from search.words import terms

VOCABULARY = ["tax", "taxes", "cut", "Café", "9/11", "teachers'", "pay", "政策", "U.S.", "wall"]
CONCEPTS = ["tax", "donald trump", 'é|="x']


def record(number, **fields):
    return {"id": number, "article": number, "rank": ranked(number, number % 7 / 7), **fields}


def random_record(number, rng=random.Random(0)):  # noqa: B008
    fields = {"text": " ".join(rng.choices(VOCABULARY, k=5)), "concept": rng.sample(CONCEPTS, rng.randrange(3))}
    return record(number, **fields, **({"day": rng.randrange(10)} if number % 5 else {}))


RECORDS = [random_record(number) for number in range(1, 200)]


@contextmanager
def empty_engine(kind, folder):
    if kind == "embedded":
        engine = EmbeddedEngine(folder)
    elif url := os.environ.get("ELASTICSEARCH_URL"):
        engine = ElasticEngine(connection := Connection(url), f"standpoints-test-{uuid.uuid4().hex[:8]}")
    else:
        pytest.skip("ELASTICSEARCH_URL is not set")
    assert engine.stored_format() is None
    with engine.rebuilding():
        pass
    yield engine
    for name in engine.indexes() if kind == "elastic" else []:
        connection.send("DELETE", f"/{name}")


@pytest.fixture(params=["embedded", "elastic"])
def engine(request, tmp_path):
    with empty_engine(request.param, tmp_path) as made:
        yield made


@pytest.fixture(params=["embedded", "elastic"], scope="module")
def filled(request, tmp_path_factory):
    with empty_engine(request.param, tmp_path_factory.mktemp("index")) as made:
        # Several writes, so that counts must be merged across segments.
        for start in range(0, len(RECORDS), 50):
            made.replace([], RECORDS[start : start + 50])
        yield made


def holds(query, item):
    match query:
        case Words(text, field):
            return f" {' '.join(terms(text))} " in f" {' '.join(terms(item[field]))} "
        case OneOf(field, values):
            return bool(set(values) & set(item[field]))
        case Between(field, low, high):
            return field in item and (low is None or low <= item[field]) and (high is None or item[field] <= high)
        case Not(part):
            return not holds(part, item)
    return (all if isinstance(query, And) else any)(holds(part, item) for part in query.parts)


bounds = st.none() | st.integers(0, 10)
queries = st.recursive(
    st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=2).map(" ".join).map(Words)
    | st.builds(OneOf, st.just("concept"), st.lists(st.sampled_from(CONCEPTS), max_size=2).map(tuple))
    | st.builds(Between, st.just("day"), bounds, bounds),
    lambda part: (
        st.builds(Not, part) | st.builds(And, parts := st.lists(part, max_size=3).map(tuple)) | st.builds(Or, parts)
    ),
    max_leaves=6,
)


@given(queries)
def test_matches_order_and_counts_are_exact(filled, query):
    expected = sorted((item for item in RECORDS if holds(query, item)), key=lambda item: -item["rank"])
    found = filled.search(query, 500, {"concept": 10, "day": 100})
    assert (found.total, found.ids) == (len(expected), [item["id"] for item in expected])
    assert dict(found.facets["concept"]) == Counter(key for item in expected for key in item["concept"])
    assert dict(found.facets["day"]) == Counter(item["day"] for item in expected if "day" in item)
    assert filled.counts(query, [EVERYTHING, Words("tax")]) == [
        len(expected),
        sum(holds(Words("tax"), item) for item in expected),
    ]
    assert set(filled.search(query, 500, order=None).ids) == set(found.ids)


def test_stray_punctuation_finds_what_its_words_match(engine):
    texts = [
        "After 9/11",
        "A tax on it",
        "Teachers’ pay",
        "The budget for 2025",
        "tax cuts",
        "I like C++",
        "An open quote",
    ]
    engine.replace([], [record(number, text=text) for number, text in enumerate(texts)])
    typed = ["9/11", "tax AND", "teachers' pay", "budget: 2025", "tax - cuts", "C++", '"open quote']
    assert [sorted(engine.search(parse(each), 9).ids) for each in typed] == [[0], [1, 4], [2], [3], [4], [5], [6]]


def test_the_more_relevant_text_comes_first(engine):
    engine.replace([], [record(1, body="wall " + "other " * 30), record(2, body="wall wall wall"), record(3, body="x")])
    assert engine.search(Words("wall", "body"), 5, order=None).ids == [2, 1]


def test_replacing_an_article_leaves_only_its_new_records(engine):
    engine.replace([], [record(1, text="old"), record(2, article=1, text="old"), record(3, text="old")])
    engine.replace([1], [record(1, text="new")])
    assert (engine.search(Words("old"), 5).ids, engine.search(Words("new"), 5).ids) == ([3], [1])


def test_rejected_records_are_named_and_the_rest_are_kept(engine):
    rejected = engine.replace([], [record(1), record(2, day="soon"), record(3), record(4, day="never")])
    assert (set(rejected), sorted(engine.search(EVERYTHING, 9).ids)) == ({2, 4}, [1, 3])
    assert all("day" in cause for cause in rejected.values())


def test_scanning_goes_past_ten_thousand(engine):
    engine.replace([], [record(number) for number in range(10_050)])
    assert sorted(key for page in engine.scan(EVERYTHING) for key in page) == list(range(10_050))
    assert engine.count(EVERYTHING) == 10_050


def test_search_goes_on_during_a_rebuild_and_then_switches(engine):
    engine.replace([], [record(1)])
    with engine.rebuilding() as fresh:
        fresh.replace([], [record(2)])
        assert engine.search(EVERYTHING, 5).ids == [1]
    assert (engine.search(EVERYTHING, 5).ids, engine.stored_format()) == ([2], INDEX_FORMAT)


def test_a_failed_rebuild_leaves_the_live_index(engine):
    engine.replace([], [record(1)])
    with pytest.raises(ZeroDivisionError), engine.rebuilding():
        raise ZeroDivisionError
    assert engine.search(EVERYTHING, 5).ids == [1]


def test_among_many_equally_common_values_the_first_by_name_are_counted(engine):
    engine.replace([], [record(number, concept=[f"c{number:03}"]) for number in range(300)])
    assert engine.search(EVERYTHING, facets={"concept": 2}).facets["concept"] == [("c000", 1), ("c001", 1)]
    engine.replace([0], [record(300, concept=["c299"])])
    assert engine.search(EVERYTHING, facets={"concept": 2}).facets["concept"] == [("c299", 2), ("c001", 1)]
