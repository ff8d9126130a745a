"""What the commands that read files share."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from django.core.management.base import CommandParser
from tqdm import tqdm

from webapp.errors import Refusal
from webapp.importing.dates import ORDERS
from webapp.importing.documents import Incoming, Remark, documents
from webapp.importing.files import open_file
from webapp.importing.rows import BadRow

MAX_REMARKS = 20


def add_date_option(parser: CommandParser) -> None:
    parser.add_argument("--dates", choices=ORDERS, help="how to read a date such as 03/04/2020")


def progress_bar(action: str, total: int, unit: str = "articles") -> tqdm:
    # A log file gets a line now and then, not ten a second.
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(desc=action, total=total, unit=f" {unit}", mininterval=interval, maxinterval=interval, file=sys.stderr)


class ConsoleFile:
    """A file's good rows. The bad ones are named on standard error."""

    def __init__(self, path: Path, date_order: str | None) -> None:
        self.path = path
        self.problems: Counter[type] = Counter()
        self.rows, self._documents = documents(open_file(path), date_order, self._report)
        if not self.rows:
            raise Refusal(f"{path} has no rows.")

    def __iter__(self) -> Iterator[Incoming]:
        yield from self._documents
        if (unshown := self.problems[Remark] - MAX_REMARKS) > 0:
            tqdm.write(f"{self.path}: {unshown:,} more rows have a date or rating that was not used.", sys.stderr)
        if self.problems[BadRow] == self.rows:
            raise Refusal(f"{self.path} has no row that can be used.")

    def _report(self, problem: BadRow | Remark) -> None:
        self.problems[type(problem)] += 1
        if isinstance(problem, BadRow):
            tqdm.write(f"{self.path}, {problem.place}: left out, because {problem.cause}", sys.stderr)
        elif self.problems[Remark] <= MAX_REMARKS:
            tqdm.write(f"{self.path}, {problem.place}: {problem.cause}", sys.stderr)
