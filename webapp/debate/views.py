from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from webapp.debate.advocate import CANDIDATES, strongest
from webapp.debate.state import DebateState
from webapp.errors import Refusal
from webapp.searching.matches import sentences_by_ref
from webapp.searching.quotations import quotations
from webapp.searching.related import related_opinions
from webapp.searching.selection import Selection
from webapp.searching.views import matches_of, search_context
from webapp.stances import debates
from webapp.stances.answers import final_stage
from webapp.stances.models import Debate
from webapp.stances.views import grouping_context, part_or_page
from webapp.stories.views import asked_day

MAX_BRIEFING = 100


def debate(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    if matches.is_empty:
        return redirect(matches.selection.url)
    context = search_context(matches) | {"debate": debates.request_debate(matches), "tab": "debate"}
    return render(request, "debate/debate.html", context)


def state(request: HttpRequest, key: str) -> HttpResponse:
    context = grouping_context(request, key, "debate-state")
    if context["shown"]:
        found = DebateState(context["shown"])
        split = asked_day(request) or (found.days[len(found.days) // 2] if found.days else None)
        around = found.around(split) if split and found.days and found.days[0] < found.days[-1] else None
        context |= {
            "state": found,
            "shares": list(zip_longest(found.stances, found.shares(), around or [])),
            "split": around and split,
            "movement": found.movement(),
            "map": found.opinion_map(),
        }
    return part_or_page(request, "debate/state.html", context)


def advocate(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    claim = " ".join(matches.selection.subject.split())
    ids = list(related_opinions(matches, claim, CANDIDATES)) if claim else []
    context = search_context(matches) | {"claim": claim, "debate": ids and debates.debate_of(claim, ids, len(ids))}
    return render(request, "debate/advocate.html", context)


def advocate_answer(request: HttpRequest, key: str) -> HttpResponse:
    asked = get_object_or_404(Debate, pk=key)
    ready = debates.wait_for(asked, final_stage())
    context = {
        "selection": Selection.from_parameters(request.GET),
        "debate": asked,
        "sides": ready and strongest(asked),
    }
    return part_or_page(request, "debate/advocate_answer.html", context)


def briefing(request: HttpRequest) -> HttpResponse:
    refs = list(dict.fromkeys(request.GET.get("quotes", "").split()))
    if len(refs) > MAX_BRIEFING:
        raise Refusal(f"A briefing can hold up to {MAX_BRIEFING} quotations.")
    found = quotations([sentence.pk for sentence in sentences_by_ref(refs)])
    return render(request, "debate/briefing.html", {"quotations": found.values(), "missing": len(refs) - len(found)})
