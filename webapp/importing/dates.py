"""Reads dates a column at a time, since 03/04/2020 can only be understood beside its neighbours."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from dateutil import parser

from webapp.errors import Refusal

DAY_FIRST, MONTH_FIRST = ORDERS = ("day-first", "month-first")
EARLIEST = date(1800, 1, 1)

_NUMERIC = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([/.\- ]) ?(\d\d?)\2 ?(?:\d\d|\d{4})\b", re.ASCII)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


class AmbiguousDates(Refusal):
    def __init__(self, name: str, question: str) -> None:
        super().__init__(f"{name}: {question} Say which with --dates {DAY_FIRST} or --dates {MONTH_FIRST}.")
        self.question = question


def column_order(values: Iterable[tuple[str, str]], name: str) -> str:
    """Whether these (place, date) values put the day or the month first."""
    shown: dict[str, str] = {}
    doubtful = None
    for place, value in values:
        if match := _NUMERIC.match(value):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12) and max(first, second) <= 31:
                shown.setdefault(DAY_FIRST if first > 12 else MONTH_FIRST, f"{place} has “{value}”")
            elif first != second and 0 < first <= 12 and 0 < second <= 12:
                doubtful = doubtful or f"{place} has “{value}”"
    if doubtful and len(shown) != 1:
        mixed = f" ({' but '.join(shown.values())})" if shown else ""
        raise AmbiguousDates(name, f"{doubtful}, which could be day-first or month-first{mixed}.")
    return next(iter(shown), MONTH_FIRST)


def read_date(value: str, order: str) -> datetime | None:
    if re.fullmatch(r"\d{5}([.,]\d+)?", value, re.ASCII):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(value.replace(",", ".")) * 86400))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|1\d{12}", value, re.ASCII):
        return datetime.fromtimestamp(float(value) / (1000 if float(value) > 1e11 else 1), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(value)
    with suppress(ValueError, OverflowError, ArithmeticError), warnings.catch_warnings(action="ignore"):
        day_first = order == DAY_FIRST and bool(_NUMERIC.match(value))
        moment = parser.parse(value[:100], default=datetime(4, 1, 1), dayfirst=day_first)
        # The default's year shows that the value has none. An impossible zone fails when it is used.
        return moment if moment.year != 4 and moment.isoformat() else None
    return None


def as_text(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")


def credible_day(moment: datetime) -> date | None:
    """The day as its publisher wrote it, unless it is one that no article can have."""
    return moment.date() if EARLIEST <= moment.date() <= date.today() + timedelta(days=2) else None
