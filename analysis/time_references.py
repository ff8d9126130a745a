"""Resolves a date that a sentence speaks of, such as "by next spring", against its day of publication."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# The middle month of each season, north of the equator.
_SEASONS = {"spring": 4, "summer": 7, "autumn": 10, "fall": 10, "winter": 1}
_NUMBERS = dict(
    zip("a one two three four five six seven eight nine ten twelve".split(), (1, *range(1, 11), 12), strict=True)  # noqa: SIM905
)
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_COUNT, _UNIT = rf"(?P<count>\d\d?|{'|'.join(_NUMBERS)})", "(?P<unit>day|week|month|year|decade)s?"
_WHEN = r"(?P<which>(?i:next|last|this|in|by|until|before|on|come))"
_REFERENCES = [
    re.compile(rf"\b{pattern}\b")
    for pattern in (
        rf"{_WHEN} (?P<month>{_MONTH}|(?:{'|'.join(_MONTHS)}|Sept)\.(?= \d))"
        r"(?: (?P<day>\d\d?)\b)?(?:,? (?P<year>\d{{4}}))?",
        rf"{_WHEN} (?:the )?(?P<season>{'|'.join(_SEASONS)})(?: (?:of )?(?P<year>\d{{4}})|(?! of))",
        r"(?i:in|by|until|before) (?P<end>the end of )?(?P<year>(?:19|20|21)\d\d)",
        r"(?i:by|at|before) (?P<end>the end of) (?P<which>the|this|next) (?P<unit>month|year)",
        rf"(?i:in|within)(?: the next)? {_COUNT} {_UNIT}",
        rf"{_COUNT} {_UNIT} (?P<which>ago|from now)",
        rf"(?<!the )(?P<which>(?i:next|last)) {_UNIT}",
        rf"{_WHEN} (?P<weekday>{'|'.join(_WEEKDAYS)})",
        r"(?P<near>(?i:tomorrow|yesterday))",
    )
]


class Reference(NamedTuple):
    words: str
    day: date
    """For a longer period, its middle."""


def time_reference(sentence: str, published: date, time: str) -> Reference | None:
    """`time` is the sentence's label, which says whether "in March" is the one before or the one after."""
    for pattern in _REFERENCES:
        for match in pattern.finditer(sentence):
            with suppress(ValueError, OverflowError):
                day = _resolve({k: v for k, v in match.groupdict().items() if v}, published, time == "past")
                # A prediction may recall a past date too, and "within a week" of a past event is no date.
                if {"future": day >= published, "past": day <= published}.get(time, True):
                    return Reference(match.group(), day)
    return None


def _resolve(parts: dict[str, str], published: date, is_past: bool) -> date:
    which = parts.get("which", "").lower()
    back = which in ("last", "ago") or (is_past and which != "next")
    if "near" in parts:
        return published + relativedelta(days=1 if parts["near"].lower() == "tomorrow" else -1)
    if "weekday" in parts:
        ahead = (_WEEKDAYS.index(parts["weekday"]) - published.weekday()) % 7
        return published + relativedelta(days=-(-ahead % 7) if back else ahead or 7 * (which == "next"))
    if "month" in parts or "season" in parts:
        return _yearly(parts, published, which, back)
    if "year" in parts:
        year = int(parts["year"])
        return date(year, 12, 31) if "end" in parts or (year == published.year and not back) else date(year, 7, 1)

    count = _NUMBERS.get(parts.get("count", "a")) or int(parts["count"])
    unit, count = ("year", 10 * count) if parts["unit"] == "decade" else (parts["unit"], count)
    if "end" in parts:
        count = which == "next"
    day = published + relativedelta(**{f"{unit}s": -count if which in ("last", "ago") else count})  # type: ignore[arg-type]
    if "end" in parts:
        return day + relativedelta(month=12 if unit == "year" else day.month, day=31)
    return day.replace(month=7, day=1) if parts["unit"] == "year" and "count" not in parts else day


def _yearly(parts: dict[str, str], published: date, which: str, back: bool) -> date:
    month = _SEASONS.get(parts.get("season", "")) or _MONTHS.index(parts["month"][:3]) + 1
    day = date(int(parts.get("year", published.year)), month, int(parts.get("day", 15)))
    if "year" in parts:
        return day
    # "Next spring", said in spring, is a year on; "this spring" is now.
    reach = 0 if "day" in parts else 46 if "season" in parts else 16
    options = [day + relativedelta(years=years) for years in (-1, 0, 1, 2)]
    current = [each for each in options if abs((each - published).days) <= reach]
    if current and which not in ("next", "last"):
        return min(current[0], published) if back else max(current[0], published)
    others = [each for each in options if each not in current]
    return (
        max(each for each in others if each < published) if back else min(each for each in others if each > published)
    )
