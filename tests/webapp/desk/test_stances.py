import pytest

from tests.helpers import filled_in, run_json, search
from webapp.corpus.models import Sentence

MORE = [
    "The congestion charge is a terrible, unfair tax on the poor.",
    "The congestion charge is cruel to workers on low wages.",
    "The congestion charge is a wonderful way to clean our air.",
]


def shown(client):
    return filled_in(client, "/search?q=congestion+charge").context["shown"]


@pytest.fixture
def page(editor, client):
    grouping = shown(client).grouping
    return f"/desk/stances/{grouping.debate_id}?grouping={grouping.pk}"


def on_side(grouping, side):
    return [each for each in grouping.stances if each.side == side]


def test_a_name_stays_with_its_opinions_when_more_arrive(editor, page, client, ingest):
    named = on_side(shown(client), -1)[0]
    editor.do(page, "name", stance=named.key, name="Unfair to drivers")
    editor.publish()
    ingest([{"text": text} for text in MORE])
    (after,) = [each for each in shown(client).stances if each.title == "Unfair to drivers"]
    assert set(named.ids) <= set(after.ids)
    assert "Unfair to drivers" in [each["label"] for each in run_json("stances", "congestion charge")["stances"]]


def test_a_merge_keeps_the_name_and_all_the_opinions(editor, page, client):
    one, other = shown(client).stances[:2]
    editor.do(page, "name", stance=one.key, name="Named first")
    renamed = next(each for each in editor.browser.get(page).context["shown"].stances if each.title == "Named first")
    editor.do(page, "merge", stance=renamed.key, target=other.key)
    editor.publish()
    (merged,) = [each for each in shown(client).stances if each.title == "Named first"]
    assert sorted(merged.ids) == sorted(one.ids + other.ids)


def test_a_hidden_stance_is_still_counted(editor, page, client):
    hidden = shown(client).stances[0]
    editor.do(page, "hide", stance=hidden.key)
    editor.publish()
    after = shown(client)
    assert set(hidden.ids) <= set(after.other.ids)
    assert after.read == search("congestion charge")["total"]


def test_a_moved_opinion_stays_moved(editor, page, client, ingest):
    before = shown(client)
    moved, target = Sentence.objects.get(pk=on_side(before, 1)[0].ids[-1]), on_side(before, -1)[0]
    editor.do(page, "move", opinion=moved.pk, target=target.key)
    editor.publish()
    ingest([{"text": text} for text in MORE])
    assert [each.side for each in shown(client).stances if moved.pk in each.ids] == [-1]
