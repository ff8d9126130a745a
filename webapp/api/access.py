"""Who may call the API, and how often."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from ninja.security import HttpBearer
from ninja.throttling import SimpleRateThrottle

from webapp.accounts.middleware import client_address, may_read
from webapp.api.models import Token


class WithToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Any:
        return Token.owner_of(token)


def as_a_reader(request: HttpRequest) -> bool:
    """Without a token, the API is as open as the pages. A wrong token is never overlooked."""
    return "Authorization" not in request.headers and may_read(request)


class Rate(SimpleRateThrottle):
    def __init__(self) -> None:
        super().__init__(f"{settings.API_CALLS_A_MINUTE}/m")

    def get_cache_key(self, request: HttpRequest) -> str:
        return f"api-rate:{getattr(getattr(request, 'auth', None), 'pk', None) or client_address(request)}"
