import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from analysis.stances.from_texts import as_opinions, stances_of
from webapp.errors import Refusal
from webapp.importing.console import ConsoleRows, add_file_options, progress_bar
from webapp.importing.dates import MONTH_FIRST
from webapp.importing.files import open_path
from webapp.importing.rows import InputFile, Row
from webapp.install.command import InstallCommand
from webapp.searching.display import SIDE_WORDS
from webapp.searching.matches import Matches
from webapp.searching.options import add_filter_options, selection_from
from webapp.stances.reports import as_json, full_report


class Command(InstallCommand):
    help = "Print where people stand on a subject, which is a thing or a claim."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("subject", metavar="SUBJECT")
        parser.add_argument("--from", dest="file", type=Path, metavar="FILE", help="each row is one opinion")
        parser.add_argument("--query", help="search for this, rather than for the subject")
        parser.add_argument("--quick", action="store_true", help="use the small side model alone")
        parser.add_argument("--json", action="store_true")
        add_filter_options(parser)
        add_file_options(parser)

    def handle(self, *, subject: str, file: Path | None, query: str | None, quick: bool, **options: Any) -> None:
        if not any(map(str.isalnum, subject)):
            raise Refusal("Give a subject, such as “tariffs” or “Tariffs hurt farmers”.")
        named = subject if file or query else ""
        selection = selection_from(options, q="" if file else query or subject, subject=named)
        if file:
            report = from_file(selection.subject, file, quick, options)
        else:
            with progress_bar("Taking sides", 0, "opinions") as bar:

                def progress(done: int, total: int) -> None:
                    bar.total = total
                    bar.update(done - bar.n)

                report = full_report(Matches(selection), quick, progress)
        report["subject"] = subject
        if options["json"]:
            self.stdout.write(json.dumps(report))
            return
        for stance in report["stances"]:
            size = f"{len(stance['opinions'])} opinions, {stance['voices']} voices"
            self.stdout.write(f"{SIDE_WORDS[stance['side']].upper()} ({size}) {', '.join(stance['keywords'])}")
            self.stdout.write("".join(f"    {opinion['text']}\n" for opinion in stance["opinions"][:3]) + "\n")
        self.stdout.write(f"{len(report['other']):,} opinions are in no stance.")


def from_file(subject: str, path: Path, quick: bool, options: dict[str, Any]) -> dict[str, Any]:
    # The dates are not used, so their order is no reason to stop.
    rows = list(
        ConsoleRows(
            map(_by_line, open_path(path)) if path.is_file() and path.suffix.lower() == ".txt" else open_path(path),
            options | {"dates": MONTH_FIRST},
        )
    )
    voices = [(row.article.authors, row.article.source) for row in rows]
    stances = stances_of(subject, as_opinions([row.article.text for row in rows], voices), quick)
    return as_json(subject, stances, {n: {"id": row.given_id, "text": row.article.text} for n, row in enumerate(rows)})


def _by_line(file: InputFile) -> InputFile:
    """In a plain text file, each line is one opinion."""
    if not file.is_document:
        return file
    lines = [line for row in file.rows() if isinstance(row, Row) for line in row.cells.get("text", "").split("\n")]
    rows = [
        Row(f"line {number}", {"id": number, "text": line.strip()})
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    return InputFile(file.name, lambda: iter(rows))
