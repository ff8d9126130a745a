from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from webapp.errors import Refusal
from webapp.install.command import InstallCommand

# Each table, and the module of `analysis.evaluation` that has it.
TABLES = {
    "debates": "stances",
    "arguments": "stances",
    "passages": "sentences",
    "subjectivity": "sentences",
    "targets": "stances",
    "articles": "articles",
    "stories": "collections",
    "topics": "collections",
    "spans": "reviews",
    "triplets": "reviews",
    "explanations": "reviews",
    "merges": "reviews",
}


class Command(InstallCommand):
    help = "Measure the models as they are served, beside the peers that are installed."
    needs_install = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
        parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))

    def handle(self, *, data: Path, only: list[str], **_: Any) -> None:
        for name in only:
            try:
                table = getattr(import_module(f"analysis.evaluation.{TABLES[name]}"), name)(data)
            except FileNotFoundError as error:
                raise Refusal(f"{error.filename} is missing. docs/figures.md lists the data sets.") from None
            self.stdout.write(f"{table}\n")
            self.stdout.flush()
