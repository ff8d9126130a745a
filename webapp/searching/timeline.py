"""Counts by day, gathered into bars of a readable width."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from search.engine import Counts

UNIT_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}


@dataclass(frozen=True)
class Bins:
    unit: str

    @classmethod
    def covering(cls, days: Iterable[int], most: int = 100) -> "Bins":
        """The finest unit that gives no more than `most` bars."""
        listed = list(days) or [0]
        return cls(next((unit for unit, size in UNIT_DAYS.items() if max(listed) - min(listed) <= most * size), "year"))

    def start(self, number: int) -> date:
        day = date.fromordinal(number)
        if self.unit == "week":
            return day - timedelta(day.weekday())
        return day if self.unit == "day" else day.replace(day=1, month=day.month if self.unit == "month" else 1)

    def end(self, start: date) -> date:
        """The last day of the bar that begins at `start`."""
        beyond = start.toordinal() + UNIT_DAYS[self.unit]
        return self.start(beyond) - timedelta(1)

    def gather(self, counts: Iterable[tuple[int, int]]) -> Counter[date]:
        bars = Counter[date]()
        for day, count in counts:
            bars[self.start(day)] += count
        return bars

    def chart(self, starts: list[date], series: list[dict[str, Any]]) -> dict[str, Any]:
        ends = [self.end(start).isoformat() for start in starts]
        return {"unit": self.unit, "starts": [start.isoformat() for start in starts], "ends": ends, "series": series}


def timeline(days: Mapping[str, Counts], labels: Mapping[str, str]) -> dict[str, Any] | None:
    """The numbers behind a stacked bar chart, or None when nothing is dated."""
    bins = Bins.covering(day for counts in days.values() for day, _ in counts)
    series = {name: bins.gather(counts) for name, counts in days.items()}
    starts = sorted({start for counts in series.values() for start in counts})
    rows = [
        {"name": name, "label": labels[name], "counts": [each[start] for start in starts]}
        for name, each in series.items()
    ]
    return bins.chart(starts, rows) if starts else None
