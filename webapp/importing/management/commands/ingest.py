import time
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Sum

from webapp.corpus import pipeline
from webapp.corpus.models import Collection, State
from webapp.errors import Refusal
from webapp.importing.console import ConsoleRows, add_file_options, counting_down, progress_bar
from webapp.importing.files import FORMATS, open_path
from webapp.importing.ingest import store_documents
from webapp.importing.models import Import
from webapp.importing.rows import BadRow
from webapp.importing.storing import collection_named
from webapp.install.command import InstallCommand
from webapp.reviews import work as reviews
from webapp.reviews.models import Entity


class Command(InstallCommand):
    help = f"Import files, folders or zips ({FORMATS}), and return when all is searchable. Run it again to resume."
    needs_broker = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--collection", default="default", metavar="NAME")
        add_file_options(parser)

    def handle(self, *, files: list[Path], collection: str, **options: Any) -> None:
        began, counts, refusals = time.monotonic(), Counter[str](), []
        is_new, target = not Collection.objects.filter(name=collection.strip()).exists(), collection_named(collection)
        for path in files:
            record = Import.objects.create(name=path.name, collection=target, state=Import.State.STORED)
            try:
                store(path, target, record, options)
            except Refusal as refusal:
                refusals.append(str(refusal))
            counts += Counter(record.counts)
            if not record.effects.exists():
                record.delete()
        if is_new and not target.articles.exists():
            target.delete()
        else:
            self.wait_and_sum_up(target, counts, began)
        if refusals:
            raise Refusal("\n".join(refusals))

    def wait_and_sum_up(self, target: Collection, counts: Counter[str], began: float) -> None:
        with counting_down("Reading") as progress:
            pipeline.finish(target.articles.all(), progress)
        with counting_down("Mining", "reviews") as progress:
            reviews.finish(Entity.objects.all(), progress)
        for given_id, error in target.articles.filter(state=State.FAILED).values_list("given_id", "error"):
            self.stderr.write(f"Article {given_id} is not searchable: {error}. Import it again to retry.")
        ready = target.articles.filter(state=State.READY)
        opinions = ready.aggregate(total=Sum("opinions"))["total"] or 0
        self.stdout.write(
            ", ".join(f"{counts[name]:,} {name}" for name in ("new", "corrected", "unchanged", "left out"))
            + f". “{target}” has {ready.count():,} searchable articles with {opinions:,} opinions"
            + f" ({time.monotonic() - began:.0f} s)."
        )


def store(path: Path, target: Collection, record: Import, options: dict[str, Any]) -> None:
    rows = ConsoleRows(open_path(path), options)
    with progress_bar(f"Storing {path.name}") as bar:

        def progress(counts: Counter[str]) -> None:
            record.counts = counts + Counter({"left out": rows.problems[BadRow]})
            if not Import.objects.filter(pk=record.pk, state=Import.State.STORED).update(counts=record.counts):
                raise Refusal(f"The import of {path} was cancelled.")
            bar.update(counts.total() - bar.n)

        store_documents(rows, target, record, progress)
