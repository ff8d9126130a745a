import pytest

from tests.helpers import exported, search, text_of
from webapp.corpus.models import Concept

HEALTH = [
    {"text": "The Affordable Care Act, also known as Obamacare, was signed in 2010."},
    {"text": "Obamacare is a disaster for small firms."},
    {"text": "The Affordable Care Act is a wonderful achievement."},
]


@pytest.fixture
def admin(signed_in):
    return signed_in("ada", "Admins")


def act_on(admin, action, *keys):
    admin.post("/admin/corpus/concept/", {"action": action, "_selected_action": keys})


def test_a_search_for_one_name_finds_the_other_and_says_so(ingest, client):
    ingest(HEALTH)
    assert {row["text"] for row in exported("Obamacare")} == {row["text"] for row in HEALTH[1:]}
    assert [each["count"] for each in search("")["facets"]["concept"]][:1] == [2]
    assert "This also finds the other names" in text_of(client.get("/search?q=Obamacare"))
    assert "1 opinion on" in text_of(client.get("/search?q=Obamacare&exact=1"))


def test_each_cell_of_the_grid_narrows_to_its_count(town, client):
    grid = client.get("/concepts?q=charge").context["grid"]
    assert grid[0].concept.label == "congestion charge"
    for _, count, _, url in grid[0].cells + grid[1].cells:
        assert client.get(url + "&tab=articles").context["overview"].total == count


def test_a_concepts_page_quotes_both_sides(town, client):
    sides = client.get("/concept?name=Stadium+Subsidy").context["sides"]
    assert [
        (side, all("subsidy" in each.sentence.text for each in quoted), len(quoted)) for side, quoted, _ in sides
    ] == [(1, True, 3), (-1, True, 3)]


def test_admins_merge_rename_block_and_add(town, admin, client):
    def facet():
        return {each["label"]: each["count"] for each in search("")["facets"]["concept"]}

    before = facet()
    act_on(admin, "merge", "congestion charge", "stadium subsidy")
    admin.post("/admin/corpus/concept/congestion charge/change/", {"name": "Council plans"})
    assert facet()["Council plans"] == before["congestion charge"] + before["stadium subsidy"]
    act_on(admin, "block", "congestion charge")
    assert "Council plans" not in facet()
    Concept.objects.filter(key="childcare").delete()
    admin.post("/admin/corpus/concept/add/", {"label": "Childcare"})
    assert search("", "--concept", "childcare")["total"] == search("childcare")["total"] > 0


def test_the_box_completes_concepts_and_suggests_spellings(town, client):
    assert 'value="congestion charge"' in client.get("/complete?q=Cong").content.decode()
    assert client.get("/search?q=congestoin+charge").context["respelled"] == "congestion charge"
