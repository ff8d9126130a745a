import bz2
import gzip
import json
import lzma

import pytest
from django.core.management import CommandError

from tests.helpers import TOWN, run, run_json, search
from webapp.corpus.models import Article, Collection, State

COLUMN = TOWN[2]
CSV = 'id,title,text,published,rating,region\n7,Trams,"The tram is awful, truly.\nStop it.",2020-03-25,4.5,north\n'


@pytest.fixture
def ingest_bytes(install, tmp_path):
    def ingest(name, content, *options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return run("ingest", tmp_path / name, *options)

    return ingest


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CSV),
        ("a.csv.gz", gzip.compress(CSV.encode())),
        ("a.csv.xz", lzma.compress(CSV.encode())),
        ("a.CSV.BZ2", bz2.compress(CSV.encode())),
        ("utf16.csv", CSV.encode("utf-16")),
        (
            "excel.csv",
            '\ufeffMy export\r\n\r\nID;Title; TEXT ;Published;Rating;region\r\n;;;;;\r\n7;Trams;"The tram is awful, truly.\nStop it.";25.03.2020;4,5;north\r\n',
        ),
        (
            "a.tsv",
            'id\theadline\tcontent\tdate\tstars\tregion\n7\tTrams\t"The tram is awful, truly.\nStop it."\tMarch 25, 2020\t4.5/5\tnorth\n',
        ),
        (
            "a.jsonl",
            '\n{"id": 7, "title": "Trams", "text": "The tram is awful, truly.\\nStop it.", "published": "3/25/20", "rating": 4.5, "region": "north"}',
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_file_gives_the_same_article_however_it_was_saved(ingest_bytes, name, content):
    ingest_bytes(name, content)
    assert list(Article.objects.values_list("given_id", "title", "text", "published", "rating", "extra")) == [
        ("7", "Trams", "The tram is awful, truly.\nStop it.", "2020-03-25", 4.5, {"region": "north"})
    ]


def test_bad_rows_are_named_and_the_rest_are_kept(ingest_bytes):
    printed = ingest_bytes("a.jsonl", '{"text": "One."}\n{"text": \n{"title": "x"}\n[1]\n{"text": "Two \\u0000."}\n')
    for line, cause in ((2, "it is not valid JSON"), (3, "it has no text"), (4, "it is not a JSON object")):
        assert f"line {line}: left out, because {cause}" in printed.err
    assert printed.out.startswith("2 new, 0 corrected, 0 unchanged, 3 left out")


def test_an_unclosed_quotation_mark_costs_only_its_row(ingest_bytes):
    printed = ingest_bytes("a.csv", 'id,text\n1,"Never closed\n2,Fine\n3,"Also, fine"\n4,One,too many\n')
    assert list(Article.objects.order_by("id").values_list("text", flat=True)) == ["Fine", "Also, fine"]
    assert "line 2: left out" in printed.err
    assert "line 5: left out" in printed.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("name,age\nAnn,3\n", "no column called “text”"),
        ("text,date\nHi.,03/04/2020\n", "--dates day-first"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause_and_stores_nothing(ingest_bytes, content, cause):
    with pytest.raises(CommandError, match=cause):
        ingest_bytes("a.csv", content)
    assert not Collection.objects.exists()


def test_dates_are_settled_by_their_column_or_by_the_option(ingest_bytes):
    ingest_bytes("a.csv", "text,date\nOne.,03/04/2020\nTwo.,25/04/2020\n")
    ingest_bytes("b.csv", "text,date\nThree.,03/04/2020\n", "--dates", "month-first")
    assert [each.published for each in Article.objects.order_by("id")] == ["2020-04-03", "2020-04-25", "2020-03-04"]


def test_importing_twice_changes_nothing(ingest):
    ingest(TOWN)
    before = search(""), run_json("stories")
    assert ingest(TOWN).out.startswith("0 new, 0 corrected, 16 unchanged")
    assert (search(""), run_json("stories")) == before


def test_a_corrected_article_replaces_the_old_text(ingest):
    ingest([COLUMN])
    assert ingest([COLUMN | {"text": COLUMN["text"].replace("disgrace", "scandal")}]).out.startswith(
        "0 new, 1 corrected"
    )
    assert (search("disgrace")["total"], search("scandal")["total"], Article.objects.count()) == (0, 1, 1)


@pytest.mark.parametrize("fields", [("text",), ("text", "title"), ("text", "source", "published")])
def test_two_files_that_number_their_rows_alike_lose_nothing(ingest, fields):
    for rows in (TOWN[:3], TOWN[3:6]):
        ingest([{"id": number, **{field: row[field] for field in fields}} for number, row in enumerate(rows, 1)])
    assert Article.objects.count() == 6


def test_collections_are_searched_together_or_alone(ingest):
    ingest([COLUMN], "--collection", "one")
    ingest([TOWN[3]], "--collection", "two")
    alone = [search("charge", "--collection", name)["total"] for name in ("one", "two")]
    assert all(alone)
    assert search("charge")["total"] == sum(alone)
    with pytest.raises(CommandError, match="The collections are: one, two"):
        search("charge", "--collection", "three")


def test_a_document_that_fails_is_named_and_the_rest_go_on(ingest):
    printed = ingest([{"id": "huge", "text": "It is so.\n" * 50_001}, COLUMN])
    assert "Article huge is not searchable: it has 50,001 sentences" in printed.err
    assert dict(Article.objects.values_list("given_id", "state")) == {"huge": State.FAILED, COLUMN["id"]: State.READY}


def test_analyze_prints_findings_and_stores_nothing(install, tmp_path):
    text = "😀 The bridge opened in May.\n\nIt has four lanes. The toll is a hideous waste of money."
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": 5, "text": text}))
    found = json.loads(run("analyze", tmp_path / "a.jsonl").out)
    assert found["id"] == 5
    assert [(text[s["start"] : s["end"]], s["kind"], s["time"], s["tone"]) for s in found["sentences"]] == [
        ("😀 The bridge opened in May.", "fact", "past", "neutral"),
        ("It has four lanes.", "fact", "present", "neutral"),
        ("The toll is a hideous waste of money.", "author", "present", "negative"),
    ]
    assert not Article.objects.exists()
