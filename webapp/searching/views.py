from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render

from search.parser import describe
from search.query import wanted_words
from search.words import terms
from webapp.corpus.progress import import_progress
from webapp.curation.edition import Edition
from webapp.searching import facets, results
from webapp.searching.exports import download, table_of
from webapp.searching.matches import Matches
from webapp.searching.quotations import quotations
from webapp.searching.ranking import PREFERENCES
from webapp.searching.selection import MAX_PAGE, Selection
from webapp.searching.suggestions import completions, respelled
from webapp.searching.timeline import timeline
from webapp.stances import debates
from webapp.stances.shown import chosen_stance
from webapp.stances.subjects import subject_of


def matches_of(request: HttpRequest) -> Matches:
    return Matches(Selection.from_parameters(request.GET))


def search_context(matches: Matches) -> dict[str, Any]:
    """What every page about a selection shows at its top."""
    selection = matches.selection
    read_as = describe(matches.parsed)
    return {
        "selection": selection,
        "terms": set(terms(" ".join(wanted_words(matches.parsed)))),
        "read_as": read_as if read_as.replace('"', "").split() != selection.q.replace('"', "").split() else "",
        "chips": facets.chips(matches),
        "is_sample": matches.is_sample,
        "typed_concept": matches.typed_concept,
        "claim_link": matches.reads_as_claim,
        "tab": selection.tab,
    }


def pages(selection: Selection, total: int) -> dict[str, Any]:
    last = min(MAX_PAGE, max(1, -(-total // results.PAGE)))
    return {"number": selection.page, "last": last}


def search(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    selection, context = matches.selection, search_context(matches)
    if matches.is_empty:
        return render(request, "searching/empty.html", context)

    counts = facets.overview(matches)
    listed = counts.total
    if selection.tab == "articles":
        listed, context["articles"] = results.article_results(matches, subject := subject_of(matches))
        context |= {"article_total": listed, "subject": subject, "orders": {k: v[0] for k, v in PREFERENCES.items()}}
    elif selection.stance:
        stance = chosen_stance(selection.stance, Edition.of(request))
        if stance is None:
            return redirect(selection.but().url)
        listed, context["stance"] = len(stance.ids), stance
        context["quotations"] = quotations(stance.ids[results.page_slice(selection.page)]).values()
    else:
        context["quotations"] = quotations(results.opinion_ids(matches)).values()
        if counts.total and selection.page == 1 and not selection.order:
            # Begun now, so that the models work while the browser draws the page.
            context["debate"] = debates.request_debate(matches)
        elif not counts.total:
            context["article_total"] = results.matching_articles(matches, 0)[0]
            context["respelled"] = respelled(matches)
    context |= {
        "overview": counts,
        "timeline": timeline(counts.days, facets.sentiment_names(matches)),
        "pages": pages(selection, listed),
        "progress": import_progress(),
    }
    return render(request, "searching/search.html", context)


def export(request: HttpRequest, ending: str) -> StreamingHttpResponse:
    matches = matches_of(request)
    return download("articles" if matches.selection.tab == "articles" else "opinions", ending, *table_of(matches))


def complete(request: HttpRequest) -> HttpResponse:
    selection = Selection.from_parameters(request.GET)
    return render(request, "searching/completions.html", {"labels": completions(Matches(selection.scope), selection.q)})
