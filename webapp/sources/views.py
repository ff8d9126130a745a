from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from webapp.accounts.roles import adds_articles
from webapp.corpus.models import Story
from webapp.errors import Refusal
from webapp.importing.storing import collection_named
from webapp.importing.views import collection_names
from webapp.jobs.queues import FETCHING
from webapp.posted import line, number
from webapp.searching.display import counted
from webapp.sources import following
from webapp.sources.models import Feed, Item
from webapp.sources.starters import STARTERS

PAGE = 100


def _wanted_feeds(request: HttpRequest, story: Story | None) -> list[Feed]:
    match request.POST.get("action"):
        case "add":
            url, title = following.find_feed(line(request, "address", 2000))
            return [Feed(url=url, title=title)]
        case "opml" if upload := request.FILES.get("file"):
            feeds, refused = following.read_opml(upload.read(following.MAX_LIST_BYTES + 1))
            if refused:
                messages.warning(request, f"These are not web addresses, and were left out: {', '.join(refused[:20])}")
            return feeds
        case "starters" if chosen := request.POST.getlist("starter"):
            return [
                Feed(url=url, title=name)
                for group in STARTERS.values()
                for name, url in group.items()
                if name in chosen
            ]
        case "follow":
            return following.subject_feeds(line(request, "subject"), story)
    raise Refusal("Choose something to follow first.")


def _act(request: HttpRequest) -> None:
    if (action := request.POST.get("action")) in ("pause", "poll", "remove"):
        feed = Feed.objects.filter(pk=number(request, "feed"))
        if action == "remove":
            feed.delete()
            messages.success(request, "It is no longer followed. Its articles stay.")
        else:
            feed.update(paused=action == "pause", not_before=timezone.now())
            FETCHING.nudge(most=1)
        return
    key = number(request, "story", required=False)
    story = get_object_or_404(Story, pk=key, collection__is_sample=False) if key else None
    feeds = _wanted_feeds(request, story)
    collection = story.collection if story else collection_named(line(request, "collection", 100) or "default")
    messages.success(
        request, f"Now following {counted(following.add_feeds(collection, feeds), 'new feed')}, into “{collection}”."
    )


@adds_articles
def sources(request: HttpRequest) -> HttpResponse:
    status = 200
    if request.method == "POST":
        try:
            _act(request)
            return redirect("sources")
        except Refusal as refusal:
            messages.error(request, str(refusal))
            status = refusal.status
    got, lately = Q(items__article__isnull=False), Q(items__seen__gt=timezone.now() - timedelta(days=7))
    feeds = Feed.objects.select_related("collection").order_by("-failures", "-id")
    feeds = feeds.annotate(
        articles=Count("items", filter=got),
        this_week=Count("items", filter=got & lately),
        noted=Max("items", filter=~Q(items__note="") & lately),
    )
    page: Any = Paginator(feeds, PAGE).get_page(request.GET.get("page"))
    notes = dict(Item.objects.filter(pk__in=[feed.noted for feed in page if feed.noted]).values_list("feed", "note"))
    context = {
        "page": page,
        "feeds": [(feed, notes.get(feed.pk)) for feed in page],
        "starters": STARTERS,
        "collections": collection_names(),
        "no_worker": not FETCHING.workers(),
    }
    return render(request, "sources/sources.html", context, status=status)


@adds_articles
def opml(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="sources.opml"'}
    return HttpResponse(following.as_opml(Feed.objects.order_by("id")), content_type="text/x-opml", headers=headers)
