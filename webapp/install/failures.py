"""Says in words what went wrong, the same on pages, in the API and from commands."""

import errno
import logging
import sys
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from analysis.models.catalog import ModelError
from search.engine import EngineError
from search.parser import QueryError
from webapp.errors import Refusal

log = logging.getLogger(__name__)


class Failure(NamedTuple):
    heading: str
    message: str
    status: int = 503


UNFORESEEN = Failure("Something went wrong", "The fault is ours, and the server’s log has the details.", 500)
DISK_FULL = Failure("The disk is full", "Nothing can be saved until there is room. What was saved before is safe.")


def explained(error: BaseException | None) -> Failure | None:
    if isinstance(error, Refusal | QueryError):
        return Failure("That did not work", str(error), getattr(error, "status", 400))
    if isinstance(error, EngineError):
        return Failure(
            "Search is down", "The search engine does not answer. Nothing is lost, and imports go on when it is back."
        )
    if isinstance(error, ModelError):
        return Failure("The models are not ready", "The server's log says what is missing.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, OperationalError | InterfaceError):
        down = Failure(
            "The database is down", "It does not answer, or its disk is full. What was saved before is safe."
        )
        return DISK_FULL if "disk is full" in str(error) or "No space left" in str(error) else down
    return None


def is_outage(error: BaseException | None) -> bool:
    """Whether a part of the install failed, rather than the job that met it."""
    return (failure := explained(error)) is not None and failure.status == 503


def _response(request: HttpRequest, failure: Failure) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": failure.message}, status=failure.status)
    template = "parts/failure.html" if "HX-Request" in request.headers else "failure.html"
    # Without the request, the page asks the database nothing about the user.
    page = render_to_string(template, failure._asdict(), request if failure.status < 500 else None)
    return HttpResponse(page, status=failure.status)


class ExplainFailures(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        failure = explained(error)
        if failure and failure.status >= 500:
            log.error("%s: %s", failure.heading, error)
        return failure and _response(request, failure)


def server_error(request: HttpRequest) -> HttpResponse:
    """For what no view raised: looking up a session, say, needs the database too."""
    return _response(request, explained(sys.exception()) or UNFORESEEN)
