"""Reads the labelled sets that training and evaluation use."""

import json
import lzma
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]

HELD_OUT_SUBJECTS = 14
HELD_OUT_HOTELS = 4
PRODUCT_DOMAINS = ("beauty", "electronics", "fashion", "home")


def rows(data: Path, name: str) -> list[Row]:
    """The rows of `NAME.jsonl` or `NAME.jsonl.xz` in the data folder."""
    plain = data / f"{name}.jsonl"
    content = plain.read_bytes() if plain.exists() else lzma.decompress((data / f"{name}.jsonl.xz").read_bytes())
    return [json.loads(line) for line in content.splitlines()]


def split_debates(data: Path) -> tuple[list[Row], list[Row]]:
    """The train debates, as those to learn from and those held out for choosing thresholds."""
    debates = rows(data, "stance/debates/train")
    subjects = [debate["subject"] for debate in debates]
    once = sorted(subject for subject in subjects if subjects.count(subject) == 1)
    held_out = set(random.Random(0).sample(once, HELD_OUT_SUBJECTS))
    return (
        [debate for debate in debates if debate["subject"] not in held_out],
        [debate for debate in debates if debate["subject"] in held_out],
    )


def split_hotels(data: Path) -> tuple[list[list[Row]], list[list[Row]]]:
    """Each hotel's clustered phrases: the hotels to learn from, and those held out to measure on."""
    phrases = rows(data, "reviews/explainit/clusters/all")
    # The file is ordered by cluster, which would give the answer away.
    random.Random(0).shuffle(phrases)
    names = sorted({phrase["hotel"] for phrase in phrases})
    hotels = [[phrase for phrase in phrases if phrase["hotel"] == name] for name in names]
    return hotels[HELD_OUT_HOTELS:], hotels[:HELD_OUT_HOTELS]


def product_reviews(data: Path) -> list[Row]:
    return [review for domain in PRODUCT_DOMAINS for review in rows(data, f"reviews/dmaste/{domain}/train")]


def training_passages(data: Path) -> list[Row]:
    """The BBC rows are for non-commercial use, so shipped models leave them out."""
    return [row for row in rows(data, "opinion/passages/train") if not row["article"].startswith("bbc-")]


def passage_text(passage: Row) -> tuple[str, list[tuple[int, int]]]:
    """A passage as running text with its paragraph breaks, and its sentences' spans in that."""
    text, spans, previous_end = "", [], None
    for sentence in passage["sentences"]:
        if previous_end is not None:
            text += "\n\n" if sentence["start"] - previous_end > 1 else " "
        spans.append((len(text), len(text) + len(sentence["text"])))
        text += sentence["text"]
        previous_end = sentence["end"]
    return text, spans


def news(data: Path, years: str = "*") -> Iterator[Row]:
    """The AllSides articles of the files that match `years`."""
    for path in sorted((data / "news/allsides").glob(f"{years}.jsonl.xz")):
        yield from rows(data, f"news/allsides/{path.name.removesuffix('.jsonl.xz')}")
