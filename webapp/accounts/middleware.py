from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from webapp.environment import is_loopback
from webapp.install.models import Install


def is_local(request: HttpRequest) -> bool:
    """From this machine to a server that listens only here, and not through a proxy."""
    addresses = (settings.LISTEN_HOST, request.META.get("REMOTE_ADDR", ""), split_domain_port(request.get_host())[0])
    forwarded = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP"))
    return all(map(is_loopback, addresses)) and not forwarded and not settings.BEHIND_HTTPS_PROXY


def client_address(request: HttpRequest) -> str:
    """Behind our own proxy, the address that it added last; any earlier one is the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_HTTPS_PROXY else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META.get("REMOTE_ADDR", ""))


def may_read(request: HttpRequest) -> bool:
    return is_local(request) or request.user.is_authenticated or Install.get().open_to_everyone


class ReadingAccess(LoginRequiredMiddleware):
    """Anywhere but on loopback, reading needs a sign-in until the admin opens the site."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        # The API takes tokens too, and asks this itself.
        if request.path_info.startswith("/api/v1/") or may_read(request):
            return None
        return super().process_view(request, view_func, view_args, view_kwargs)
