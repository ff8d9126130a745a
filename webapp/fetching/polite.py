"""Fetches as a good guest: one request at a time for each host, obeying robots.txt and Retry-After."""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import urljoin

from django.conf import settings
from django.utils import timezone
from protego import Protego
from urllib3.util import Url

from webapp.fetching import http
from webapp.fetching.http import FetchError, Response, web_address
from webapp.fetching.models import Host
from webapp.jobs.claims import claimed

MAX_REDIRECTS = 6
USUAL_PATIENCE = 2
ROBOTS_SECONDS = 24 * 3600
ROBOTS_BYTES = 512 * 2**10
USUAL_WAIT, LONGEST_WAIT = timedelta(minutes=5), timedelta(days=7)


class NotNow(FetchError):
    """Nothing is wrong with the address; its host is busy, or has asked us to wait."""

    def __init__(self, message: str, until: datetime, was_asked: bool = True) -> None:
        super().__init__(message)
        self.until = until
        self.was_asked = was_asked


def fetch(url: str, headers: Mapping[str, str] | None = None, patience: float = USUAL_PATIENCE) -> Response:
    """The answer, after any redirects, if it is 200 or 304. `patience` is how long to wait for a busy host."""
    response = _follow(web_address(url), headers or {}, patience, obey_robots=True)
    if response.status not in (200, 304):
        raise FetchError(f"{web_address(response.url).host} answered with status {response.status}.")
    return response


def _follow(url: Url, headers: Mapping[str, str], patience: float, obey_robots: bool) -> Response:
    seconds = float(http.MAX_SECONDS)
    for _ in range(MAX_REDIRECTS):
        if obey_robots and not _robots(url, patience).can_fetch(url.url, http.AGENT):
            raise FetchError(f"The robots.txt of {url.host} does not allow {url.request_uri[:100]}.")
        response, took = _in_turn(url, headers, seconds, patience)
        if response.status not in (301, 302, 303, 307, 308) or "Location" not in response.headers:
            return response
        try:
            url, seconds = web_address(urljoin(url.url, response.headers["Location"])), max(seconds - took, 0.1)
        except ValueError:
            raise FetchError(f"{url.host} redirects to an address that is not valid.") from None
    raise FetchError(f"{url.host} redirects more than {MAX_REDIRECTS} times.")


def _in_turn(url: Url, headers: Mapping[str, str], seconds: float, patience: float) -> tuple[Response, float]:
    rows, gives_up = (
        Host.objects.filter(pk=Host.objects.get_or_create(name=url.host)[0].pk),
        time.monotonic() + patience,
    )
    while True:
        with claimed(rows, 1) as mine:
            for host in mine:
                began, until = time.monotonic(), host.not_before
                if not until or until <= timezone.now():
                    allowed = host.allow_private or host.name in settings.PRIVATE_HOSTS
                    response = http.request(url, headers, seconds, allowed)
                    if response.status != 429 and not (response.status == 503 and "Retry-After" in response.headers):
                        return response, time.monotonic() - began
                    rows.update(not_before=(until := _retry_time(response.headers.get("Retry-After", ""))))
                raise NotNow(f"{host} asked us to wait until {timezone.localtime(until):%d %b, %H:%M:%S}.", until)
        if time.monotonic() > gives_up:
            raise NotNow(f"Another request to {url.host} is under way.", timezone.now() + timedelta(seconds=1), False)
        time.sleep(0.1)


def _retry_time(header: str) -> datetime:
    now, wait = timezone.now(), USUAL_WAIT
    with suppress(ValueError, OverflowError):
        if header.strip().isdecimal():
            wait = timedelta(seconds=min(int(header), 10**9))
        else:
            then = parsedate_to_datetime(header)
            wait = then.replace(tzinfo=then.tzinfo or UTC) - now
    return now + min(max(wait, timedelta(seconds=1)), LONGEST_WAIT)


def _robots(url: Url, patience: float) -> Protego:
    address = url._replace(path="/robots.txt", query=None)
    known = Host.objects.get_or_create(name=url.host)[0].robots
    read_at, rules = known.get(address.url, (0, ""))
    if time.time() - read_at > ROBOTS_SECONDS:
        response = _follow(address, {}, patience, obey_robots=False)
        # RFC 9309: a missing file allows everything, and a failing server nothing.
        if response.status >= 500:
            raise FetchError(f"{url.host} answered with status {response.status}.")
        rules = response.body[:ROBOTS_BYTES].decode("utf-8-sig", "replace") if response.status == 200 else ""
        Host.objects.filter(pk=url.host).update(robots=known | {address.url: (time.time(), rules.replace("\0", ""))})
    return Protego.parse(rules)
