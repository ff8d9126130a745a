"""Stores uploads, and undoes imports."""

import logging
from collections import Counter
from dataclasses import asdict

from django.db.models import QuerySet

from webapp.errors import Refusal
from webapp.importing.documents import Remark
from webapp.importing.files import unpack
from webapp.importing.ingest import good_rows, store_documents, undo
from webapp.importing.models import Import
from webapp.importing.rows import BadRow
from webapp.jobs.attempts import attempt
from webapp.jobs.claims import claimed, unclaimed

log = logging.getLogger(__name__)

MAX_PROBLEMS = 20_000


class Cancelled(Exception):
    pass


def waiting() -> QuerySet[Import]:
    return Import.objects.filter(state__in=[Import.State.QUEUED, Import.State.UNDOING]).order_by("id")


def pending() -> bool:
    return unclaimed(waiting()).exists()


def step() -> bool:
    with claimed(waiting().filter(state=Import.State.UNDOING), 1) as mine:
        for record in mine:
            undo(record)
    return bool(mine) or attempt(
        waiting().filter(state=Import.State.QUEUED), 1, lambda one: _store_upload(*one), _give_up
    )


def _give_up(record: Import, cause: str) -> None:
    """The file is kept, so that it can be tried again."""
    log.warning("The upload %s failed: %s", record, cause)
    Import.objects.filter(pk=record.pk, state=Import.State.QUEUED).update(state=Import.State.FAILED, error=cause)


def _store_upload(record: Import) -> None:
    queued = Import.objects.filter(pk=record.pk, state=Import.State.QUEUED)
    problems: list[dict[str, object]] = []
    left_out = Counter[str]()

    def report(file: str, problem: BadRow | Remark) -> None:
        left_out["left out"] += isinstance(problem, BadRow)
        if len(problems) < MAX_PROBLEMS:
            problems.append({"file": file, "content": "", "kept": isinstance(problem, Remark), **asdict(problem)})

    def progress(counts: Counter[str]) -> None:
        if not queued.update(counts=counts + left_out):
            raise Cancelled

    try:
        if record.collection is None:
            raise Refusal("No collection was chosen.")
        rows = good_rows(unpack(record.name, bytes(record.content)), record.date_order, record.columns, report)
        store_documents(rows, record.collection, record, progress)
        queued.update(state=Import.State.STORED, problems=problems, content=b"")
    except Refusal as refusal:
        queued.update(state=Import.State.FAILED, problems=problems, content=b"", error=str(refusal))
    except Cancelled:
        log.info("The import of %s was cancelled.", record)
