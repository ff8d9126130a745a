"""Does the fetching jobs on several threads, so that a slow server holds up no other."""

import logging
import threading
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.db import connection

from webapp.jobs.claims import claimed, unclaimed

log = logging.getLogger(__name__)

THREADS = 12
# Each has `due()`, the rows that wait, and `work_on(row)`.
JOBS = ("webapp.sources.polling", "webapp.sources.items", "webapp.fetching.pictures")

_free_threads = threading.Semaphore(THREADS)


def _jobs() -> Iterator[Any]:
    return map(import_module, JOBS)


def pending() -> bool:
    return any(unclaimed(job.due()).exists() for job in _jobs())


def step() -> bool:
    """Starts a thread for each job that waits, and returns without waiting for them."""
    for _ in range(sum(unclaimed(job.due())[:THREADS].count() for job in _jobs())):
        if _free_threads.acquire(blocking=False):
            threading.Thread(target=_drain, name="fetching", daemon=True).start()
    return False


def work_once() -> bool:
    for job in _jobs():
        with claimed(job.due(), 1) as mine:
            if mine:
                job.work_on(mine[0])
                return True
    return False


def _drain() -> None:
    try:
        while work_once():
            pass
    except Exception:
        log.exception("A fetching job failed")
    finally:
        connection.close()
        _free_threads.release()
