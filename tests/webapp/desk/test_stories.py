from datetime import timedelta

from django.utils import timezone

from tests.helpers import TOWN, run_json, search, text_of
from webapp.corpus import pipeline
from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, State


def article(number):
    return Article.objects.get(given_id=f"sample-{number}")


def front(browser):
    return [card.story.pk for card in browser.get("/").context["cards"]]


def page_of(number):
    return f"/desk/stories/{article(number).story_id}"


def test_work_is_a_draft_with_a_preview_until_it_is_published(editor, client):
    editor.do(page_of(1), "title", title="The toll row")
    assert "The toll row" not in text_of(client.get("/"))
    editor.do("/desk", "preview")
    assert "The toll row" in text_of(editor.browser.get("/"))
    editor.publish()
    assert "The toll row" in text_of(client.get("/"))
    assert search("congestion")["facets"]["story"][0]["label"] == "The toll row"


def test_pins_lead_in_their_order_until_they_expire(editor, client, monkeypatch):
    first, second, last = front(client)
    editor.do("/desk", "pin", story=second)
    editor.do("/desk", "pin", story=last, hours=6)
    editor.do("/desk", "order", story=[last, second])
    editor.publish()
    assert front(client) == [last, second, first]
    later = timezone.now() + timedelta(hours=7)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert front(client) == [second, first, last]


def test_hiding_has_an_author_and_an_undo(editor, client):
    editor.do(page_of(1), "hide")
    editor.publish()
    assert article(1).story_id not in front(client)
    assert editor.browser.get("/desk").context["history"][0].author_name == "edna"
    editor.undo_last()
    editor.publish()
    assert article(1).story_id in front(client)


def test_a_merge_moves_the_opinions_keeps_the_old_url_and_can_be_undone(editor, client):
    before, source, target = run_json("stories"), article(16).story_id, article(1).story_id
    editor.do(page_of(16), "merge", story=target)
    editor.publish()
    assert [each["value"] for each in search("stadium")["facets"]["story"]] == [target]
    assert client.get(f"/stories/{source}").url == f"/stories/{target}"
    editor.undo_last()
    editor.publish()
    assert run_json("stories") == before


def test_articles_split_off_and_move_back(editor):
    home = article(1).story_id
    editor.do(page_of(1), "split", article=[article(1).pk, article(2).pk])
    editor.publish()
    assert ["sample-1", "sample-2"] in [story["articles"] for story in run_json("stories")]
    editor.do(page_of(1), "move", article=article(1).pk, story=home)
    editor.publish()
    assert (article(1).story_id, article(2).story_id != home) == (home, True)


def test_two_editors_on_one_story_get_a_conflict(editor, signed_in):
    other = signed_in("omar", "Editors")
    seen = other.get(page_of(1)).context["version"]
    editor.do(page_of(1), "title", title="Edna’s title")
    answer = other.post(page_of(1), {"action": "title", "title": "Omar’s title", "version": seen})
    assert answer.status_code == 409
    assert "edna changed this while you were working" in text_of(answer)
    assert answer.context["card"].title == "Edna’s title"


def test_curation_survives_reimport_corrections_and_reading_again(editor, client, ingest):
    claim = article(3).sentences.get(text__contains="deserves credit")
    editor.do(page_of(1), "lead", article=article(2).pk)
    editor.do(page_of(1), "snippet", sentence=claim.ref)
    editor.do(page_of(4), "move", article=article(4).pk, story=article(16).story_id)
    editor.publish()
    ingest([row | {"text": f"Updated at noon.\n\n{row['text']}"} for row in TOWN])
    send_back(Article.objects.all(), State.WAITING)
    pipeline.finish(Article.objects.all())
    card = client.get(f"/stories/{article(1).story_id}").context["card"]
    assert card.lead == article(2)
    assert claim.text in [piece.claim.sentence.text for piece in card.pieces]
    assert article(4).story_id == article(16).story_id
