from tests.helpers import filled_in, text_of
from webapp.corpus.models import Sentence


def test_shares_count_voices_and_say_when_they_are_few(town, client):
    part = filled_in(client, "/debate?q=congestion+charge&date=2025-03-12")
    for stance, share, (before, after) in part.context["shares"]:
        assert share.part == stance.stance.voices <= before.part + after.part
    assert "Before 12 Mar 2025" in text_of(part)
    assert "few voices" in text_of(part)


def test_every_point_has_a_counterpoint(town, client):
    state = filled_in(client, "/debate?q=congestion+charge").context["state"]
    pairs = state.counterpoints()
    assert {(one.side, other.side) for one, other in pairs} == {(1, -1)}
    assert {each.key for pair in pairs for each in pair} == {each.key for each in state.stances if each.side}


def test_what_an_outlet_quotes_is_not_what_it_thinks(town, client):
    holders = filled_in(client, "/debate?q=congestion+charge").context["state"].holders()
    gull = next(row for row in holders["outlet"] if row.name == "Weekly Gull")
    assert (sum(gull.counts), sum(gull.quoted) >= 4) == (0, True)
    assert client.get("/outlet?name=Weekly+Gull").context["total"] == 0


def test_the_advocate_finds_both_sides_of_a_claim(town, client):
    sides = filled_in(client, "/advocate?subject=The+city+should+pay+for+the+new+stadium").context["sides"]
    against, in_favour = (" ".join(each.sentence.text for each in sides[side]) for side in (-1, 1))
    assert "waste of taxpayers" in against or "corporate welfare" in against
    assert "regenerate" in in_favour or "boost" in in_favour


def test_a_voices_page_says_what_they_say_about_what(town, client):
    page = client.get("/author?name=Gideon+Thistlewood")
    held = {position.concept.label: position for position, _ in page.context["positions"]}
    assert held["congestion charge"].blame > held["congestion charge"].praise
    assert [each.name for each in page.context["nearest"]][:1] == ["Evander Mulcahy"]
    assert "bad investment" in text_of(client.get("/speaker?name=Barnaby+Lindqvist"))


def test_a_briefing_keeps_its_order_and_says_what_is_gone(town, client):
    one, two = Sentence.objects.filter(kind="author")[:2]
    page = client.get(f"/briefing?quotes={two.ref}+1-gone+{one.ref}")
    assert [each.sentence for each in page.context["quotations"]] == [two, one]
    assert "1 quotation is gone" in text_of(page)
