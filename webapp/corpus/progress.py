"""How far the workers have come."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.corpus.models import Article, State


def import_progress() -> dict[str, int]:
    left = Article.objects.filter(state__lt=State.READY).count()
    if not left:
        return {}
    done = Article.objects.filter(state__gte=State.READY).count()
    return {"done": done, "total": done + left}


def progress(request: HttpRequest) -> HttpResponse:
    return render(request, "corpus/progress.html", {"progress": import_progress(), "polled": True})
