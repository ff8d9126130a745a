import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from analysis.findings import Document
from analysis.reading import Unreadable, read_documents
from analysis.report import as_json
from webapp.importing.console import ConsoleRows, add_file_options, progress_bar
from webapp.importing.dates import MONTH_FIRST
from webapp.importing.documents import Incoming
from webapp.importing.files import open_path
from webapp.install.command import InstallCommand

BATCH = 32


class Command(InstallCommand):
    help = "Read a file's documents and print the findings, a JSON line for each. Nothing is stored."
    needs_install = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        add_file_options(parser)

    def handle(self, *, file: Path, **options: Any) -> None:
        # The dates are not used, so their order is no reason to stop.
        remaining = iter(ConsoleRows(open_path(file), options | {"dates": MONTH_FIRST}))
        with progress_bar("Reading") as bar:
            while batch := list(islice(remaining, BATCH)):
                self.print_findings(batch)
                bar.update(len(batch))

    def print_findings(self, batch: Sequence[Incoming]) -> None:
        documents = [Document(each.article.text, each.article.title, each.article.authors) for each in batch]
        try:
            readings = read_documents(documents)
        except Unreadable as error:
            if len(batch) == 1:
                self.stderr.write(f"{batch[0].place}: left out, because {error}")
            else:
                for each in batch:
                    self.print_findings([each])
            return
        for each, document, reading in zip(batch, documents, readings, strict=True):
            self.stdout.write(json.dumps({"id": each.given_id, **as_json(document, reading)}))
