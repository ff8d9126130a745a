import pytest

from tests.helpers import TOWN, exported, run, run_json, search, text_of
from webapp.corpus import pipeline
from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, Collection, Sentence, State
from webapp.labels.models import Check, Label

FACT = "About 48,000 cars"
PRAISE = "Cleaner air alone"


def kinds(query):
    return [row["kind"] for row in exported(query)]


def test_a_label_shows_in_search_at_once_and_can_be_undone(editor, label):
    total = search("")["total"]
    first = label(editor, FACT, "kind", "author")
    assert (kinds('"48,000 cars"'), search("")["total"]) == (["author"], total + 1)
    second = label(editor, FACT, "kind", "reported")
    editor.post("/labels/undo", second)
    assert kinds('"48,000 cars"') == ["author"]
    editor.post("/labels/undo", first)
    assert (kinds('"48,000 cars"'), Label.objects.count()) == ([], 0)


def test_a_side_label_moves_the_opinion_to_a_stance_of_that_side(editor, label):
    label(editor, PRAISE, "side", "against", concept="congestion charge")
    stances = run_json("stances", "congestion charge")["stances"]
    assert [each["side"] for each in stances if any(o["text"].startswith(PRAISE) for o in each["opinions"])] == [-1]
    assert any(
        row["text"].startswith(PRAISE)
        for row in exported("", "--concept", "congestion charge", "--sentiment", "negative")
    )


def test_labels_survive_reimport_corrections_and_reading_again(editor, label, ingest):
    for field, value in (
        ("kind", "reported"),
        ("speaker", "Ann Lee"),
        ("tone", "negative"),
        ("time", "past"),
        ("genre", "factual"),
    ):
        label(editor, PRAISE, field, value)
    ingest([row | {"text": f"Updated at noon.\n\n{row['text']}"} for row in TOWN])
    send_back(Article.objects.all(), State.WAITING)
    pipeline.finish(Article.objects.all())
    (row,) = exported('"cleaner air alone" genre:factual')
    assert [row[name] for name in ("kind", "speaker", "tone", "time")] == ["reported", "Ann Lee", "negative", "past"]


def test_when_two_people_disagree_both_labels_are_kept_and_listed(editor, label, signed_in):
    admin = signed_in("ada", "Admins")
    label(editor, FACT, "kind", "author")
    label(admin, FACT, "kind", "mixed")
    label(admin, PRAISE, "time", "past")
    listed = admin.get("/admin/labels/label/?conflicts=yes").context["cl"].result_list
    assert ({(each.author, each.value) for each in listed}, kinds('"48,000 cars"')) == (
        {("edna", "author"), ("ada", "mixed")},
        ["mixed"],
    )


def test_deleting_says_how_many_labels_hang_on_it(editor, label, signed_in):
    label(editor, FACT, "kind", "author")
    page = signed_in("ada", "Admins").get(f"/admin/corpus/collection/{Collection.objects.get().pk}/delete/")
    assert "Labels that people gave: 1" in text_of(page)


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_labels_export_and_import(editor, label, tmp_path, ending):
    label(editor, FACT, "kind", "author")
    label(editor, FACT, "standalone", "no")
    before = list(Label.objects.values_list("ref", "field", "value", "author", "made"))
    (file := tmp_path / f"labels.{ending}").write_text(run("labels", *["--csv"] * (ending == "csv")).out)
    Label.objects.all().delete()
    assert run("labels", "--import", file).out.startswith("2 labels stored, 0 rows left out")
    assert list(Label.objects.values_list("ref", "field", "value", "author", "made")) == before


def test_a_bad_label_is_named(editor, tmp_path):
    (file := tmp_path / "a.csv").write_text(
        "article,text,field,value\nsample-1,Not there.,kind,fact\nsample-1,The council votes on 2 April.,kind,odd\n"
    )
    printed = run("labels", "--import", file).err
    assert "line 2: No article has" in printed
    assert "line 3: A kind label is one of" in printed


def test_the_queue_offers_flagged_sentences_first_and_no_labelled_one(editor, label, signed_in, client):
    admin, flagged = signed_in("ada", "Admins"), Sentence.objects.get(text__startswith=FACT)
    client.post(f"/flag/{flagged.ref}")
    assert admin.get("/admin/labels/label/queue/").context["cards"][0].sentence == flagged
    label(editor, FACT, "kind", "fact")
    assert flagged not in [card.sentence for card in admin.get("/admin/labels/label/queue/").context["cards"]]


def test_two_people_check_a_sample_blind(editor, signed_in):
    page = editor.post("/labels/checks?q=stadium", {"field": "kind", "size": 25}).url
    check, other = Check.objects.get(), signed_in("omar", "Editors")
    for browser, mistakes in ((editor, 0), (other, 1)):
        shown = browser.get(page)
        assert b'aria-pressed="true"' not in shown.content
        assert not shown.context["report"]
        for place, (ref, kind) in enumerate(check.sample.items()):
            browser.post(
                "/labels/give",
                {"ref": ref, "field": "kind", "value": "fact" if place < mistakes else kind, "check": check.pk},
            )
    report, size = editor.get(page).context["report"], len(check.sample)
    assert (report["agreement"].part, report["agreement"].whole) == (size - 1, size)
    assert [share.part for _, share in report["accuracy"]] == [size, size - 1, size - 1]
