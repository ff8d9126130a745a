from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.time_references import time_reference

PUBLISHED = date(2020, 6, 10)
WORDS = [
    "by",
    "in",
    "next",
    "last",
    "the end of",
    "spring",
    "February",
    "30",
    "2030",
    "two",
    "years",
    "ago",
    "Friday",
    "this",
]


@pytest.mark.parametrize(
    ("words", "time", "expected"),
    [
        ("by next spring", "future", date(2021, 4, 15)),
        ("this fall", "future", date(2020, 10, 15)),
        ("next summer", "future", date(2021, 7, 15)),
        ("in November", "future", date(2020, 11, 15)),
        ("in November", "past", date(2019, 11, 15)),
        ("on Nov. 3", "future", date(2020, 11, 3)),
        ("by 2030", "future", date(2030, 7, 1)),
        ("by the end of the year", "future", date(2020, 12, 31)),
        ("within two years", "future", date(2022, 6, 10)),
        ("three weeks ago", "past", date(2020, 5, 20)),
        ("next year", "future", date(2021, 7, 1)),
        ("on Friday", "future", date(2020, 6, 12)),
        ("on Friday", "past", date(2020, 6, 5)),
        ("tomorrow", "future", date(2020, 6, 11)),
        ("as it did in 2008", "future", None),
        ("as it may in the fall of empires", "future", None),
    ],
)
def test_a_date_is_resolved_against_the_day_of_publication(words, time, expected):
    found = time_reference(f"It fails {words}.", PUBLISHED, time)
    assert (found and found.day) == expected


@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), st.dates(date(1800, 1, 1), date(2100, 1, 1)))
def test_a_prediction_is_never_about_the_past(text, published):
    found = time_reference(text, published, "future")
    assert found is None or (found.day >= published and found.words in text)
