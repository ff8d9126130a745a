import csv
import io
import re

import pytest

from search.engine import EngineDown
from tests.helpers import TOWN, exported, filled_in, search, text_of
from webapp.corpus import pipeline
from webapp.corpus.engines import engine
from webapp.corpus.indexing import send_back
from webapp.corpus.models import IDS_PER_ARTICLE, Article, Collection, Sentence, State
from webapp.importing.sample import load_sample_into_new_install

VERDICT = "The ferry plan is a disgrace and the council should be ashamed of it."


def test_every_opinion_is_a_slice_of_its_article(town):
    texts = {row["id"]: row["text"] for row in TOWN}
    rows = exported("")
    assert rows
    assert all(texts[row["article"]][int(row["start"]) : int(row["end"])] == row["text"] for row in rows)


def test_each_facet_choice_finds_as_many_as_it_says(town):
    found = search("charge OR subsidy")
    for name, choices in found["facets"].items():
        assert choices
        for choice in choices[:3]:
            assert search("charge OR subsidy", f"--{name}", choice["value"])["total"] == choice["count"]
    for name in ("sentiment", "time", "kind", "source", "story"):
        assert sum(choice["count"] for choice in found["facets"][name]) == found["total"]


def test_with_a_concept_chosen_sentiment_is_the_side_toward_it(town, client):
    assert "Tone of the sentence" in text_of(client.get("/search?q=charge"))
    assert "Side toward Odalys Brandvold" in text_of(client.get("/search?concept=odalys+brandvold"))
    praise = exported("", "--concept", "Odalys Brandvold", "--sentiment", "positive")
    assert "Mayor Odalys Brandvold deserves credit for her courage." in [row["text"] for row in praise]
    assert not any("out of touch" in row["text"] for row in praise)


def test_a_title_match_brings_the_snippets_but_never_an_excluded_word(town):
    rows = exported("cure")
    assert 1 <= len(rows) <= 3
    assert all("cure" in row["title"] for row in rows)
    assert not any("charge" in row["text"] for row in exported("cure -charge"))


def test_list_chart_and_export_agree_around_midnight_and_on_odd_dates(ingest, client):
    days = ["2020-05-01T23:30:00-08:00", "2020-05-02T00:30:00+09:00", "2099-01-01", "0001-11-30", None]
    ingest([{"id": n, "text": VERDICT, "published": day} for n, day in enumerate(days)])
    page = client.get("/search?q=ferry")
    chart = page.context["timeline"]
    assert chart["starts"] == ["2020-05-01", "2020-05-02"]
    assert sum(sum(series["counts"]) for series in chart["series"]) + page.context["overview"].undated == 5
    assert search("ferry")["total"] == len(exported("ferry")) == 5
    assert [row["article"] for row in exported("ferry", "--until", "2020-05-01")] == ["0"]
    assert "3 opinions" in text_of(client.get("/search?q=ferry&undated=1"))


def test_an_export_of_10050_has_10050_distinct_rows(ingest, client):
    ingest([{"text": VERDICT, "title": "=HYPERLINK(1)"}])
    fields = Sentence.objects.values().get()
    first = fields["article_id"] * IDS_PER_ARTICLE + 1
    Sentence.objects.bulk_create(Sentence(**fields | {"id": first + n}) for n in range(1, 10_050))
    send_back(Article.objects.all(), State.PLACED)
    pipeline.finish(Article.objects.all())
    rows = list(csv.DictReader(io.StringIO(client.get("/search.csv?q=ferry").getvalue().decode("utf-8-sig"))))
    assert len(rows) == len({row["id"] for row in rows}) == 10_050
    assert rows[0]["title"] == "'=HYPERLINK(1)"


def test_a_wire_story_counts_once_and_lists_all_five(ingest):
    outlets = ["Alpha Times", "Beta Post", "Gamma News", "Delta Star", "Epsilon Sun"]
    ingest([TOWN[0]], "--collection", "alone")
    copies = [
        TOWN[0]
        | {
            "id": name,
            "source": name,
            "title": f"{name}: {TOWN[0]['title']}",
            "text": f"{TOWN[0]['text']}\n\nCopyright {name}.",
        }
        for name in outlets
    ]
    ingest(copies, "--collection", "wire")
    found = search("charge", "--collection", "wire")
    assert found["total"] == search("charge", "--collection", "alone")["total"]
    assert [found["opinions"][0]["source"], *found["opinions"][0]["also_in"]] == outlets


def test_one_outlet_under_several_names_counts_once(ingest):
    names = ["Fox Online News", "Fox News", "Fox News (Online)", "Guest Writer"]
    ingest([{"text": VERDICT, "source": name, "url": f"https://www.foxnews.com/{n}"} for n, name in enumerate(names)])
    assert [(each["value"], each["count"]) for each in search("ferry")["facets"]["source"]] == [("Fox News", 4)]


def test_markup_stays_text_and_a_script_url_is_no_link(ingest, client):
    script = "<script>alert(1)</script>"
    ingest(
        [
            {
                "text": f"{VERDICT} The {script} ferry is awful.",
                "title": script,
                "authors": script,
                "source": script,
                "url": "javascript:alert(1)",
                "published": "2020-01-01",
            }
        ]
    )
    key = Article.objects.get().pk
    pages = [
        client.get(url)
        for url in (
            "/",
            f"/search?q=ferry+OR+{script}",
            "/search?q=ferry&tab=articles",
            f"/articles/{key}",
            f"/stories/{key}",
            f"/outlet?name={script}",
        )
    ]
    for page in [*pages, filled_in(client, f"/debate?q=ferry&subject={script}")]:
        assert page.status_code == 200
        assert "<script>alert" not in page.content.decode()
        assert "javascript:" not in page.content.decode()


@pytest.mark.parametrize("typed", ["", "%22"])
def test_an_empty_box_gives_help(install, client, typed):
    assert "Ways to search" in text_of(client.get(f"/search?q={typed}"))


@pytest.mark.parametrize("query", ["story=x", "since=yesterday", "page=0", "collection=none", "q=" + "a" * 1001])
def test_a_bad_address_is_explained(install, client, query):
    page = client.get(f"/search?{query}")
    assert (page.status_code, "That did not work" in text_of(page)) == (400, True)


def test_another_language_is_found_and_marked(ingest, client):
    ingest([{"title": "Haushalt", "text": "Der Haushalt ist eine Schande, und die Regierung sollte sich schämen."}])
    assert "1 article mentions it" in text_of(client.get("/search?q=Regierung"))
    assert "does not read" in text_of(client.get(Article.objects.get().get_absolute_url()))


def test_the_reader_chooses_facts_or_opinion_first(town, client):
    def genres(order):
        page = client.get(f"/search?q=congestion&tab=articles&order={order}")
        assert "Why it ranks here" in text_of(page)
        return [each.ranked.article.genre for each in page.context["articles"]]

    assert (genres("facts")[0], genres("opinion")[0]) == ("factual", "opinion")


def test_the_first_results_do_not_repeat_one_side(town):
    assert {"positive", "negative"} <= {each["tone"] for each in search("congestion charge")["opinions"][:3]}


def test_the_sample_steps_aside_and_stays_removed(ingest, admin_user, client):
    load_sample_into_new_install()
    pipeline.finish(Article.objects.all())
    total = search("congestion")["total"]
    assert "fictional" in text_of(client.get("/"))
    ingest([{"text": VERDICT}])
    assert (search("congestion")["total"], search("congestion", "--collection", "sample")["total"]) == (0, total)

    client.force_login(admin_user, backend="django.contrib.auth.backends.ModelBackend")
    address = f"/admin/corpus/collection/{Collection.objects.get(name='sample').pk}/delete/"
    assert re.search(r"Articles: 44", text_of(client.get(address)))
    client.post(address, {"post": "yes"})
    load_sample_into_new_install()
    assert [each.name for each in Collection.objects.all()] == ["default"]
    assert search("")["total"] == 1


def test_pages_say_when_the_engine_is_down(town, client, monkeypatch):
    def down(*_, **__):
        raise EngineDown("It does not answer.")

    monkeypatch.setattr(engine(), "search", down)
    page = client.get("/search?q=charge")
    assert (page.status_code, "Search is down" in text_of(page)) == (503, True)
