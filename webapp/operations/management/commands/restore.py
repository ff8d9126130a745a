from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from webapp.importing.console import progress_bar
from webapp.install.command import InstallCommand
from webapp.operations.backup import contents
from webapp.operations.restore import restore


class Command(InstallCommand):
    help = "Fill an empty install from a backup, whichever database made it."
    needs_install = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="lose what this install holds now")

    def handle(self, *, file: Path, replace: bool, **_: Any) -> None:
        with progress_bar("Restoring", unit="rows") as bar:
            manifest = restore(file, replace, bar.update)
        self.stdout.write(f"Restored {contents(manifest)}, as they stood at {manifest['made'][:19]} UTC.")
