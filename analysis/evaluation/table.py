"""A table of figures, printed as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sklearn.metrics import f1_score

OURS = "Standpoints"


@dataclass
class Table:
    title: str
    rows: dict[str, dict[str, float]] = field(default_factory=dict)

    def add(self, system: str, figures: dict[str, float]) -> None:
        self.rows.setdefault(system, {}).update(figures)

    def __str__(self) -> str:
        columns = list(dict.fromkeys(name for figures in self.rows.values() for name in figures))
        lines = [[self.title, *columns], ["---"] * (len(columns) + 1)]
        lines += [[name, *(f"{row[c]:.3f}" if c in row else "" for c in columns)] for name, row in self.rows.items()]
        return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def macro_f1(wanted: Sequence[Any], found: Sequence[Any]) -> float:
    return float(f1_score(wanted, found, average="macro", labels=sorted(set(wanted)), zero_division=0))
