from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from webapp.curation.edition import Edition
from webapp.jobs.queues import READERS
from webapp.searching.selection import Selection
from webapp.stances.answers import final_stage
from webapp.stances.debates import wait_for
from webapp.stances.models import Debate, Stage
from webapp.stances.shown import show

PARTS = ("stances", "debate-state")


def part_or_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A part that htmx fills in is also a page of its own."""
    if "HX-Request" in request.headers:
        return render(request, template, context)
    return render(request, "stances/page.html", context | {"template": template})


def _context(request: HttpRequest, debate: Debate, stage: int, part: str) -> dict[str, Any]:
    return {
        "selection": Selection.from_parameters(request.GET),
        "debate": debate,
        "part": part,
        "stage": stage,
        "better": debate.stage > stage,
        "improving": debate.stage < final_stage() and READERS.workers(),
    }


def grouping_context(request: HttpRequest, key: str, part: str) -> dict[str, Any]:
    """The best grouping so far, for the view called `part`."""
    grouping = wait_for(debate := get_object_or_404(Debate, pk=key), Stage.DRAFTED)
    if grouping is None:
        return _context(request, debate, Stage.ASKED, part) | {"shown": None}
    return _context(request, grouping.debate, grouping.stage, part) | {"shown": show(grouping, Edition.of(request))}


def stances(request: HttpRequest, key: str) -> HttpResponse:
    return part_or_page(request, "stances/stances.html", grouping_context(request, key, "stances"))


def better_grouping(request: HttpRequest, key: str, stage: int, part: str) -> HttpResponse:
    """Says whether there is a better grouping than the one that the reader has."""
    debate = get_object_or_404(Debate.objects.defer("opinions"), pk=key)
    return render(request, "stances/better.html", _context(request, debate, stage, part if part in PARTS else PARTS[0]))
