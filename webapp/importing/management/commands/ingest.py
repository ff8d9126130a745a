import time
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Sum

from webapp.corpus import pipeline
from webapp.corpus.models import State
from webapp.errors import Refusal
from webapp.importing.console import ConsoleFile, add_date_option, progress_bar
from webapp.importing.ingest import store_documents
from webapp.importing.rows import BadRow
from webapp.importing.storing import collection_named
from webapp.install.command import InstallCommand


class Command(InstallCommand):
    help = "Import JSON Lines or CSV files, and return when they are searchable. Run it again to resume."
    needs_broker = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--collection", default="default", metavar="NAME")
        add_date_option(parser)

    def handle(self, *, files: list[Path], collection: str, dates: str | None, **_: Any) -> None:
        began, counts, refusals = time.monotonic(), Counter[str](), []
        target = None
        for path in files:
            try:
                file = ConsoleFile(path, dates)
                target = collection_named(collection)
                with progress_bar(f"Storing {path.name}", file.rows) as bar:
                    counts += store_documents(file, target, bar.update).counts
                counts["left out"] += file.problems[BadRow]
            except Refusal as refusal:
                refusals.append(str(refusal))
        if target and not target.articles.exists():
            target.delete()
        elif target:
            with progress_bar("Reading", pipeline.unfinished().filter(collection=target).count()) as bar:
                pipeline.finish(target.articles.all(), lambda left: bar.update(bar.total - left - bar.n))
            for given_id, error in target.articles.filter(state=State.FAILED).values_list("given_id", "error"):
                self.stderr.write(f"Article {given_id} is not searchable: {error}. Import it again to retry.")
            ready = target.articles.filter(state=State.READY)
            opinions = ready.aggregate(total=Sum("opinions"))["total"] or 0
            self.stdout.write(
                ", ".join(f"{counts[name]:,} {name}" for name in ("new", "corrected", "unchanged", "left out"))
                + f". “{target}” has {ready.count():,} searchable articles with "
                + f"{opinions:,} opinions ({time.monotonic() - began:.0f} s)."
            )
        if refusals:
            raise Refusal("\n".join(refusals))
