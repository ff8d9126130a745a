from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.sentences import MAX_SENTENCE_CHARACTERS, is_whole, sentence_spans

PIECES = [
    "Word",
    "word",
    " ",
    " ",
    ". ",
    ".",
    "?",
    '"',
    "“",
    "”",
    "\n",
    "\r\n",
    "😀",
    "🇫🇷",
    "e\u0301",
    "(",
    "U.S.",
    "\u00a0",
    "\x1c",
]


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text())
def test_spans_are_ordered_trimmed_and_lose_no_character(text):
    spans = sentence_spans(text)
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    assert all(each and each == each.strip() for each in sentences(text))
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "expected",
    [
        ["“It is bad.", "It is very bad.", "Stop it.”", "He sat down."],
        ["Sen. Ruiz left the U.S. Senate.", '"Why?" she asked.', '"Go home!" Ruiz said.'],
        ["🇫🇷 Cafe\u0301s closed 😀.", "Nobody minded."],
        ["A line that is\nwrapped goes on.", "The next does not."],
    ],
)
def test_splits_where_a_reader_would(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "text", ["word " * 200_000, "x" * 1_000_000, "[1] " * 100_000], ids=["words", "letters", "brackets"]
)
def test_text_without_full_stops_is_cut_into_bounded_pieces(text):
    assert max(end - start for start, end in sentence_spans(text)) <= MAX_SENTENCE_CHARACTERS


def test_a_spliced_headline_or_a_fragment_is_not_whole():
    assert is_whole("“The plan is a disgrace,” she said.")
    assert not is_whole("Senator Kay Lund Budget talks stall again MORE called the plan a disgrace.")
    assert not is_whole("The plan is Read more: Budget talks stall a disgrace.")
    assert not is_whole("and a disgrace.")
