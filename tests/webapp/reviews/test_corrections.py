import pytest

from tests.helpers import REVIEWS, node_of, run_json
from webapp.corpus.models import Article
from webapp.reviews.models import Correction


@pytest.fixture
def correct(inn, signed_in):
    admin = signed_in("ada", "Admins")

    def post(kind, **fields):
        assert admin.post(f"/reviews/{inn.pk}/correct", {"kind": kind, **fields}).status_code == 302
        return run_json("graph", "Lantern")

    post.admin = admin
    return post


def edges(graph):
    return {(edge["target"], edge["source"]) for edge in graph["edges"]}


def test_a_merge_and_a_split_outlast_new_reviews_and_can_be_undone(correct, ingest):
    graph = correct("merge", node="negative:slow wifi", other="negative:expensive parking")
    assert node_of(graph, "slow wifi") == node_of(graph, "expensive parking")
    correct("split", node="positive:spotless room")
    ingest([REVIEWS[0] | {"id": "new", "text": "Slow wifi."}])
    graph = run_json("graph", "Lantern")
    assert (node_of(graph, "expensive parking")["reviews"], node_of(graph, "spotless room")["reviews"]) == (5, 1)
    correct.admin.post(f"/admin/reviews/correction/{Correction.objects.first().pk}/delete/", {"post": "yes"})
    assert node_of(run_json("graph", "Lantern"), "expensive parking")["reviews"] == 2


def test_an_edge_can_be_reversed_and_struck_out(correct):
    ends = ("positive:great location", "positive:close to trams")
    graph = correct("reversed", node=ends[0], other=ends[1])
    location, trams = node_of(graph, "great location")["id"], node_of(graph, "close to trams")["id"]
    assert edges(graph) & {(location, trams), (trams, location)} == {(trams, location)}
    assert not edges(correct("wrong", node=ends[1], other=ends[0])) & {(location, trams), (trams, location)}


def test_a_phrase_can_be_reworded_and_struck_out(correct):
    review = Article.objects.get(given_id="sample-review-6").review
    place = [each.saying.wording for each in review.phrases].index("slow wifi")
    phrase = {"review": review.pk, "place": place, "wording": "slow wifi"}
    graph = correct("reword", **phrase, opinion="Fast", aspect="wifi", sentiment="positive")
    assert (node_of(graph, "fast wifi")["sentiment"], node_of(graph, "slow wifi")["reviews"]) == ("positive", 1)
    assert node_of(correct("strike", **phrase), "fast wifi") is None


def test_only_admins_correct_and_opposites_are_never_merged(correct, inn, signed_in):
    merge = {"kind": "merge", "node": "positive:quiet room", "other": "negative:noisy room"}
    assert signed_in("edna", "Editors").post(f"/reviews/{inn.pk}/correct", merge).status_code == 403
    assert correct.admin.post(f"/reviews/{inn.pk}/correct", merge).status_code == 400
    assert not Correction.objects.exists()
