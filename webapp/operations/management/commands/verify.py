from typing import Any

from django.core.management.base import CommandParser

from search.engine import IndexDamaged
from webapp.corpus import indexing
from webapp.corpus.models import Article
from webapp.errors import Refusal
from webapp.importing.console import progress_bar
from webapp.install.command import InstallCommand
from webapp.operations.verifying import check_database_file, compare, mend


class Command(InstallCommand):
    help = "Compare the search index with the database, and mend it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="mend nothing, and exit with 1 on a difference")

    def handle(self, *, check: bool, **_: Any) -> None:
        check_database_file()
        try:
            with progress_bar("Comparing", Article.objects.count()) as bar:
                found = compare(bar.update)
        except IndexDamaged:
            if check:
                raise
            indexing.rebuild()
            self.stdout.write("The index could not be read, and was built anew.")
            return
        if not found.wrong and not found.strays:
            self.stdout.write(f"The index agrees with the database on all {found.checked:,} searchable articles.")
            return
        faults = (
            f"{len(found.wrong):,} of {found.checked:,} articles wrong, and {len(found.strays):,} that were deleted"
        )
        if check:
            raise Refusal(f"The index has {faults}.")
        mend(found)
        self.stdout.write(f"The index had {faults}. It is mended.")
