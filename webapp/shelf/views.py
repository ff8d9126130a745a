from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from webapp.accounts.middleware import is_local
from webapp.accounts.roles import signed_in
from webapp.api.models import Token
from webapp.corpus.concepts import concept_named
from webapp.errors import Refusal
from webapp.posted import line, number
from webapp.searching.exports import download
from webapp.searching.matches import Matches
from webapp.searching.quotations import COLUMNS
from webapp.searching.results import page_slice
from webapp.searching.selection import Selection
from webapp.searching.views import matches_of, pages
from webapp.shelf import freezing
from webapp.shelf.models import Frozen
from webapp.shelf.tracking import standings

MOST_OF_EACH = 100


def _act(request: HttpRequest, user: User) -> None:
    action = request.POST.get("action", "")
    kept: Any = {"track": user.tracked, "save": user.saved_searches, "token": user.tokens}.get(action)
    if kept and kept.count() >= MOST_OF_EACH:
        raise Refusal(f"You can keep up to {MOST_OF_EACH} of these. Remove one first.")
    match action:
        case "track" if key := concept_named(line(request, "name")).key:
            user.tracked.get_or_create(key=key)
        case "untrack":
            user.tracked.filter(key__in=concept_named(line(request, "name")).keys).delete()
        case "save":
            matches = matches_of(request)
            query_string = matches.selection.but().query_string
            user.saved_searches.get_or_create(query_string=query_string, defaults={"name": freezing.name_of(matches)})
        case "unsave":
            user.saved_searches.filter(pk=number(request, "key")).delete()
        case "token":
            secret = Token.issue(user, line(request, "name", 100) or "Unnamed")
            messages.success(request, f"Copy your token now, since it is not shown again: {secret}")
        case "revoke":
            user.tokens.filter(pk=number(request, "key")).delete()
        case _:
            raise Refusal("Name a concept first." if action == "track" else "There is no such action.")


@login_required
def shelf(request: HttpRequest) -> HttpResponse:
    user, scope = signed_in(request), Selection.from_parameters(request.GET).scope
    if request.method == "POST":
        _act(request, user)
        return redirect(f"{reverse('shelf')}?{scope.query_string}")
    context = {
        "selection": scope,
        "standings": standings(Matches(scope), list(user.tracked.values_list("key", flat=True))),
    }
    return render(request, "shelf/shelf.html", context)


@require_POST
def freeze(request: HttpRequest) -> HttpResponse:
    matches = Matches(Selection.from_parameters(request.GET).but(tab=""))
    # On an open site, strangers could fill the disk.
    if not request.user.is_authenticated and not is_local(request):
        return redirect_to_login(matches.selection.url)
    return redirect(freezing.freeze(matches))


def frozen(request: HttpRequest, key: str, ending: str = "") -> HttpResponseBase:
    result = get_object_or_404(Frozen, pk=key)
    rows, asked = freezing.rows_of(result), Selection.from_parameters(request.GET)
    if ending:
        return download(f"frozen-{key}", ending, [column for column in COLUMNS if not rows or column in rows[0]], rows)
    by_id = {row["id"]: row for row in rows}
    stances = [
        each | {"rows": [by_id[key] for key in each["opinions"] if key in by_id]} for each in result.summary["stances"]
    ]
    listed = next((each["rows"] for place, each in enumerate(stances) if asked.stance == str(place)), rows)
    context = {
        "frozen": result,
        "stances": stances,
        "rows": listed[page_slice(asked.page)],
        "pages": pages(asked, len(listed)),
        "listed": len(listed),
    }
    return render(request, "shelf/frozen.html", context)
