import statistics

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from analysis.lexicon import Entry, fit_lexicon
from search.engine import ALL_VALUES
from search.query import Between, all_of
from webapp.corpus.concepts import concept_named
from webapp.corpus.engines import engine
from webapp.corpus.models import Sentence
from webapp.explore import comparing
from webapp.explore.grid import concept_grid, rows_for, worth_adding
from webapp.searching import facets
from webapp.searching.exports import download
from webapp.searching.matches import Matches, sentences_by_ref
from webapp.searching.quotations import quotations
from webapp.searching.related import related_opinions
from webapp.searching.results import page_slice
from webapp.searching.timeline import timeline
from webapp.searching.views import matches_of, pages, search_context

GRID_ROWS = 20
CLEAREST = 3
LEXICON_OPINIONS, LEXICON_WORDS = 5000, 40
SIMILAR = 20


def concepts(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    context = {"tab": "concepts", "grid": concept_grid(matches, GRID_ROWS), "worth_adding": worth_adding(matches)}
    return render(request, "explore/concepts.html", search_context(matches) | context)


def concept(request: HttpRequest) -> HttpResponse:
    scope, named = matches_of(request).selection.scope, concept_named(request.GET.get("name", "").replace("\0", ""))
    if not named.key or named.blocked:
        raise Http404
    matches = Matches(scope.but(concept=(named.key,)))
    sides = {
        side: engine().search(
            all_of([matches.opinions, matches.sentiments[name]]), CLEAREST, {"quoted": 4, "writer": 4}
        )
        for side, name in ((1, "positive"), (-1, "negative"))
    }
    context = {
        "concept": named,
        "selection": matches.selection,
        "is_sample": matches.is_sample,
        "row": rows_for(Matches(scope), [named])[0],
        "timeline": timeline(facets.days_by_sentiment(matches), facets.SIDE_NAMES),
        "sides": [(side, quotations(found.ids).values(), found.facets) for side, found in sides.items()],
        "worth_adding": worth_adding(matches),
        "tracked": request.user.is_authenticated and request.user.tracked.filter(key__in=named.keys).exists(),
    }
    return render(request, "explore/concept.html", context)


def predictions(request: HttpRequest) -> HttpResponse:
    matches = Matches((selection := matches_of(request).selection).but(time=("future",)))
    dated = all_of([matches.opinions, Between("due", 1, None)])
    days = {
        name: engine().search(all_of([dated, matches.sentiments[name]]), facets={"due": ALL_VALUES}).facets["due"]
        for name in facets.TONE_NAMES
    }
    found = engine().search(dated, (wanted := page_slice(selection.page)).stop, order="soonest")
    context = {
        "selection": matches.selection.but(time=selection.time),
        "total": found.total,
        "chart": timeline(days, facets.sentiment_names(matches)),
        "quotations": quotations(found.ids[wanted]).values(),
        "pages": pages(selection, found.total),
    }
    return render(request, "explore/predictions.html", search_context(Matches(selection)) | context)


def lexicon(request: HttpRequest, ending: str = "") -> HttpResponseBase:
    matches = matches_of(request)
    found = engine().search(matches.opinions, LEXICON_OPINIONS)
    rows = list(Sentence.objects.filter(pk__in=found.ids).values_list("text", "tone", "article__rating"))
    ratings = [(text, rating) for text, _, rating in rows if rating is not None]
    if by_rating := bool(ratings) and request.GET.get("by") == "rating":
        usual = statistics.mean(rating for _, rating in ratings)
        labelled = [(text, rating > usual) for text, rating in ratings]
    else:
        labelled = [(text, tone == "positive") for text, tone, _ in rows if tone != "neutral"]
    entries = fit_lexicon(labelled)
    if ending:
        return download("lexicon", ending, Entry._fields, (entry._asdict() for entry in entries))
    context = {
        "sides": [
            ("for", "Praise", [entry for entry in entries[:LEXICON_WORDS] if entry.weight > 0]),
            ("against", "Blame", [entry for entry in entries[::-1][:LEXICON_WORDS] if entry.weight < 0]),
        ],
        "fitted_on": len(labelled),
        "total": found.total,
        "has_ratings": bool(ratings),
        "by_rating": by_rating,
    }
    return render(request, "explore/lexicon.html", search_context(matches) | context)


def compare(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    offered = {
        each.name if each.name == "source" else each.heading: [choice.label for choice in each.choices]
        for each in facets.overview(matches, shown=30).facets
        if each.name in ("source", "column")
    }
    ways = comparing.WAYS | {name: name.capitalize() for name in offered if name != "source"}
    way = request.GET["by"] if request.GET.get("by") in ways else "q"
    values = [value.replace("\0", "").strip() for value in request.GET.getlist("value") if value.strip()]
    values = values or ([matches.selection.q] if way == "q" and matches.selection.q else offered.get(way, [])[:3])
    compared = comparing.compare(matches.selection, way, values)
    context = {
        "ways": ways,
        "way": way,
        "values": (values + [""] * comparing.MOST)[: comparing.MOST],
        "offered": offered.get(way, []),
        "compared": compared,
        "chart": comparing.shares_over_time(compared),
    }
    return render(request, "explore/compare.html", search_context(matches) | context)


def more_like_this(request: HttpRequest, ref: str) -> HttpResponse:
    if not (found := sentences_by_ref([ref])):
        raise Http404
    sentence, matches = found[0], matches_of(request)
    similar = [key for key in related_opinions(matches, sentence.text, SIMILAR + 1) if key != sentence.pk]
    first, *others = quotations([sentence.pk, *similar[:SIMILAR]]).values()
    return render(request, "explore/like.html", search_context(matches) | {"first": first, "quotations": others})
