"""Counts by day, gathered into bars of a readable width."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from search.engine import Counts

# The unit of a bar, for spans of up to so many days.
UNITS = (("day", 100), ("week", 730), ("month", 3700), ("year", 10**7))


@dataclass(frozen=True)
class Bins:
    unit: str

    @classmethod
    def covering(cls, days: Iterable[int]) -> "Bins":
        listed = list(days) or [0]
        return cls(next(unit for unit, most in UNITS if max(listed) - min(listed) <= most))

    def start(self, number: int) -> date:
        day = date.fromordinal(number)
        if self.unit == "week":
            return day - timedelta(day.weekday())
        return day if self.unit == "day" else day.replace(day=1, month=day.month if self.unit == "month" else 1)

    def end(self, start: date) -> date:
        """The last day of the bar that begins at `start`."""
        beyond = start.toordinal() + {"day": 1, "week": 7, "month": 31, "year": 366}[self.unit]
        return self.start(beyond) - timedelta(1)


def timeline(days: Mapping[str, Counts], labels: Mapping[str, str]) -> dict[str, Any] | None:
    """The numbers behind a stacked bar chart, or None when nothing is dated."""
    bins = Bins.covering(day for counts in days.values() for day, _ in counts)
    series = {name: Counter[date]() for name in days}
    for name, counts in days.items():
        for day, count in counts:
            series[name][bins.start(day)] += count
    starts = sorted({start for counts in series.values() for start in counts})
    if not starts:
        return None
    return {
        "unit": bins.unit,
        "starts": [start.isoformat() for start in starts],
        "ends": [bins.end(start).isoformat() for start in starts],
        "series": [
            {"name": name, "label": labels[name], "counts": [counts[start] for start in starts]}
            for name, counts in series.items()
        ],
    }
