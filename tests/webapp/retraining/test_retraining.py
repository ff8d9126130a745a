from importlib.util import find_spec

import pytest
from django.core.management import CommandError

from tests.helpers import exported, run, search, text_of
from webapp.corpus.models import Sentence
from webapp.jobs.queues import IMPORTS
from webapp.labels.labelling import give, new_label
from webapp.retraining.material import is_held_out
from webapp.retraining.models import Version

THINGS = ("ferry", "library", "pool", "market", "museum", "clinic", "depot", "harbour", "theatre", "school")
# A house style that the shipped model cannot know: here, a notice of opening hours counts as the author's opinion.
NOTICES = [
    {
        "id": f"{thing}-{hour}",
        "source": "Notice Board",
        "text": f"The {thing} opens at {hour} a.m. on Monday. The {thing} closes at {hour} p.m. on Friday.",
    }
    for thing in THINGS
    for hour in range(1, 11)
]


@pytest.fixture
def notices(ingest):
    ingest([*NOTICES, {"id": "unlabelled", "source": "Notice Board", "text": "The bakery opens at 7 a.m. on Monday."}])

    def label(trained_on, held_out):
        sentences = Sentence.objects.exclude(article__given_id="unlabelled").select_related("article")
        values = [(each, held_out if is_held_out(each.article) else trained_on) for each in sentences]
        give([new_label(each.article_id, each.text, "kind", value, "edna") for each, value in values if value])

    return label


def finish():
    while IMPORTS.step():
        pass


def test_retrain_compare_activate_and_roll_back_from_the_admin(notices, signed_in):
    notices("author", "author")
    admin = signed_in("ada", "Admins")
    page = admin.post(
        "/admin/retraining/version/add/", {"collection": Sentence.objects.first().article.collection_id, "way": "quick"}
    ).url
    assert "waiting for a worker" in text_of(admin.get(page))
    finish()
    assert "It is better than the model that it was compared with" in text_of(admin.get(page))
    assert search("bakery")["total"] == 0

    total = search("")["total"]
    admin.post(page, {"action": "activate"})
    assert search("")["total"] == total
    finish()
    assert [row["kind"] for row in exported("bakery")] == ["author"]
    admin.post(page, {"action": "roll back"})
    finish()
    assert (search("bakery")["total"], search("")["total"]) == (0, total)


@pytest.mark.parametrize(
    ("held_out", "reason"), [("fact", "It is worse than the live model"), (None, "too few labels to judge")]
)
def test_a_worse_or_unjudged_model_is_not_activated(notices, held_out, reason):
    notices("author", held_out)
    with pytest.raises(CommandError, match=reason):
        run("retrain", "default", "--activate")
    assert not Version.objects.get().is_live


def test_without_labels_there_is_nothing_to_learn(town):
    with pytest.raises(CommandError, match="nothing to learn from"):
        run("retrain", "default")


def test_the_full_way_runs_with_its_extra_and_names_it_without(notices):
    notices("author", "author")
    if find_spec("sentence_transformers"):
        assert "is ready" in run("retrain", "default", "--full", "--weak-labels").out
    else:
        with pytest.raises(CommandError, match="needs the `train` extra"):
            run("retrain", "default", "--full")
