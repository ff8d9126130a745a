import io
import json
import threading
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone
from PIL import Image

from benchmarks.machine import wait_until
from tests.helpers import TOWN, rss, search, text_of, web_page
from webapp.corpus.models import Article
from webapp.corpus.retention import drop_old_articles
from webapp.fetching import work
from webapp.fetching.polite import NotNow, fetch
from webapp.sources.following import read_opml
from webapp.sources.models import Feed, SearchTemplate

COLUMN = TOWN[2]
VERDICT = "The ferry plan is a disgrace."


@pytest.fixture
def follow(editor, site):
    def add(feed):
        site.pages["/feed"] = feed
        assert editor.post("/sources", {"action": "add", "address": f"{site.url}/feed"}).status_code == 302

    return add


@pytest.mark.parametrize(
    "feed",
    [
        rss({"title": "Ferries", "description": f"<p>{VERDICT}</p>", "pubDate": "Mon, 10 Mar 2025 23:30:00 -0500"}),
        f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>a</id><title>Ferries</title><updated>2025-03-10T09:00:00Z</updated><content>{VERDICT}</content></entry></feed>',
        json.dumps(
            {
                "items": [
                    {
                        "id": 1,
                        "title": "Ferries",
                        "content_html": f"<p>{VERDICT}</p>",
                        "date_published": "2025-03-10T09:00:00Z",
                    }
                ]
            }
        ),
    ],
    ids=["rss", "atom", "json"],
)
def test_each_kind_of_feed_becomes_searchable(follow, poll, feed):
    follow(feed)
    poll()
    assert [(each["title"], each["text"], each["published"][:10]) for each in search("ferry")["opinions"]] == [
        ("Ferries", VERDICT, "2025-03-10")
    ]


def test_a_sites_feed_is_found_and_a_summary_is_replaced_by_the_article(editor, site, poll):
    head = '<meta name="author" content="Lucasta Fennimore"><meta property="article:published_time" content="2025-03-11"><meta property="og:image" content="/lead.png">'
    site.pages |= {
        "/": '<link rel="alternate" type="application/rss+xml" href="news.xml">',
        "/news.xml": rss({"title": COLUMN["title"], "link": "/column", "description": "A summary."}),
        "/column": web_page(COLUMN, head),
    }
    editor.post("/sources", {"action": "add", "address": site.url})
    poll()
    assert list(Article.objects.values_list("text", "writer", "published", "source", "picture_url")) == [
        (COLUMN["text"], "Lucasta Fennimore", "2025-03-11", "Harbour Voice", f"{site.url}/lead.png")
    ]
    assert "Healthy" in text_of(editor.get("/sources"))
    assert "1 article, 1 this week" in text_of(editor.get("/sources"))


def test_an_item_whose_headline_and_guid_change_stays_one_article(follow, site, poll):
    site.pages["/column"] = web_page(COLUMN)
    follow(
        rss(
            {"title": "First", "guid": "1", "link": "/column"},
            {"title": "No link", "guid": "a", "description": VERDICT},
        )
    )
    poll()
    site.pages["/feed"] = rss(
        {"title": "Second", "guid": "2", "link": "/column"},
        {"title": "Still none", "guid": "b", "description": VERDICT},
    )
    poll()
    assert sorted(Article.objects.values_list("title", flat=True)) == ["Second", "Still none"]


@pytest.mark.parametrize("link", ["/{}", "/", ""], ids=["own links", "one link", "no link"])
def test_ten_items_under_one_guid_stay_ten(follow, poll, link):
    follow(
        rss(
            *(
                {"title": "Daily note", "guid": "same", "link": link.format(n), "description": f"Ferry {n} is late."}
                for n in range(10)
            )
        )
    )
    poll()
    poll()
    assert Article.objects.count() == 10


def test_polls_are_conditional(follow, site, poll):
    follow(
        lambda request: (
            (304, {}, b"")
            if request.headers["If-None-Match"] == "v1"
            else (200, {"ETag": "v1"}, rss({"description": VERDICT}))
        )
    )
    poll()
    poll()
    assert site.requests[-1][1]["If-None-Match"] == "v1"
    assert (Feed.objects.get().failures, Article.objects.count()) == (0, 1)


def test_a_failing_feed_backs_off_and_says_why(follow, site, poll, editor):
    follow(rss())
    site.pages["/feed"], waits = (500, {}, b""), []
    for _ in range(3):
        poll()
        waits.append(round((Feed.objects.get().not_before - timezone.now()).total_seconds() / 60))
    assert waits == [15, 30, 60]
    assert "answered with status 500" in text_of(editor.get("/sources"))


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (503, True)])
def test_nothing_goes_to_a_host_until_its_retry_after(follow, site, poll, monkeypatch, status, as_date):
    follow(rss())
    then = timezone.now() + timedelta(seconds=600)
    site.pages["/feed"] = (status, {"Retry-After": format_datetime(then, usegmt=True) if as_date else "600"}, b"")
    poll()
    site.pages["/feed"], asked = rss({"description": VERDICT}), len(site.requests)
    poll()
    with pytest.raises(NotNow):
        fetch(f"{site.url}/anything")
    assert len(site.requests) == asked
    monkeypatch.setattr(timezone, "now", lambda: then + timedelta(seconds=60))
    poll(now=False)
    assert Article.objects.count() == 1


def test_a_silent_server_holds_up_no_other_feed(follow, site):
    follow(rss({"description": VERDICT}))
    released = threading.Event()
    site.pages["/silent"] = lambda request: released.wait(30) and b""
    Feed.objects.create(
        collection=Feed.objects.get().collection,
        url=f"http://localhost:{site.port}/silent",
        not_before=timezone.now() - timedelta(1),
    )
    work.step()
    wait_until(Article.objects.exists)
    assert not Feed.objects.filter(failures__gt=0).exists()
    released.set()
    wait_until(lambda: not any(each.name == "fetching" for each in threading.enumerate()))


@pytest.mark.parametrize("declared_in", ["header", "meta"])
@pytest.mark.parametrize(
    ("charset", "text"),
    [("windows-1251", "Этот бюджет ужасен, и все это знают."), ("gb2312", "这项政策非常糟糕，政府应该立即停止。")],
)
def test_a_page_in_another_encoding_is_stored_right(follow, site, poll, declared_in, charset, text):
    page = web_page({"title": "T", "text": text * 12}, f'<meta charset="{charset}">' if declared_in == "meta" else "")
    site.pages["/page"] = (
        200,
        {"Content-Type": "text/html" + (f"; charset={charset}" if declared_in == "header" else "")},
        page.encode(charset),
    )
    follow(rss({"title": "T", "link": "/page"}))
    poll()
    assert text in Article.objects.get().text


def test_a_messy_list_is_followed_and_exported(editor):
    messy = b'<opml><body><outline text="News"><outline text="A & B" description="See <a href="x">us</a>" xmlUrl="https://a.example/rss?x=1&y=2"/><outline text="C" xmlUrl="file:///x"/></outline></body></opml>'
    page = editor.post("/sources", {"action": "opml", "file": io.BytesIO(messy)}, follow=True)
    assert "were left out: file:///x" in text_of(page)
    assert [(each.title, each.url) for each in read_opml(editor.get("/sources.opml").content)[0]] == [
        ("A & B", "https://a.example/rss?x=1&y=2")
    ]


def test_following_a_story_gathers_reactions_and_pictures(town, editor, site, poll, client):
    SearchTemplate.objects.all().delete()
    SearchTemplate.objects.create(name="Blogs", url=f"{site.url}/blogs?q={{query}}")
    SearchTemplate.objects.create(name="Photos", url=f"{site.url}/photos?tags={{tags}}", pictures=True)
    Image.new("RGB", (40, 30)).save(png := io.BytesIO(), "PNG")
    reaction = "Port Ansel's six-dollar congestion charge is a fine idea. Mayor Odalys Brandvold is right that drivers should pay to enter the city centre."
    site.pages |= {
        "/blogs?q=congestion%20%26%20charge": rss(
            {"title": "On the congestion charge", "description": reaction, "pubDate": "2025-03-11"}
        ),
        "/photos?tags=congestion,charge": rss(
            {"title": "Quay Street", "link": "/photo", "description": '<img src="/jam.png">'}
        ),
        "/jam.png": png.getvalue(),
    }
    story = Article.objects.get(given_id="sample-1").story_id
    editor.post("/sources", {"action": "follow", "subject": "congestion & charge", "story": story})
    poll()
    client.get(f"/stories/{story}")
    poll(now=False)
    card = client.get(f"/stories/{story}").context["card"]
    assert ("On the congestion charge" in map(str, card.articles), list(map(str, card.pictures))) == (
        True,
        ["Quay Street"],
    )


def test_old_articles_are_dropped_only_after_the_admin_confirms_and_do_not_come_back(follow, poll, signed_in):
    follow(rss({"description": VERDICT, "pubDate": "2020-01-01"}, {"description": "The new pier is lovely."}))
    poll()
    admin, address = signed_in("ada", "Admins"), f"/admin/corpus/collection/{Feed.objects.get().collection_id}/change/"
    assert "1 articles are older" in text_of(admin.post(address, {"name": "default", "keep_days": 30}))
    admin.post(address, {"name": "default", "keep_days": 30, "confirmed": "on"})
    drop_old_articles()
    poll()
    assert [each["text"] for each in search("")["opinions"]] == ["The new pier is lovely."]


def test_a_pasted_address_is_read_at_once_and_kept_only_if_asked(editor, site, poll):
    site.pages["/column"] = web_page(COLUMN)
    page = editor.post("/paste", {"pasted": f"{site.url}/column"})
    assert (b'class="author" title' in page.content, Article.objects.count()) == (True, 0)
    editor.post("/paste", {"keep": page.context["signed"], "collection": "default"})
    poll()
    assert search("congestion")["opinions"][0]["title"] == COLUMN["title"]
