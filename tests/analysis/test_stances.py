import random

import pytest

from analysis.stances.from_texts import as_opinions, stances_of
from tests.analysis import judged_sentences as judged

BACKING, NEGATED = ([each.format(word) for each in judged.TRAM] for word in ("", " not"))


def grouped(texts, voices=(), quick=False):
    stances = stances_of("the tram", as_opinions(texts, voices), quick)
    return [(stance.side, stance.keywords, [texts[member] for member in stance.members]) for stance in stances]


@pytest.mark.parametrize("quick", [False, True], ids=["large", "small"])
def test_sentences_and_their_negations_never_share_a_stance(quick):
    stances = grouped(BACKING + NEGATED, quick=quick)
    assert all(set(texts) <= set(BACKING if side > 0 else NEGATED) for side, _, texts in stances)
    assert sum(len(texts) for _, _, texts in stances) >= 32


def test_the_order_of_the_opinions_makes_no_difference():
    texts = BACKING + NEGATED + judged.BESIDE_THE_POINT
    assert grouped(texts, quick=True) == grouped(random.Random(1).sample(texts, len(texts)), quick=True)


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_a_few_opinions_of_one_side_give_at_most_one_stance(count):
    assert [(side, len(texts)) for side, _, texts in grouped(BACKING[:count])] == [(1, count)][:count]


def test_thirty_that_say_one_thing_give_one_stance():
    texts = [
        f"{opening} {verdict}."
        for opening in (
            "The tram is",
            "I think the tram is",
            "Frankly, this tram is",
            "The new tram would be",
            "Their tram is",
        )
        for verdict in (
            "far too expensive",
            "a waste of money",
            "much too costly",
            "unaffordable",
            "overpriced",
            "a huge waste of cash",
        )
    ]
    assert [(side, len(members)) for side, _, members in grouped(texts)] == [(-1, 30)]


def test_a_sentence_that_judges_something_else_takes_no_side():
    sided = {text for side, _, texts in grouped(BACKING + NEGATED + judged.BESIDE_THE_POINT) if side for text in texts}
    assert len(sided & set(judged.BESIDE_THE_POINT)) <= 2


def test_ten_people_outrank_one_columnist():
    texts, voices = NEGATED + BACKING[:10], [("Columnist", "Post")] * 20 + [(f"Reader {n}", "Post") for n in range(10)]
    assert grouped(texts, voices)[0][0] == 1


def test_ten_people_outrank_one_speech_quoted_thirty_times():
    texts = NEGATED[:3] * 10 + BACKING[:10]
    assert grouped(texts, [(f"Someone {n}", f"Outlet {n}") for n in range(40)])[0][0] == 1


def test_a_spliced_headline_never_heads_a_stance():
    spliced = "The tram Budget talks stall again MORE is a very good idea."
    assert all(texts[0] != spliced for _, _, texts in grouped([spliced, *BACKING[:4]]))
