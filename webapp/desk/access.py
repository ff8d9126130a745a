"""What every desk page shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from webapp.accounts.roles import View, needs, signed_in
from webapp.curation import editing
from webapp.curation.edition import CURATE
from webapp.curation.models import Sheet
from webapp.errors import Refusal
from webapp.posted import number


def desk_page(act: Callable[..., None]) -> Callable[[View], View]:
    """An editors' page whose forms post to `act`. A refusal is shown above the page as it now stands."""

    def decorate(view: View) -> View:
        @needs(CURATE)
        @wraps(view)
        def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
            status = 200
            if request.method == "POST":
                try:
                    act(request, **arguments)
                    return HttpResponse(status=303, headers={"Location": request.get_full_path()})
                except Refusal as refusal:
                    messages.error(request, str(refusal))
                    status = refusal.status
            response: HttpResponse = view(request, **arguments)
            response.status_code = max(status, response.status_code)
            return response

        return page

    return decorate


def version_of(kind: str, name: str) -> int:
    return Sheet.objects.filter(kind=kind, name=name).values_list("version", flat=True).first() or 0


def save(request: HttpRequest, kind: str, name: str, summary: str, entries: dict[str, Any]) -> None:
    editing.edit(kind, name, number(request, "version"), signed_in(request), summary, entries)
    messages.success(request, f"{summary}. This is a draft until you publish it.")
