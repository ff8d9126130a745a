"""What every response shares: a strict content security policy, and failures explained in words."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from analysis.models.catalog import ModelError
from search.engine import EngineError
from search.parser import QueryError
from webapp.errors import Refusal

log = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], HttpResponse]

# The hashes are of the two style elements that Plotly adds; the first is empty, and filled by script.
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=' "
    "'sha256-+T/hjl2XrgJTzSRmeB5fsPRFBPiVBrjXputZE8EKXwg='"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware


class ExplainFailures(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal | QueryError):
            status, heading, message = getattr(error, "status", 400), "That did not work", str(error)
        elif isinstance(error, EngineError):
            log.error("%s", error)
            status, heading = 503, "Search is down"
            message = "The search engine does not answer. Nothing is lost, and imports go on when it is back."
        elif isinstance(error, ModelError):
            status, heading, message = 503, "The models are not ready", "The server's log says what is missing."
        elif isinstance(error, OperationalError | InterfaceError):
            log.error("The database failed: %s", error)
            # Without the request, the page asks the database nothing about the user.
            message = "It does not answer, or its disk is full. What was saved before is safe."
            return HttpResponse(
                render_to_string("failure.html", {"heading": "The database is down", "message": message}), status=503
            )
        else:
            return None
        template = "parts/failure.html" if "HX-Request" in request.headers else "failure.html"
        return render(request, template, {"heading": heading, "message": message}, status=status)
