import gzip
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from webapp.fetching import http
from webapp.fetching.addresses import is_public
from webapp.fetching.http import FetchError
from webapp.fetching.models import Host
from webapp.fetching.polite import fetch

PRIVATE = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1%eth0 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:7f00:1:: ff0e::1"


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_loopback_and_link_local_addresses_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"])
def test_ordinary_addresses_are_public(address):
    assert is_public(address)


def test_loopback_is_refused_until_an_admin_allows_the_host_by_name(site, settings):
    settings.PRIVATE_HOSTS, site.pages["/"] = [], b"hello"
    with pytest.raises(FetchError, match="private network"):
        fetch(site.url)
    assert not site.requests
    Host.objects.update(allow_private=True)
    assert fetch(site.url).body == b"hello"


def test_a_redirect_is_checked_too(site, settings):
    settings.PRIVATE_HOSTS = ["localhost"]
    site.pages |= {
        "/away": (302, {"Location": f"{site.url}/inside"}, b""),
        "/file": (302, {"Location": "ftp://localhost/x"}, b""),
    }
    with pytest.raises(FetchError, match="private network"):
        fetch(f"http://localhost:{site.port}/away")
    with pytest.raises(FetchError, match="not an http or https address"):
        fetch(f"http://localhost:{site.port}/file")
    assert "/inside" not in site.paths()


@pytest.mark.parametrize("zipped", [False, True])
def test_a_response_past_the_limit_is_refused(site, zipped):
    body = bytes(http.MAX_BYTES + 1)
    site.pages["/"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(body)) if zipped else body
    with pytest.raises(FetchError, match="more than 15 MiB"):
        fetch(site.url)


@pytest.mark.parametrize(
    "opening", [b"", b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"], ids=["silent", "headers", "body"]
)
def test_a_silent_or_dripping_server_fails_by_the_deadline(site, monkeypatch, opening):
    def drip(request):
        request.wfile.write(opening)
        while not site.stopping.wait(0.1):
            request.wfile.write(opening and b"x")

    monkeypatch.setattr(http, "MAX_SECONDS", 0.7)
    site.pages["/"] = drip
    with pytest.raises(FetchError, match="did not finish answering"):
        fetch(site.url)


def test_robots_txt_is_obeyed(site):
    site.pages |= {"/robots.txt": b"User-agent: *\nDisallow: /private", "*": b"hello"}
    with pytest.raises(FetchError, match=r"robots\.txt"):
        fetch(f"{site.url}/private/page")
    assert (fetch(f"{site.url}/open").body, site.paths()) == (b"hello", ["/open"])


def test_a_host_gets_one_request_at_a_time(site):
    inside, seen = [], []

    def slow(request):
        inside.append(1)
        time.sleep(0.05)
        seen.append(len(inside))
        inside.pop()
        return b"hello"

    def visit(_):
        fetch(site.url, patience=30)
        connection.close()

    site.pages["/"] = slow
    list(ThreadPoolExecutor(4).map(visit, range(4)))
    assert seen == [1] * 4
