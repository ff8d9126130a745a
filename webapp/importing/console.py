"""What the commands that read files share."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from webapp.errors import Refusal
from webapp.importing.dates import ORDERS
from webapp.importing.documents import Incoming, Remark
from webapp.importing.ingest import good_rows
from webapp.importing.rows import COLUMN_NAMES, BadRow, InputFile

MAX_REMARKS = 20


def add_file_options(parser: CommandParser) -> None:
    parser.add_argument("--dates", choices=ORDERS, help="how to read a date such as 03/04/2020")
    parser.add_argument("--use", action="append", default=[], metavar="FIELD=COLUMN", help="as in --use text=Answer")


def progress_bar(action: str, total: int | None = None, unit: str = "articles") -> tqdm:
    # A log file gets a line now and then, not ten a second.
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(desc=action, total=total, unit=f" {unit}", mininterval=interval, maxinterval=interval, file=sys.stderr)


@contextmanager
def counting_down(action: str, unit: str = "articles") -> Iterator[Callable[[int], None]]:
    """A bar that is told how many are left, and shows only if there are any."""
    with ExitStack() as stack:
        bars: list[tqdm] = []

        def progress(left: int) -> None:
            if left and not bars:
                bars.append(stack.enter_context(progress_bar(action, left, unit)))
            for bar in bars:
                bar.update(max(bar.total - left - bar.n, 0))

        yield progress


class ConsoleRows:
    """The files' good rows. The bad ones are named on standard error."""

    def __init__(self, files: Iterable[InputFile], options: dict[str, Any]) -> None:
        self.problems: Counter[type] = Counter()
        columns = dict(each.partition("=")[::2] for each in options["use"])
        if unknown := columns.keys() - COLUMN_NAMES.keys():
            raise Refusal(f"--use takes one of {', '.join(COLUMN_NAMES)} before the “=”, not “{min(unknown)}”.")
        self._rows = good_rows(files, options["dates"], columns, self._report)

    def __iter__(self) -> Iterator[Incoming]:
        yield from self._rows
        if (unshown := self.problems[Remark] - MAX_REMARKS) > 0:
            tqdm.write(f"{unshown:,} more rows have a date or rating that was not used.", sys.stderr)

    def _report(self, file: str, problem: BadRow | Remark) -> None:
        self.problems[type(problem)] += 1
        if isinstance(problem, BadRow):
            tqdm.write(f"{file}, {problem.place}: left out, because {problem.cause}", sys.stderr)
        elif self.problems[Remark] <= MAX_REMARKS:
            tqdm.write(f"{file}, {problem.place}: {problem.cause}", sys.stderr)
