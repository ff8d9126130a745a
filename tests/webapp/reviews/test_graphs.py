import re
from html import unescape

import pytest
from django.core.management import CommandError

from tests.helpers import REVIEWS, node_of, run, run_json, text_of
from webapp.corpus.models import Article
from webapp.corpus.removing import remove_articles
from webapp.reviews.models import Entity

TEXTS = {row["id"]: row["text"] for row in REVIEWS}


def test_the_command_and_the_api_give_one_graph_whose_evidence_is_word_for_word(inn, client):
    graph = run_json("graph", "the lantern inn, port ansel")
    assert client.get("/api/v1/graph", {"entity": "Lantern"}).json() == graph
    assert (graph["reviews"], graph["cut_off"], graph["small_sample"], graph["current"]) == (12, 1, True, True)
    for each in graph["nodes"] + graph["edges"]:
        assert all(TEXTS[e["article"]][e["start"] : e["end"]] == e["text"] for e in each["evidence"])
        assert each.get("reviews", each.get("support")) == len({e["article"] for e in each["evidence"]})
    noisy, quiet = node_of(graph, "noisy room"), node_of(graph, "quiet room")
    assert (noisy["sentiment"], quiet["sentiment"], quiet["contradicted_by"]) == ("negative", "positive", noisy["id"])
    assert (node_of(graph, "close to trams")["id"], node_of(graph, "great location")["id"]) in [
        (edge["source"], edge["target"]) for edge in graph["edges"]
    ]
    assert node_of(run_json("graph", "Gull Point"), "close to trams") is None


def test_the_page_sums_up_and_every_claim_leads_to_its_sentences(inn, client):
    page = client.get(inn.get_absolute_url())
    assert re.search(r"Complaints Noisy room , \d reviews", text_of(page))
    for words in ("small sample", "1 cut off", "Where reviewers disagree", "go with the lowest ratings", "Over time"):
        assert words in text_of(page)
    links = set(re.findall(r'href="([^"]*/evidence\?[^"]*)"', page.content.decode()))
    assert len(links) > 10
    assert all(b'<mark class="opinion">' in client.get(unescape(link)).content for link in links)
    sizes = [len(run_json("graph", "Lantern", "--detail", detail)["nodes"]) for detail in ("coarse", "usual", "fine")]
    assert sizes[0] < sizes[1] <= sizes[2]


def test_a_graph_follows_its_reviews_as_they_arrive_change_and_go(inn, ingest):
    row = {
        "id": "late",
        "entity": "THE LANTERN INN,  Port Ansel",
        "url": "https://example.org/late",
        "text": "The gym was excellent.",
    }
    ingest([row], "--collection", "later")
    assert node_of(run_json("graph", "Lantern"), "excellent gym")["reviews"] == 1
    ingest([row | {"text": "The gym was terrible."}], "--collection", "later")
    graph = run_json("graph", "Lantern")
    assert (node_of(graph, "excellent gym"), node_of(graph, "terrible gym")["reviews"], graph["reviews"]) == (
        None,
        1,
        13,
    )
    remove_articles(Article.objects.filter(given_id="late"))
    graph = run_json("graph", "Lantern")
    assert (node_of(graph, "terrible gym"), graph["reviews"]) == (None, 12)


@pytest.mark.parametrize(
    ("wish", "best"), [("quiet room, near the beach", "Gull"), ("tasty breakfast; close to the tram", "Lantern")]
)
def test_wishes_rank_entities_by_what_reviewers_say(inn, client, wish, best):
    first = client.get("/api/v1/entities", {"wish": wish}).json()["entities"][0]
    assert best in first["entity"]
    assert all(each["reviews"] > 1 and each["evidence"] for each in first["wishes"])
    assert best in client.get("/reviews", {"wish": wish}).context["rows"][0].entity.name


def test_entities_are_compared_by_their_shares(inn, client):
    keys = Entity.objects.filter(name__contains="Port Ansel").order_by("pk").values_list("pk", flat=True)
    assert re.search(
        r"Noise \d+% praise \d+ \d+% complain \d+ \d+% praise",
        text_of(client.get("/reviews/compare", {"entity": keys})),
    )
    assert client.get("/reviews/compare", {"entity": inn.pk}).status_code == 400


def test_an_unknown_or_ambiguous_name_gets_suggestions(inn):
    with pytest.raises(CommandError, match=r"Did you mean: The Lantern Inn.*Gull Point"):
        run("graph", "Port Ansel")


def test_names_and_phrases_stay_text_and_other_languages_are_counted_apart(ingest, client):
    name = "<script>alert(1)</script>"
    german = "Das Zimmer war sehr schmutzig und das Personal war leider überhaupt nicht freundlich zu uns."
    ingest([{"entity": name, "text": f"The room was very dirty, just like {name}."}, {"entity": name, "text": german}])
    entity = Entity.objects.get()
    assert (entity.size, entity.unread) == (1, 1)
    for page in ("/reviews", entity.get_absolute_url(), entity.nodes.first().get_absolute_url()):
        assert b"<script>alert" not in client.get(page).content
