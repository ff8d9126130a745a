import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.parser import QueryError, describe, parse
from search.query import EVERYTHING

TOKENS = [
    "tax",
    "cuts",
    "9/11",
    '"',
    "(",
    ")",
    "-",
    " ",
    " ",
    "OR",
    " OR ",
    "AND",
    "NOT",
    ":",
    "title:",
    "kind:",
    "é",
    "*",
]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("tax cuts", "tax cuts"),
        ("“tax cuts” OR levy", '"tax cuts" OR levy'),
        ("budget tax OR levy -income", "budget (tax OR levy) -income"),
        ("-(a b) c", "-(a b) c"),
        ('Source:"Ansel Courier" kind:Author', 'source:"Ansel Courier" kind:"author"'),
        ("after:2020-6 before:2021", "after:2020-06-01 before:2021-01-01"),
        ("tax AND", "tax"),
        ("OR tax - cuts NOT", "tax cuts"),
        ('"open quote', "open quote"),
        ("budget: 2025", '"budget:" 2025'),
        ("((tax) cuts))", "tax cuts"),
    ],
)
def test_reads_what_was_meant(typed, read):
    assert describe(parse(typed)) == read


@pytest.mark.parametrize("typed", ["", '"', "-", "()", "OR AND", "?!"])
def test_nothing_but_punctuation_asks_for_nothing(typed):
    assert parse(typed) == EVERYTHING


@pytest.mark.parametrize(
    ("typed", "cause"), [("x" * 1001, "1,000 characters"), ("(" * 20, "8 deep"), ("after:2020-13", "a date such as")]
)
def test_refusals_name_their_cause(typed, cause):
    with pytest.raises(QueryError, match=cause):
        parse(typed)


@given(st.lists(st.sampled_from(TOKENS), max_size=8).map("".join))
def test_how_a_query_was_read_reads_the_same_again(typed):
    assert parse(describe(parse(typed))) == parse(typed)
