import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.reviews.graph import COARSE, USUAL, build_graphs
from analysis.reviews.merging import Saying, merge
from analysis.reviews.mining import cut_at, mine_reviews
from analysis.reviews.parts import Decisions

NEGATED = [
    "The room was not clean.",
    "The staff weren't friendly.",
    "The wifi didn't work.",
    "Our bed was not very comfortable.",
    "Breakfast wasn't good.",
    "The pool is not heated.",
    "The location isn't convenient.",
    "There was no hot water.",
    "The receptionist was never helpful.",
    "Not a quiet hotel.",
    "The towels were not fresh.",
    "The battery doesn't last.",
    "The zipper is not sturdy.",
    "These shoes aren't comfortable.",
    "The instructions were not clear.",
    "The area did not feel safe.",
    "The coffee was not hot.",
    "The screen isn't bright enough.",
    "The shower was not working.",
    "Parking is not free.",
]
EXPLAINED = [
    ("The room was noisy because it is close to the main street.", "noisy", "close"),
    ("Great location, close to the museum.", "great", "close"),
    ("The walls are thin, so our room was very loud.", "loud", "thin"),
    ("The bathroom was dirty, with moldy tiles.", "dirty", "moldy"),
    ("Excellent breakfast with fresh fruit.", "excellent", "fresh"),
    ("The hotel is near the station, which makes the location perfect.", "perfect", "near"),
    ("Poor service from a rude waiter.", "poor", "rude"),
    ("The room felt dated because of the worn carpet.", "dated", "worn"),
    ("A comfortable room with a soft bed.", "comfortable", "soft"),
    ("Convenient location within walking distance of the beach.", "convenient", "walking"),
    ("The breakfast was bad: cold eggs.", "bad", "cold"),
    ("Wonderful service thanks to the attentive staff.", "wonderful", "attentive"),
    ("Our room was noisy due to the loud air conditioner.", "noisy", "loud"),
    ("The room was dirty with a stained carpet.", "dirty", "stained"),
    ("Ideal location, next to the subway.", "ideal", "next"),
    ("Lovely bathroom with a huge shower.", "lovely", "huge"),
    ("The neighborhood is sketchy, with lots of drunk people.", "sketchy", "lots"),
    ("Good value because of the low price.", "good", "low"),
    ("The hard mattress made the bed uncomfortable.", "uncomfortable", "hard"),
    ("Nice room with a beautiful view.", "nice", "beautiful"),
]


def test_a_negated_opinion_keeps_its_negation_and_is_a_complaint():
    kept = [
        any(
            each.sentiment == "negative" and any(word in each.opinion for word in ("no", "n't", "never"))
            for each in phrases
        )
        for phrases in mine_reviews(NEGATED)
    ]
    assert sum(kept) >= 18


def test_reasons_point_the_right_way():
    right = wrong = 0
    for (_, opinion, reason), phrases in zip(EXPLAINED, mine_reviews([text for text, _, _ in EXPLAINED]), strict=True):
        pairs = [(each.saying.wording, phrases[place].saying.wording) for each in phrases for place, _ in each.reasons]
        right += any(opinion in effect and reason in cause for effect, cause in pairs)
        wrong += any(reason in effect and opinion in cause for effect, cause in pairs)
    assert right >= 18
    assert wrong <= 1


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (("loud", "neighbourhood", "negative"), ("noisy", "street", "negative"), True),
        (("comfy", "beds", "positive"), ("very comfortable", "bed", "positive"), True),
        (("quiet", "room", "positive"), ("noisy", "room", "negative"), False),
        (("close to", "the trams", "positive"), ("close to", "the ocean", "positive"), False),
        (("didn't work", "shower", "negative"), ("small", "bathroom", "negative"), False),
        (("close to", "main street", "positive"), ("great", "location", "positive"), False),
        (("dirty", "room", "negative"), ("small", "room", "negative"), False),
    ],
)
def test_only_phrases_that_say_the_same_are_merged(one, other, same):
    first, second = merge([Saying(*one), Saying(*other)]).same
    assert (first == second) == same


def test_a_products_categories_come_from_its_aspects():
    texts = ["The battery life is short.", "Poor battery.", "The screen is sharp and bright.", "Great screen."]
    coarse = build_graphs(dict(enumerate(mine_reviews(texts))), Decisions())[COARSE]
    assert sorted((node.label.split()[0], node.sentiment, len(node.reviews)) for node in coarse.nodes) == [
        ("battery", "negative", 2),
        ("screen", "positive", 2),
    ]


def test_a_node_counts_a_review_once_however_often_it_says_so():
    (node,) = build_graphs(dict(enumerate(mine_reviews(["Noisy room. " * 9, "The room was noisy."]))), Decisions())[
        USUAL
    ].nodes
    assert (node.label, len(node.reviews), len(node.evidence)) == ("noisy room", 2, 10)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The staff were very... More", "The staff were very"),
        ("Nice pool. Read more", "Nice pool. "),
        ("We want more", None),
        ("Hmm...", None),
    ],
)
def test_a_cut_off_review_is_known(text, kept):
    assert cut_at(text) == (kept and len(kept))


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(
            ["Great ", "room", " was dirty", "🇫🇷", "e\u0301", "\u200b", ". ", "\n", "[SEP]", "’", " a" * 120]
        ),
        max_size=12,
    ).map("".join)
)
def test_every_span_lies_in_its_sentence_and_holds_its_words(text):
    (phrases,) = mine_reviews([text])
    assert all(
        each.sentence[0] <= start < end <= each.sentence[1] <= len(text)
        for each in phrases
        for start, end in each.spans
    )
    assert all(
        each.opinion.split()[0][0] in text[slice(*each.opinion_at)].lower().replace("’", "'") for each in phrases
    )


def test_complaints_about_a_thing_are_not_named_as_its_absence():
    texts = [
        "No pool.",
        "No gym.",
        "No elevator.",
        "No parking.",
        "No breakfast.",
        "Poor breakfast.",
        "Terrible breakfast.",
        "Awful breakfast.",
    ]
    largest = build_graphs(dict(enumerate(mine_reviews(texts))), Decisions())[USUAL].nodes[0]
    assert largest.label in ("poor breakfast", "terrible breakfast", "awful breakfast")
