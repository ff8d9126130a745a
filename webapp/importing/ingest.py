"""Imports one file into a collection."""

from collections.abc import Callable, Iterable
from itertools import islice

from webapp.corpus.models import Collection
from webapp.importing.documents import Incoming
from webapp.importing.storing import Store
from webapp.jobs.queues import IMPORTS

# Small transactions, so that editors can save while SQLite takes an import.
BATCH = 200


def store_documents(
    incoming: Iterable[Incoming], collection: Collection, progress: Callable[[int], object] = lambda stored: None
) -> Store:
    store, remaining = Store(collection), iter(incoming)
    while batch := [each.article for each in islice(remaining, BATCH)]:
        store.add(batch)
        progress(len(batch))
    IMPORTS.nudge()
    return store
