"""Keeps Celery beat and the workers of a one-machine install running beside the web server."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery.beat import Service
from django.conf import settings

from webapp.celery import app
from webapp.jobs.claims import surviving_outage, worker_prefix
from webapp.jobs.models import Worker
from webapp.jobs.queues import FETCHING, IMPORTS, QUEUES, READERS, Queue

log = logging.getLogger(__name__)

# Pages come before stances, and stances before imports.
NICENESS = {READERS: 6, IMPORTS: 16, FETCHING: 6}


def _start(arguments: list[str]) -> subprocess.Popen[bytes]:
    paths = filter(None, [str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"STANDPOINTS_SUPERVISOR": str(os.getpid()), "PYTHONPATH": os.pathsep.join(paths)}
    # In a session of its own, a child does not hear Ctrl-C; the supervisor stops it.
    return subprocess.Popen(
        [sys.executable, "-P", "-Wignore:::celery.platforms", *arguments], env=environment, start_new_session=True
    )


def _start_worker(queue: Queue) -> subprocess.Popen[bytes]:
    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    worker = _start(["-m", "celery", "--quiet", "-A", "webapp", "worker", "-Q", queue.name, *options])
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, worker.pid, min(os.getpriority(os.PRIO_PROCESS, 0) + NICENESS[queue], 19))
    return worker


def _forget(process: subprocess.Popen[bytes]) -> None:
    """Free its claims now, not when its silence is noticed."""
    with surviving_outage():
        Worker.objects.filter(name__startswith=worker_prefix(process.pid)).delete()


def _drop_empty_messages() -> None:
    """A full disk leaves many, and each would crash a worker in turn."""
    for message in (settings.DATA / "queue").glob("*.msg"):
        with suppress(FileNotFoundError):
            if not message.stat().st_size:
                message.unlink()


@contextmanager
def supervised_workers() -> Iterator[None]:
    workers = {queue: _start_worker(queue) for queue in QUEUES.values()}
    # The large side model is not needed for the first page, so it arrives afterwards.
    builder = _start(["-m", "django", "build_models", "--verbosity=0"])
    stopping = threading.Event()

    def watch() -> None:
        while not stopping.wait(1):
            builder.poll()
            for queue, worker in workers.items():
                if worker.poll() is not None:
                    log.warning(
                        "The %s worker stopped with status %s; starting another.", queue.name, worker.returncode
                    )
                    _drop_empty_messages()
                    workers[queue] = _start_worker(queue)
                    _forget(worker)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    threading.Thread(target=Service(app, scheduler_cls=settings.CELERY_BEAT_SCHEDULER).start, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        # Every job is safe to repeat, so there is nothing to wait for.
        for process in (*workers.values(), builder):
            process.kill()
        for process in (*workers.values(), builder):
            process.wait()
            _forget(process)
