"""Which parts of an install answer, for people and for a load balancer's probes."""

import shutil
from collections.abc import Callable

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse

from search.engine import EngineError
from search.query import NOTHING
from webapp.corpus.engines import engine
from webapp.errors import Refusal
from webapp.install.middleware import Handler
from webapp.install.models import Install
from webapp.install.prepare import check_broker
from webapp.jobs.queues import QUEUES

LOW_DISK_BYTES = 50 * 2**20
# Readers are served without the others.
NEEDED = ("database", "search")


def _check_disk() -> None:
    if (free := shutil.disk_usage(settings.DATA).free) < LOW_DISK_BYTES:
        raise Refusal(f"The data folder has {free >> 20} MiB free.")


def _check_workers() -> None:
    if idle := [name for name, queue in QUEUES.items() if not queue.workers()]:
        raise Refusal(f"No worker serves: {', '.join(idle)}.")


CHECKS: dict[str, Callable[[], object]] = {
    "database": lambda: Install.objects.exists(),
    "search": lambda: engine().count(NOTHING),
    "broker": check_broker,
    "workers": _check_workers,
    "disk": _check_disk,
}


def faults() -> dict[str, str]:
    """For each part, what is wrong with it, or ""."""
    found = dict.fromkeys(CHECKS, "")
    for name, check in CHECKS.items():
        try:
            check()
        except (DatabaseError, EngineError, OSError, Refusal) as error:
            found[name] = str(error) or repr(error)
    return found


def probes(get_response: Handler) -> Handler:
    """The first middleware, since a probe has no known host name, no TLS and no account."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            return JsonResponse({"alive": True})
        if request.path_info != "/readyz":
            return get_response(request)
        up = {name: not fault for name, fault in faults().items()}
        return JsonResponse(up, status=200 if all(up[name] for name in NEEDED) else 503)

    return middleware
