from itertools import islice
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from webapp.accounts.roles import adds_articles
from webapp.corpus.models import Article, Collection, State
from webapp.errors import Refusal
from webapp.importing import dates
from webapp.importing.documents import date_order_of, storable
from webapp.importing.files import FORMATS, unpack
from webapp.importing.models import Import
from webapp.importing.rows import COLUMN_NAMES, Row, recognise
from webapp.importing.storing import collection_named
from webapp.jobs.queues import IMPORTS
from webapp.posted import line
from webapp.searching.exports import download

MAX_UPLOAD_BYTES = 100 * 2**20
PREVIEW_ROWS, LISTED = 5, 50


def collection_names() -> list[str]:
    return list(Collection.objects.filter(is_sample=False).values_list("name", flat=True))


@adds_articles
def imports(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        listed = Import.objects.defer("content", "problems").select_related("collection")[:LISTED]
        return render(
            request, "importing/imports.html", {"imports": listed, "formats": FORMATS, "limit": MAX_UPLOAD_BYTES}
        )
    upload = request.FILES.get("file")
    if upload is None or (upload.size or 0) > MAX_UPLOAD_BYTES:
        raise Refusal(f"Choose a file of up to {MAX_UPLOAD_BYTES >> 20} MiB. `standpoints ingest` takes larger ones.")
    name, content = storable(str(upload.name)), upload.read()
    next(unpack(name, content), None)
    return redirect(Import.objects.create(name=name, content=content, state=Import.State.PREVIEW))


def _preview(record: Import) -> dict[str, Any]:
    """The first rows of the first file, how their columns are understood, and any doubt about the dates."""
    for file in unpack(record.name, bytes(record.content)):
        if rows := [row for row in islice(file.rows(), PREVIEW_ROWS) if isinstance(row, Row)]:
            break
    else:
        return {"names": []}
    names = list(dict.fromkeys(name for row in rows for name in row.cells))
    understood = recognise(names, record.columns)
    doubt = ""
    try:
        date_order_of(file, record.columns)
    except dates.AmbiguousDates as error:
        doubt = error.question
    return {
        "names": names,
        "rows": [[row.cells.get(name) for name in names] for row in rows],
        "fields": [] if file.is_document else [(field, understood.get(field)) for field in COLUMN_NAMES],
        "understood": understood,
        "doubt": doubt,
        "orders": dates.ORDERS,
        "collections": collection_names(),
    }


def _start(request: HttpRequest, record: Import) -> str:
    """Queue the import, or say what must be settled first."""
    guessed = _preview(record).get("understood", {})
    chosen = {field: line(request, field, 500) for field in COLUMN_NAMES if field in request.POST}
    record.columns |= {
        field: name for field, name in chosen.items() if name != " ".join(guessed.get(field, "").split())
    }
    record.date_order = line(request, "dates") if line(request, "dates") in dates.ORDERS else ""
    record.save(update_fields=["columns", "date_order"])
    preview = _preview(record)
    if "text" not in preview.get("understood", {}):
        return "Choose the column that holds the text."
    if preview["doubt"] and not record.date_order:
        return "Say how the dates are written."
    collection = collection_named(line(request, "collection", 100))
    Import.objects.filter(pk=record.pk, state=Import.State.PREVIEW).update(
        state=Import.State.QUEUED, collection=collection
    )
    return ""


@adds_articles
def one_import(request: HttpRequest, key: int) -> HttpResponse:
    record, unsettled = get_object_or_404(Import.objects.defer("content"), pk=key), ""
    if request.method == "POST":
        if request.POST.get("action") == "undo":
            Import.objects.filter(pk=key).exclude(state=Import.State.UNDONE).update(state=Import.State.UNDOING)
        elif record.state == Import.State.PREVIEW:
            unsettled = _start(request, record)
        if not unsettled:
            IMPORTS.nudge()
            return redirect(record)
    if record.state == Import.State.PREVIEW:
        context = {"record": record, "unsettled": unsettled, "collection": request.POST.get("collection", "default")}
        return render(request, "importing/preview.html", context | _preview(record))
    articles = Article.objects.filter(effects__source=record)
    total, left = articles.count(), articles.filter(state__lt=State.READY).count()
    progress = {
        "record": record,
        "total": total,
        "labels": record.effects.filter(before__isnull=True).aggregate(all=Count("article__labels"))["all"],
        "done": total - left,
        "failed": articles.filter(state=State.FAILED).only("given_id", "error")[:LISTED],
        "busy": left or record.state in (Import.State.QUEUED, Import.State.UNDOING),
    }
    return render(request, "importing/import.html", progress)


@adds_articles
def rejected_rows(request: HttpRequest, key: int) -> StreamingHttpResponse:
    problems = get_object_or_404(Import.objects.defer("content"), pk=key).problems
    return download("rejected", "csv", ("file", "place", "cause", "kept", "content"), problems)
