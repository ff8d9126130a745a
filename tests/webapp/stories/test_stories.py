import io

from PIL import Image

from tests.helpers import TOWN, run_json, text_of
from webapp.corpus.models import Article
from webapp.fetching.work import work_once

STORIES = [{row["id"] for row in TOWN if word in row["text"]} for word in ("congestion", "four-day", "stadium")]


def memberships():
    return {story["id"]: set(story["articles"]) for story in run_json("stories")}


def test_articles_on_one_event_form_one_story(town):
    assert sorted(memberships().values(), key=len) == sorted(STORIES, key=len)


def test_a_story_keeps_its_id_as_it_grows_and_lists_wire_copies(ingest):
    ingest(TOWN[:2])
    (key,) = memberships()
    ingest([*TOWN, TOWN[0] | {"id": "copy", "source": "Elsewhere"}])
    assert memberships()[key] == STORIES[0] | {"copy"}


def test_the_same_words_a_year_later_are_another_story(ingest):
    ingest([TOWN[0], TOWN[1] | {"published": "2024-03-10"}])
    assert len(memberships()) == 2


def test_the_front_page_has_a_factual_lead_and_pieces_of_different_stances(town, client):
    card = next(card for card in client.get("/?date=2025-03-13").context["cards"] if "charge" in card.title)
    assert (card.lead.genre, card.summary.kind, card.subject.label) == ("factual", "fact", "congestion charge")
    assert {piece.side for piece in card.pieces[:2]} == {1, -1}
    assert all(piece.claim.sentence.kind in ("author", "mixed") for piece in card.pieces)


def test_a_past_day_shows_nothing_from_after_it(town, client):
    (card,) = client.get("/?date=2025-03-10").context["cards"]
    assert {article.given_id for article in card.articles} == {"sample-1", "sample-2"}


def test_an_old_collection_opens_at_its_last_busy_day(ingest, client):
    ingest([*(row | {"published": "2025-03-10"} for row in TOWN[:6]), TOWN[15]])
    assert "Monday 10 March 2025" in text_of(client.get("/"))


def test_an_undated_collection_shows_its_biggest_stories(ingest, client):
    ingest([row | {"published": None} for row in TOWN[:4]])
    assert "The biggest stories" in text_of(client.get("/"))


def test_read_next_offers_the_other_side_first(town, client):
    page = client.get(Article.objects.get(given_id="sample-3").get_absolute_url())
    assert page.context["pieces"][0].side == -1


def test_a_picture_is_served_from_our_own_copy(ingest, client, site):
    Image.new("RGB", (2000, 1000), "teal").save(png := io.BytesIO(), "PNG")
    site.pages["/lead.png"] = png.getvalue()
    ingest([TOWN[0] | {"image": f"{site.url}/lead.png"}])
    client.get("/")
    assert work_once()
    page, address = client.get("/").content.decode(), f"/pictures/{Article.objects.get().picture_id}.jpg"
    assert (address in page, site.url in page) == (True, False)
    assert Image.open(io.BytesIO(client.get(address).content)).size == (1000, 500)
