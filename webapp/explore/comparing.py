"""Sets two to four searches, outlets, periods or values of a column side by side."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta

from analysis.shares import Share
from search.engine import ALL_VALUES
from webapp.corpus.engines import engine
from webapp.errors import Refusal
from webapp.searching.facets import Overview, overview
from webapp.searching.matches import Matches
from webapp.searching.selection import Selection, column_choice
from webapp.searching.timeline import Bins

MOST = 4
WAYS = {"q": "Searches", "source": "Outlets", "period": "Periods"}

_PART = r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?"


@dataclass(frozen=True)
class Compared:
    label: str
    selection: Selection
    overview: Overview
    coverage: Share
    """Its opinions, of all that the same outlet, period or column has on any subject."""
    all_days: dict[int, int]

    @property
    def sentiments(self) -> list[tuple[Any, Share]]:
        facet = next(each for each in self.overview.facets if each.name == "sentiment")
        return [(choice, Share(choice.count, self.overview.total)) for choice in facet.choices]

    @property
    def concepts(self) -> list[Any]:
        return next(each for each in self.overview.facets if each.name == "concept").choices[:5]


def period(text: str) -> tuple[date, date]:
    """From "2020", "2020-06" or "2020-01-15 to 2020-03"."""
    try:
        if match := re.fullmatch(rf"{_PART}(?:\s*(?:to|\.\.)\s*{_PART})?", text, re.ASCII):
            first, last = match.groups()[:3], match.groups()[3:] if match[4] else match.groups()[:3]
            since, until = (date(*(int(part or 1) for part in parts)) for parts in (first, last))
            return since, until if last[2] else until + relativedelta(month=until.month if last[1] else 12, day=31)
    except ValueError:
        pass
    raise Refusal(f"A period is written like 2020-06, or 2020-01-15 to 2020-03-31; not “{text[:50]}”.")


def _narrowed(base: Selection, way: str, value: str) -> Selection:
    if way == "q":
        return base.but(q=value)
    if way == "source":
        return base.but(source=(value,))
    if way == "period":
        since, until = period(value)
        return base.but(since=since, until=until)
    return base.but(
        column=(*(each for each in base.column if not each.startswith(f"{way}=")), column_choice(f"{way}={value}"))
    )


def compare(base: Selection, way: str, values: list[str]) -> list[Compared]:
    if len(values) > MOST:
        raise Refusal(f"Up to {MOST} things can be compared at once.")
    compared = []
    for value in values:
        selection = _narrowed(base, way, value)
        anything = replace(selection, q="", concept=(), story=(), topic=(), sentiment=(), time=())
        everything = engine().search(Matches(anything).opinions, facets={"day": ALL_VALUES})
        counts = overview(Matches(selection))
        compared.append(
            Compared(value, selection, counts, Share(counts.total, everything.total), dict(everything.facets["day"]))
        )
    return compared


def shares_over_time(compared: list[Compared]) -> dict[str, Any] | None:
    bins = Bins.covering((day for each in compared for day in each.all_days), most=40)
    series: list[dict[str, Any]] = []
    wholes = [bins.gather(each.all_days.items()) for each in compared]
    starts = sorted({start for whole in wholes for start in whole})
    for each, whole in zip(compared, wholes, strict=True):
        part: Counter[date] = bins.gather(pair for counts in each.overview.days.values() for pair in counts)
        percents = [round(100 * part[start] / whole[start], 2) if whole[start] else None for start in starts]
        series.append({"label": each.label, "counts": percents})
    return bins.chart(starts, series) if len(starts) > 1 else None
