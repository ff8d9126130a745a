"""Scores article extraction on real pages, and loads real feeds and lists.

Usage: python -m benchmarks.sources DATA_FOLDER
"""

import gzip
import json
import re
import statistics
import sys
from collections import Counter
from pathlib import Path

import django

from webapp.errors import Refusal
from webapp.importing.pages import article_of, decoded
from webapp.sources.parsing import parse_feed


def runs_of_four(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(max(len(words) - 3, bool(words))))


def extraction(folder: Path) -> str:
    precisions, recalls = [], []
    for name, truth in json.loads((folder / "ground-truth.json").read_bytes()).items():
        page = decoded(gzip.decompress((folder / f"html/{name}.html.gz").read_bytes()), "text/html; charset=utf-8")
        found, wanted = runs_of_four(article_of(page, truth["url"])["text"]), runs_of_four(truth["articleBody"])
        recalls.append((found & wanted).total() / wanted.total())
        precisions += [(found & wanted).total() / found.total()] if found else []
    return f"extraction F1 {statistics.harmonic_mean([statistics.mean(precisions), statistics.mean(recalls)]):.3f}"


def main(data: str) -> None:
    django.setup()
    from webapp.sources.following import read_opml

    folder = Path(data, "ingest")
    print(extraction(folder / "pages"))
    feeds, lists = sorted(folder.glob("feeds/*/*")), sorted(folder.glob("opml/**/*.opml"))
    counts = Counter[str]()
    for path in feeds + lists:
        try:
            if path in feeds:
                counts.update(feeds=1, items=len(parse_feed(path.read_bytes(), "https://feed.example/").entries))
            else:
                counts.update(lists=1, addresses=len(read_opml(path.read_bytes())[0]))
        except Refusal as refusal:
            print(f"{path.name}: {refusal}")
    print(f"of {len(feeds)} feeds and {len(lists)} lists, these load: {dict(counts)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
