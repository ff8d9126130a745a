import csv
import io
import json

import pytest
from openpyxl import load_workbook

from tests.helpers import TOWN, exported, run, search, text_of
from webapp.corpus.models import Article, Sentence
from webapp.importing.documents import GIVEN_FIELDS

REGIONS = [row | {"region": "north" if number % 2 else "south"} for number, row in enumerate(TOWN)]


def test_topics_are_found_named_and_narrow_the_search(town, client):
    topics = client.get("/topics").context["topics"]
    assert sorted(each.size for each in topics) == [4, 5, 7]
    assert "congestion" in topics[0].topic.name.lower()
    assert (
        client.get(f"/topics/{topics[0].topic.pk}").context["opinions"]
        == search("", "--topic", topics[0].topic.pk)["total"]
    )
    assert search("stadium", "--topic", topics[0].topic.pk)["total"] == 0


def test_a_new_article_joins_the_nearest_topic(town, ingest, client):
    ingest([{"title": "Congestion charge vote", "text": "The council will vote on the congestion charge for drivers."}])
    assert client.get("/topics").context["topics"][0].size == 8


def test_an_imported_column_is_a_facet_and_can_be_compared(ingest, client):
    ingest(REGIONS)
    counts = {each["label"]: each["count"] for each in search("charge")["facets"]["column"]}
    compared = client.get("/compare?q=charge&by=region&value=north&value=south").context["compared"]
    assert {each.label: each.overview.total for each in compared} == counts
    assert compared[0].coverage.whole == search("", "--column", "region=north")["total"]


def test_searches_and_periods_are_compared_as_counts_and_shares(town, client):
    page = client.get("/compare?value=charge&value=stadium")
    assert [(each.coverage.part, each.coverage.whole) for each in page.context["compared"]] == [
        (search(q)["total"], search("")["total"]) for q in ("charge", "stadium")
    ]
    periods = client.get("/compare?q=charge&by=period&value=2025-03-10&value=2025-03-11+to+2025").context["compared"]
    assert sum(each.overview.total for each in periods) == search("charge")["total"]
    assert "A period is written like" in text_of(client.get("/compare?by=period&value=spring"))


def test_predictions_are_listed_by_the_date_that_they_speak_of(ingest, client):
    texts = [
        "This reckless plan will bankrupt the city by 2030.",
        "The ferry will be a miserable failure by next spring.",
    ]
    ingest([{"text": text, "published": "2020-06-10"} for text in texts])
    page = client.get("/predictions")
    assert [each.sentence.text for each in page.context["quotations"]] == texts[::-1]
    assert "“next spring” is about Apr 2021" in text_of(page)


@pytest.mark.parametrize("by", ["tone", "rating"])
def test_the_lexicon_is_fitted_to_the_collection(ingest, client, by):
    things = ("room", "lobby", "pool", "bathroom", "garden")
    ingest(
        [
            {"text": f"The {thing} was {word}.", "rating": stars}
            for thing in things
            for word, stars in (("spotless", 5), ("filthy", 1))
        ]
    )
    rows = list(csv.DictReader(io.StringIO(client.get(f"/lexicon.csv?by={by}").getvalue().decode("utf-8-sig"))))
    assert [(row["word"], float(row["weight"]) > 0) for row in rows] == [("spotless", True), ("filthy", False)]
    assert "spotless" in text_of(client.get(f"/lexicon?by={by}"))


def test_the_most_heated_come_first_with_their_signs(ingest, client):
    ingest(
        [{"text": "The ferry plan seems unwise."}, {"text": "The damn ferry plan is a total DISGRACE, and I hate it!"}]
    )
    page = client.get("/search?q=ferry&order=heated")
    assert "DISGRACE" in next(iter(page.context["quotations"])).sentence.text
    assert "capitals, exclamation, swearing" in text_of(page)


def test_more_like_this_finds_the_same_matter(town, client):
    sentence = Sentence.objects.get(text__startswith="Cleaner air alone")
    nearest = client.get(f"/like/{sentence.ref}").context["quotations"][:2]
    assert all("air" in each.sentence.text or "pollution" in each.sentence.text for each in nearest)


def test_every_format_exports_the_same_rows_and_formulas_stay_text(ingest, client):
    ingest([TOWN[2] | {"title": "=SUM(A1)"}])
    ids = [int(row["id"]) for row in exported("")]
    assert [json.loads(line)["id"] for line in client.get("/search.jsonl").getvalue().splitlines()] == ids
    _, *rows = load_workbook(io.BytesIO(client.get("/search.xlsx").getvalue())).active.rows
    assert [row[0].value for row in rows] == ids
    assert (rows[0][3].value, rows[0][3].data_type) == ("=SUM(A1)", "s")


def test_exported_articles_import_unchanged(ingest, tmp_path):
    ingest(
        [
            *REGIONS[:3],
            {"text": "😀 No id.", "rating": 4.5, "published": "2020-05-01T23:30:00-08:00", "tags": ["a"]},
            TOWN[0] | {"id": "copy"},
        ]
    )
    (tmp_path / "out.jsonl").write_text(run("search", "", "--articles", "--jsonl").out)
    run("ingest", tmp_path / "out.jsonl", "--collection", "again")
    first, again = (
        list(Article.objects.filter(collection__name=name).order_by("id").values(*GIVEN_FIELDS))
        for name in ("default", "again")
    )
    assert (again, len(again)) == (first, 5)
