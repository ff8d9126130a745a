from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from webapp.corpus.models import Collection, Story
from webapp.corpus.progress import import_progress
from webapp.curation.edition import Edition
from webapp.errors import Refusal
from webapp.searching.matches import Matches
from webapp.searching.selection import Selection
from webapp.stances.debates import request_debate
from webapp.stances.subjects import disputed_concepts
from webapp.stories import front
from webapp.stories.cards import cards, story_selection, with_quoted_sides

CONCEPTS = 12


def asked_day(request: HttpRequest) -> date | None:
    try:
        return date.fromisoformat(request.GET["date"]) if request.GET.get("date") else None
    except ValueError:
        raise Refusal("A date is written like 2020-06-30.") from None


def home(request: HttpRequest) -> HttpResponse:
    selection = Selection.from_parameters(request.GET).scope
    matches, edition = Matches(selection), Edition.of(request)
    opening = front.opening_day(matches.collections)
    day = asked_day(request) or opening
    ranked = front.front_stories(matches.collections, day, edition, with_pins=day == opening)
    shown = [key for key in ranked if not edition.story(key).get("hidden")][: front.STORIES]
    context = {
        "selection": selection,
        "day": day,
        "adjacent": front.adjacent_days(matches.collections, day) if day else (None, None),
        "cards": with_quoted_sides(cards(shown, edition, until=None if day == opening else day)),
        "concepts": disputed_concepts(matches)[:CONCEPTS],
        "collections": Collection.objects.all(),
        "is_sample": matches.is_sample,
        "progress": import_progress(),
    }
    return render(request, "stories/home.html", context)


def story(request: HttpRequest, key: int) -> HttpResponse:
    edition = Edition.of(request)
    if (survivor := edition.survivor(key)) != key:
        return redirect("story", survivor)
    found = get_object_or_404(Story.objects.select_related("collection"), pk=key)
    if not (told := cards([key], edition, pieces=4)):
        raise Http404
    selection = story_selection(found).but(subject=Selection.from_parameters(request.GET).subject)
    context = {
        "card": with_quoted_sides(told)[0],
        "selection": selection,
        "debate": request_debate(Matches(selection)),
        "is_sample": found.collection.is_sample,
    }
    return render(request, "stories/story.html", context)
