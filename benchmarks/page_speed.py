"""Times searches and their stances on a running server.

Usage: python -m benchmarks.page_speed http://127.0.0.1:8000 SUBJECT...
"""

import html
import re
import statistics
import sys
import time
from urllib.parse import urlencode
from urllib.request import Request, urlopen

REPEATS = 5


def visit(server: str, subject: str) -> tuple[float, float]:
    """Milliseconds until the results and facets have come, and until the stances have."""
    began = time.perf_counter()
    page = urlopen(f"{server}/search?{urlencode({'q': subject})}").read().decode()
    results = time.perf_counter() - began
    while waiting := re.search(r'class="stances waiting"[^>]*hx-get="([^"]+)"', page):
        page = urlopen(Request(server + html.unescape(waiting[1]), headers={"HX-Request": "true"})).read().decode()
    return 1000 * results, 1000 * (time.perf_counter() - began)


def main(server: str, *subjects: str) -> None:
    print(
        "| subject | results, new | stances, new | results, again | stances, again |\n| --- | --- | --- | --- | --- |"
    )
    for subject in subjects:
        first, again = visit(server, subject), [visit(server, subject) for _ in range(REPEATS)]
        figures = [*first, *map(statistics.median, zip(*again, strict=True))]
        print(f"| {subject} | {' | '.join(f'{each:.0f} ms' for each in figures)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
