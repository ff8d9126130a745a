from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from webapp.importing.files import open_path
from webapp.install.command import InstallCommand
from webapp.labels.exchange import COLUMNS, import_labels, label_rows
from webapp.labels.models import Label
from webapp.searching.exports import csv_lines, json_lines


class Command(InstallCommand):
    help = "Print people's labels as JSON Lines or CSV, or store those of a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--csv", action="store_true")
        parser.add_argument("--import", dest="file", type=Path, metavar="FILE")

    def handle(self, *, csv: bool, file: Path | None, **_: Any) -> None:
        if file:
            stored, problems = import_labels(open_path(file), author=file.name)
            for problem in problems:
                self.stderr.write(f"{file}, {problem}")
            self.stdout.write(f"{stored:,} labels stored, {len(problems):,} rows left out.")
        else:
            rows = label_rows(Label.objects.all())
            for line in csv_lines(COLUMNS, rows) if csv else json_lines(rows):
                self.stdout.write(line)
