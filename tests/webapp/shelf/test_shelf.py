import feedparser

from tests.helpers import search, text_of
from webapp.corpus.models import Article
from webapp.corpus.removing import remove_articles
from webapp.shelf.models import SavedSearch

LATE = "The congestion charge is a shameful & <b>greedy</b> grab."


def test_three_mentions_do_not_top_the_table(town, ingest, signed_in):
    ingest([{"text": f"Zelda Quill is {word}."} for word in ("a superb leader", "a wonderful mayor", "brilliant")])
    reader = signed_in("rita", "Readers")
    for name in ("Zelda Quill", "congestion charge"):
        reader.post("/shelf", {"action": "track", "name": name})
    standings = reader.get("/shelf").context["standings"]
    assert [(each.row.concept.label, each.ranked) for each in standings] == [
        ("congestion charge", True),
        ("Zelda Quill", False),
    ]
    assert standings[1].row.favourable.percent == 100


def test_a_saved_search_has_a_feed_of_new_opinions(town, ingest, signed_in, client):
    reader = signed_in("rita", "Readers")
    reader.post("/shelf?q=congestion", {"action": "save"})
    ingest([{"text": LATE}])
    address = f"/feeds/{SavedSearch.objects.get().token}.atom"
    feed = feedparser.parse(client.get(address, REMOTE_ADDR="203.0.113.9").content)
    assert (feed.bozo, feed.entries[0].title, len(feed.entries)) == (False, LATE, search("congestion")["total"])
    assert "<b>" not in feed.entries[0].summary
    reader.post("/shelf", {"action": "unsave", "key": SavedSearch.objects.get().pk})
    assert client.get(address).status_code == 404


def test_a_frozen_result_holds_after_imports_and_deletions(town, ingest, client):
    address, total = client.post("/freeze?q=congestion+charge").url, search("congestion charge")["total"]
    before = text_of(client.get(address)), client.get(f"{address}.csv").getvalue()
    remove_articles(Article.objects.all())
    ingest([{"text": LATE}])
    assert (text_of(client.get(address)), client.get(f"{address}.csv").getvalue()) == before
    assert all(words in before[0] for words in (f"{total} opinions on", "Frozen on", "sides-large-"))
