import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.findings import Document
from analysis.reading import read_documents
from tests.analysis import judged_sentences as judged
from tests.helpers import TOWN

LEAD = "The council met on Tuesday to discuss the budget. Twelve members attended."


def read(text, **fields):
    return read_documents([Document(text, **fields)])[0]


def share(texts, expected):
    """How often the sentence, standing after two plain ones, is of an expected kind."""
    readings = read_documents([Document(f"{LEAD}\n\n{text}") for text in texts])
    return sum(reading.sentences[2].kind in expected for reading in readings) / len(texts)


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["😀", "🇫🇷", "e\u0301", " The plan is awful. ", "“No,” said Ann Lee. ", "\n", "[SEP]"]),
        max_size=12,
    )
)
def test_every_sentence_is_an_exact_slice(pieces):
    text = LEAD + "".join(pieces)
    assert all(text[each.start : each.end] == each.text for each in read(text).sentences)


def test_straight_and_curly_marks_give_the_same_labels():
    straight = 'Ann Lee spoke first. "The plan is cruel. It won\'t work. We must stop it," she said.'
    curly = "Ann Lee spoke first. “The plan is cruel. It won’t work. We must stop it,” she said."
    labels = [[(s.kind, s.opinion, s.tone, s.speaker) for s in read(text).sentences] for text in (straight, curly)]
    assert labels[0] == labels[1]
    assert labels[0][2][::3] == ("reported", "Ann Lee")


def test_the_middle_of_a_long_quotation_is_reported():
    texts = [f"Ann Lee said: “I have read it. {each.format('')} That is my view.”" for each in judged.TRAM]
    middles = [reading.sentences[1] for reading in read_documents([Document(text) for text in texts])]
    assert sum(each.kind == "reported" for each in middles) >= 18


def test_a_transcript_gives_each_opinion_its_speaker():
    text = (
        "HOST: What time is the vote?\nMARIA DOYLE: The levy is a disgrace. It will ruin small shops.\n"
        "TOM ABARA: I think the levy is an excellent idea.\nDOYLE: You are completely wrong."
    )
    opinions = [(each.kind, each.speaker, each.text) for each in read(text).sentences if each.is_opinion]
    assert ("reported", "Maria Doyle", "The levy is a disgrace.") in opinions
    assert ("reported", "Tom Abara", "I think the levy is an excellent idea.") in opinions
    assert ("reported", "Maria Doyle", "You are completely wrong.") in opinions


def test_sarcasm_and_rhetorical_questions_are_the_authors_opinion():
    assert share(judged.SARCASM, {"author", "mixed"}) >= 0.9


def test_plain_questions_are_not_opinion():
    assert share(judged.PLAIN_QUESTIONS, {"fact", "boilerplate"}) >= 0.9


def test_page_furniture_is_not_opinion():
    assert share(judged.FURNITURE, {"fact", "boilerplate"}) >= 0.9


def test_a_word_is_read_in_its_sense():
    judgements, facts = zip(*judged.TWO_SENSES, strict=True)
    assert (share(judgements, {"author", "mixed"}) + share(facts, {"fact"})) / 2 >= 0.9


def test_a_view_quoted_to_rebut_it_is_not_the_writers():
    assert share([" ".join(pair) for pair in judged.REBUTTALS], {"reported", "fact"}) >= 0.9


@pytest.mark.parametrize(
    ("authors", "expected"),
    [
        ("Marta Keel", "Marta Keel"),
        ("Marta Keel, Opinion Writer", "Marta Keel"),
        ("Marta Keel, Jon Park, Ana Reyes, Tom Abara, Lee Wong", ""),
        ("The Washington Post", ""),
        ("Editorial Board", ""),
    ],
)
def test_only_a_sure_byline_names_the_author(authors, expected):
    assert read(LEAD, authors=authors).author == expected


def test_a_column_is_opinion_and_a_report_is_factual():
    column, report = (read(row["text"], title=row["title"]) for row in (TOWN[2], TOWN[0]))
    assert (column.genre, report.genre) == ("opinion", "factual")
    assert all(each.kind in ("author", "mixed") for each in column.snippets)
    assert report.snippets[0] is report.sentences[0]


def test_a_spliced_headline_is_never_a_snippet():
    spliced = "The congestion charge Budget talks stall again MORE is the best idea this council has ever had."
    reading = read(f"{spliced}\n\n{TOWN[2]['text']}", title=TOWN[2]["title"])
    assert reading.snippets
    assert spliced not in [each.text for each in reading.snippets]


def test_a_sentence_that_praises_one_and_attacks_another_counts_for_both():
    (sentence,) = read("Maria Doyle has been a superb mayor, while Tom Abara is a disgraceful liar.").sentences
    assert {each.label: each.side for each in sentence.concepts} == {"Maria Doyle": 1, "Tom Abara": -1}


@pytest.mark.parametrize(
    "text",
    ["Der Haushalt ist eine Schande, und die Regierung sollte sich schämen.", "这项政策非常糟糕，政府应该立即停止。"],
)
def test_another_language_gets_no_labels(text):
    reading = read(text)
    assert reading.language != "en"
    assert not reading.sentences


@pytest.mark.parametrize("text", ["Super hotel", "Bad.", "Nice pool, rude staff", "Pizza al forno was delicious!"])
def test_short_english_is_read(text):
    assert read(text).sentences


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("Supporters of the levy say it is a wonderful idea.", "Supporters of the levy"),
        ("He was widely viewed as a hero who stood up to Okafor's cruel strategy.", ""),
    ],
)
def test_a_speaker_is_named_in_full_and_an_owner_is_no_speaker(text, speaker):
    assert read(text).sentences[0].speaker == speaker
