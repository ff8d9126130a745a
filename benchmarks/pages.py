"""Times every page, API call and reading command of an install, by following its links as an admin.

Usage: python -m benchmarks.pages INSTALL_FOLDER SUBJECT... It adds an account to that install, so give it a copy.
"""

import html
import json
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import numpy as np

from benchmarks.machine import Machine, wait_until

VISITS = 12
OPENINGS = (
    *("/", "/reviews?wish=clean+room,+near+the+park", "/reviews/compare?entity=1&entity=2", "/admin/"),
    *("/api/v1/stories", "/api/v1/entities?wish=free+parking", "/readyz"),
)
FOR_EACH_SUBJECT = (
    *("/search?q={}", "/complete?q={}", "/advocate?subject={}", "/compare?q={}&q=tax"),
    *("/api/v1/search?q={}", "/api/v1/concepts?q={}"),
)
SIGN_IN = """
from django.test import Client
admin, _ = User.objects.get_or_create(username="timer", is_staff=True, is_superuser=True)
(client := Client()).force_login(admin, "django.contrib.auth.backends.ModelBackend")
print(client.cookies["sessionid"].value)
"""


def kind_of(address: str) -> str:
    """Addresses that differ only in what they show are of one kind."""
    parts = urlsplit(address)
    path = re.sub(r"/(?!v1)[^/]*\d[^/]*", "/…", parts.path)
    return (
        "/admin/…"
        if path.startswith("/admin/")
        else "".join([path, *(f" {t}" for t in parse_qs(parts.query).get("tab", []))])
    )


def crawl(starts: Iterable[str], fetch: Callable[[str], str], visits: int) -> None:
    """Fetch up to this many different addresses of each kind that links lead to."""
    rng, seen, done = random.Random(0), set[str](), defaultdict[str, int](int)
    waiting: dict[str, list[str]] = defaultdict(list)

    def add(addresses: Iterable[str]) -> None:
        for address in addresses:
            if address not in seen and re.match(r"/(?!/|static/)", address):
                seen.add(address)
                waiting[kind_of(address)].append(address)

    add(starts)
    while kinds := [kind for kind, addresses in waiting.items() if addresses and done[kind] < visits]:
        for kind in kinds:
            done[kind] += 1
            address = waiting[kind].pop(rng.randrange(len(waiting[kind])))
            links = re.findall(r'(?:href|hx-get)="([^"#]+)', fetch(address))
            add(urljoin(address, html.unescape(link)) for link in links)


def until_stances(machine: Machine, query: str) -> None:
    page = machine.request(f"/search?{urlencode({'q': query})}")[1]
    while waiting := re.search(r'class="stances waiting"[^>]*hx-get="([^"]+)"', page):
        page = machine.request(html.unescape(waiting[1]), HX_Request="true")[1]


def main(folder: str, *subjects: str) -> None:
    times: dict[str, list[tuple[float, str]]] = defaultdict(list)

    def timed(kind: str, what: str, work: Callable[[], object]) -> None:
        began = time.perf_counter()
        work()
        times[kind].append((1000 * (time.perf_counter() - began), what))

    def fetch(address: str) -> str:
        began, (status, text) = time.perf_counter(), machine.request(address, Cookie=f"sessionid={session}")
        times[kind_of(address) + ("" if status == 200 else f": {status}")].append(
            (1000 * (time.perf_counter() - began), address)
        )
        return text

    with Machine(Path(folder)) as machine:
        machine.output("prepare")
        session = machine.output("shell", "--verbosity=0", "-c", SIGN_IN).strip()
        for subject in subjects:
            timed("`search` command", subject, lambda q=subject: machine.output("search", q))  # type: ignore[misc]
        timed("`stories` command", "", lambda: machine.output("stories"))
        timed("`serve`, until the front page", "", lambda: (machine.serve(), machine.request("/")))
        wait_until(lambda: json.loads(machine.request("/readyz")[1])["workers"])
        time.sleep(10)
        typed = [page.format(urlencode({"": each})[1:]) for page in FOR_EACH_SUBJECT for each in subjects]
        crawl([*OPENINGS, *typed], fetch, VISITS)
    print("| what | times | median, ms | 95th percentile | the slowest |\n| --- | --- | --- | --- | --- |")
    figures = {kind: np.percentile([taken for taken, _ in each], [50, 95]) for kind, each in times.items()}
    for kind, (median, most) in sorted(figures.items(), key=lambda pair: -pair[1][1]):
        print(f"| {kind} | {len(times[kind])} | {median:.0f} | {most:.0f} | {max(times[kind])[1][:90]} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
