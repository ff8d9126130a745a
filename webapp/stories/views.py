from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.corpus.models import Collection, Story
from webapp.corpus.views import import_progress
from webapp.searching.matches import Matches
from webapp.searching.selection import Selection
from webapp.stances.subjects import disputed_concepts

STORIES, CONCEPTS = 9, 14


def home(request: HttpRequest) -> HttpResponse:
    selection = Selection(collection=Selection.from_parameters(request.GET).collection)
    matches = Matches(selection)
    biggest = Story.objects.filter(collection__in=matches.collections, size__gt=0).order_by("-outlets", "-opinions")
    context = {
        "selection": selection,
        "stories": [(story, selection.toggled("story", story.pk).url) for story in biggest[:STORIES]],
        "concepts": [(c.label, selection.toggled("concept", c.key).url) for c in disputed_concepts(matches)[:CONCEPTS]],
        "collections": Collection.objects.all(),
        "is_sample": any(collection.is_sample for collection in matches.collections),
        "progress": import_progress(),
    }
    return render(request, "stories/home.html", context)
