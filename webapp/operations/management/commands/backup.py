from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from webapp.importing.console import progress_bar
from webapp.install.command import InstallCommand
from webapp.operations.backup import contents, write_backup


class Command(InstallCommand):
    help = "Write the whole install to one file. It may go on running meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        with progress_bar("Saving", unit="rows") as bar:
            manifest = write_backup(file, bar.update)
        self.stdout.write(f"{file} holds {contents(manifest)} ({file.stat().st_size / 2**20:,.1f} MiB).")
