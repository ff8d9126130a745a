"""A few consecutive sentences, with whatever labels they have. Training and comparing both read these."""

from dataclasses import dataclass

from analysis.datasets import Row
from analysis.labels import Span


@dataclass
class Excerpt:
    text: str
    spans: list[Span]
    labels: list[Row]
    """For each sentence. A missing label is not trained on."""
    voices: tuple[str, ...] = ()
