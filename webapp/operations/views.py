from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from webapp.accounts.roles import needs
from webapp.jobs.models import living_workers
from webapp.operations.backlog import backlogs
from webapp.operations.health import faults
from webapp.posted import number, posted

LISTED = 20


@needs("jobs.change_worker")
def status(request: HttpRequest) -> HttpResponse:
    jobs = backlogs()
    if request.method == "POST":
        backlog = jobs[posted(request, "kind", forms.ChoiceField(choices={kind: kind for kind in jobs}))]
        if (failed := backlog.failed) is not None:
            key = number(request, "key", required=False)
            backlog.retry(failed if key is None else failed.filter(pk=key))
        backlog.queue.nudge()
        messages.success(request, "That will be tried again.")
        return redirect("status")
    rows = [
        {
            "kind": kind,
            "queue": each.queue.name,
            "waiting": each.waiting.count(),
            "failed": 0 if each.failed is None else each.failed.count(),
            "listed": [
                (row, getattr(row, each.cause, ""))
                for row in ([] if each.failed is None else each.failed.order_by("-pk")[:LISTED])
            ],
        }
        for kind, each in jobs.items()
    ]
    context = {"faults": faults(), "rows": rows, "workers": living_workers().order_by("name")}
    return render(request, "operations/status.html", context)
