"""Lets one process at a time work on a row, and frees the row when that process dies."""

import logging
import os
import socket
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from webapp.jobs.models import HEARTBEAT_SECONDS, SILENCE_MEANS_DEAD, Claimable, Worker, living_workers

log = logging.getLogger(__name__)
Row = TypeVar("Row", bound=Claimable)


def worker_prefix(process: int) -> str:
    return f"{socket.gethostname()[:100]}:{process}:"


@cache
def _name_of(process: int) -> str:
    return worker_prefix(process) + uuid.uuid4().hex[:6]


def worker_name() -> str:
    return _name_of(os.getpid())


@contextmanager
def surviving_outage() -> Iterator[None]:
    """For what must go on when the database is down or full, and catch up when it is back."""
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        log.warning("The database failed: %s", error)
        connection.close()


class Heartbeat:
    """Keeps this process's claims alive while any thread is inside it."""

    def __init__(self) -> None:
        self.queues: Sequence[str] = ()
        self.each_beat: Callable[[], None] = lambda: None
        self.unreleased: list[QuerySet[Any]] = []
        self._users = 0
        self._guard = threading.Lock()
        self._stop = threading.Event()

    def __enter__(self) -> None:
        with self._guard:
            if not self._users:
                with surviving_outage():
                    self._report()
                    Worker.objects.filter(seen__lt=timezone.now() - 100 * SILENCE_MEANS_DEAD).delete()
                self._stop = threading.Event()
                threading.Thread(target=self._beat, args=[self._stop], daemon=True).start()
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._users -= 1
            if not self._users:
                self._stop.set()
                Worker.objects.filter(name=worker_name()).delete()

    def _report(self) -> None:
        now = {"seen": timezone.now(), "queues": ",".join(self.queues)}
        Worker.objects.update_or_create(name=worker_name(), defaults=now)

    def _beat(self, stop: threading.Event) -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            with surviving_outage():
                self._report()
                while self.unreleased:
                    self.unreleased[0].update(claimed_by="")
                    del self.unreleased[0]
                self.each_beat()
        connection.close()


heartbeat = Heartbeat()


def unclaimed(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.exclude(claimed_by__in=living_workers().values("name"))


@contextmanager
def claimed(rows: QuerySet[Row], most: int) -> Iterator[list[Row]]:
    """The first `most` rows that nobody else is working on, held until the block ends."""
    if not unclaimed(rows).exists():
        yield []
        return
    everything = rows.model._default_manager
    keys: list[object] = []
    with heartbeat:
        try:
            with transaction.atomic():
                mine = list(unclaimed(rows).select_for_update(skip_locked=True, of=["self"])[:most])
                keys = [row.pk for row in mine]
                everything.filter(pk__in=keys).update(claimed_by=worker_name())
            yield mine
        finally:
            held = everything.filter(pk__in=keys, claimed_by=worker_name())
            try:
                held.update(claimed_by="")
            except (OperationalError, InterfaceError):
                # This process lives on, so the claim would never lapse.
                heartbeat.unreleased.append(held)
                raise
