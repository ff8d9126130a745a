from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from webapp.jobs.queues import READERS
from webapp.searching.selection import Selection
from webapp.stances.debates import first_grouping
from webapp.stances.models import Debate, Stage
from webapp.stances.shown import show

WAIT_SECONDS = 5


def stances(request: HttpRequest, key: str) -> HttpResponse:
    debate = get_object_or_404(Debate, pk=key)
    grouping = first_grouping(debate, WAIT_SECONDS)
    debate.refresh_from_db(fields=["subject", "stage"])
    context = {
        "selection": Selection.from_parameters(request.GET),
        "debate": debate,
        "shown": grouping and show(grouping),
        "stage": grouping and grouping.stage,
        "improving": grouping and grouping.stage < Stage.CHECKED,
    }
    return render(request, "stances/stances.html" if "HX-Request" in request.headers else "stances/page.html", context)


def better_grouping(request: HttpRequest, key: str, stage: int) -> HttpResponse:
    """Says whether there is a better grouping than the one that the reader has."""
    debate = get_object_or_404(Debate.objects.defer("opinions"), pk=key)
    context = {
        "selection": Selection.from_parameters(request.GET),
        "debate": debate,
        "stage": stage,
        "better": debate.stage > stage,
        "improving": debate.stage < Stage.CHECKED and READERS.workers(),
    }
    return render(request, "stances/better.html", context)
