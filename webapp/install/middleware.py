"""What every response shares: a strict content security policy, and a line in the log."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

log = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], HttpResponse]
SLOW_SECONDS = 5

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


def request_log(get_response: Handler) -> Handler:
    """It names the route alone: an address may hold a reader's query or a feed's token."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began, response = time.perf_counter(), get_response(request)
        taken, route = time.perf_counter() - began, request.resolver_match.route if request.resolver_match else "?"
        level = logging.INFO if taken > SLOW_SECONDS else logging.DEBUG
        log.log(level, "%s /%s: %d in %.0f ms", request.method, route, response.status_code, 1000 * taken)
        return response

    return middleware
