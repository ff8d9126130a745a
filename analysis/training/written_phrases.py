"""Model-written groups of phrases that say the same. Most are complaints, which the labelled hotels have few of."""

from itertools import product
from pathlib import Path
from typing import NamedTuple


class Group(NamedTuple):
    category: str
    tone: str
    phrases: list[tuple[str, str]]
    """Each is an opinion and its aspect."""


def written_groups() -> list[Group]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return [
        Group(category, tone, list(product(opinions.split(","), aspects.split(","))))
        for category, tone, opinions, aspects in (line.split("\t") for line in lines)
    ]
