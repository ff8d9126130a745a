"""Imports files into a collection, and takes an import back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from django.db import transaction

from webapp.corpus.models import Article, Collection
from webapp.corpus.removing import remove_articles
from webapp.errors import Refusal
from webapp.importing.documents import Incoming, Remark, documents
from webapp.importing.models import Import
from webapp.importing.rows import BadRow, InputFile
from webapp.importing.storing import Store, set_version
from webapp.jobs.queues import IMPORTS

# Small transactions, so that editors can save while SQLite takes an import.
BATCH = 200

Report = Callable[[str, BadRow | Remark], None]


def good_rows(
    files: Iterable[InputFile], date_order: str | None, columns: Mapping[str, str], report: Report
) -> Iterator[Incoming]:
    """The usable rows of all the files. A lone file that is refused stops here; one of several is only named."""
    found, refusals = 0, []
    for file in files:
        try:
            for each in documents(file, date_order, lambda problem, name=file.name: report(name, problem), columns):  # type: ignore[misc]
                found += 1
                yield each
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0] if len(refusals) == 1 else Refusal("\n".join(map(str, refusals)))
    if not found:
        raise Refusal("There is no row that can be used.")


def store_documents(
    incoming: Iterable[Incoming],
    collection: Collection,
    record: Import | None = None,
    progress: Callable[[Counter[str]], object] = lambda counts: None,
) -> Counter[str]:
    """How many were new, corrected and unchanged."""
    store = Store(collection, record)
    batch: list[Article] = []
    try:
        for each in incoming:
            batch.append(each.article)
            if len(batch) == BATCH:
                full, batch = batch, []
                store.add(full)
                progress(store.counts)
    except Refusal:
        # A later file's refusal does not cost the earlier ones' rows.
        store.add(batch)
        progress(store.counts)
        raise
    else:
        store.add(batch)
    finally:
        IMPORTS.nudge()
    progress(store.counts)
    return store.counts


def undo(record: Import) -> None:
    """Remove what it added, and give what it corrected its old text back, unless a later import has changed that."""
    remove_articles(Article.objects.filter(effects__source=record, effects__before__isnull=True))
    for effect in record.effects.order_by("-id").iterator():
        with transaction.atomic():
            if later := effect.article.effects.filter(id__gt=effect.pk).order_by("id").first():
                later.before = effect.before
                later.save()
            else:
                set_version(effect.article_id, effect.before or {})
            effect.delete()
    Import.objects.filter(pk=record.pk).update(state=Import.State.UNDONE, content=b"")
    Collection.objects.filter(imports=record, articles=None).update(columns={})
