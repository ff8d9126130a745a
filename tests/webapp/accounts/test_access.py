import re

import pytest
from django.test import Client
from django.urls import URLPattern, get_resolver, reverse

from tests.helpers import text_of
from webapp.accounts.first_admin import first_admin_path
from webapp.install.models import Install

# The least role that may open each address. Any other address is for all who may read.
GUARDED = {
    "admin/": "Admins",
    "status": "Admins",
    "desk": "Editors",
    "sources": "Editors",
    "labels": "Editors",
    "imports": "Editors",
    "password": "Readers",
    "shelf": "Readers",
}
ROLES = [None, "Readers", "Editors", "Admins"]
OPEN_TO_STRANGERS = ("/sign-in", "/admin/login/")
MAY_REFUSE_ADMINS = ("/add/", "/autocomplete/", "/install/1/delete/")
API_DOCS = ("/api/v1/docs", "/api/v1/openapi.json")
REMOTE = {"REMOTE_ADDR": "203.0.113.9"}


def every_address(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if not isinstance(pattern, URLPattern):
            yield from every_address(pattern.url_patterns, route)
        elif not route.endswith(("logout/", "sign-out")):
            yield re.sub(
                r"<[^>]+>", "1", re.sub(r"\(\?P<\w+>(\w*)[^)]*\)", lambda match: match[1] or "1", route)
            ).replace("\\", "")


def is_refused(response):
    return response.status_code in (401, 403) or any(path in response.get("Location", "") for path in OPEN_TO_STRANGERS)


@pytest.mark.parametrize("role", ROLES)
def test_every_address_as_each_role(town, signed_in, client, role):
    browser = signed_in("someone", role) if role else client
    for address in every_address():
        needed = next((least for prefix, least in GUARDED.items() if address[1:].startswith(prefix)), None)
        response = browser.get(address)
        assert response.status_code < 500, address
        if ROLES.index(role) < ROLES.index(needed) and address not in OPEN_TO_STRANGERS:
            assert is_refused(response), address
            assert is_refused(browser.post(address)), address
        elif not address.endswith(MAY_REFUSE_ADMINS):
            assert not is_refused(response), address


def test_from_another_machine_nothing_can_be_read_until_the_admin_opens_it(town, client):
    for address in every_address():
        response = client.get(address, **REMOTE)
        assert (
            address in OPEN_TO_STRANGERS
            or is_refused(response)
            or response.status_code in (404, 405)
            or address.endswith(API_DOCS)
        ), address
    assert is_refused(client.get("/", headers={"X-Forwarded-For": "203.0.113.9"}))
    Install.objects.update(open_to_everyone=True)
    assert client.get("/", **REMOTE).status_code == 200


def test_a_server_that_listens_beyond_loopback_asks_everyone_to_sign_in(install, client, settings):
    settings.LISTEN_HOST = "0.0.0.0"
    assert is_refused(client.get("/"))


def test_the_first_admin_link_works_once(install, client):
    link, password = first_admin_path(), "a long enough secret"
    assert client.get(reverse("first-admin", args=["guess"])).status_code == 404
    client.post(link, {"username": "ada", "password1": password, "password2": password})
    assert client.get("/admin/corpus/article/").status_code == 200
    assert (first_admin_path(), Client(HTTP_HOST="localhost").get(link).status_code) == (None, 404)


@pytest.mark.parametrize("address", OPEN_TO_STRANGERS)
def test_sign_in_is_throttled(account, client, address):
    account("ada", "Admins")
    for _ in range(5):
        client.post(address, {"username": "ada", "password": "wrong"})
    answer = client.post(address, {"username": "ada", "password": "a long enough secret"})
    assert (answer.status_code, "Too many tries" in text_of(answer)) == (429, True)
