from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from webapp.corpus.engines import engine
from webapp.explore.grid import concept_grid
from webapp.searching.facets import story_titles
from webapp.searching.matches import Matches
from webapp.searching.selection import Selection
from webapp.searching.timeline import timeline
from webapp.searching.views import matches_of
from webapp.topics.models import Topic
from webapp.topics.overview import related, topics_of

RISING, STORIES = 6, 6


def topics(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    found = topics_of(matches.collections).values()
    rising = sorted((each for each in found if each.rising and each.topic.parent_id), key=lambda each: -each.surge)
    context = {
        "selection": matches.selection.scope,
        "is_sample": matches.is_sample,
        "topics": [each for each in found if not each.topic.parent_id],
        "rising": rising[:RISING],
        "several": len(matches.collections) > 1,
    }
    return render(request, "topics/topics.html", context)


def topic(request: HttpRequest, key: int) -> HttpResponse:
    collection = get_object_or_404(Topic, pk=key).collection
    found = topics_of([collection])
    matches = Matches(Selection(collection=collection.name, topic=(key,)))
    drawn = engine().search(matches.opinions, facets={"story": STORIES})
    titles = story_titles([story for story, _ in drawn.facets["story"]])
    context = {
        "selection": matches.selection,
        "is_sample": matches.is_sample,
        "shown": found[key],
        "related": related(found[key], list(found.values())),
        "activity": timeline({"neutral": list(found[key].days.items())}, {"neutral": "Articles"}),
        "opinions": drawn.total,
        "stories": [(story, titles[story], count) for story, count in drawn.facets["story"] if story in titles],
        "grid": concept_grid(matches, 10),
    }
    return render(request, "topics/topic.html", context)
