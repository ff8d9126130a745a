"""The Celery side of background work. Each message says only "look at your queue", so it is safe to repeat or lose."""

import io
import logging
import os
import sys
import threading
import time
from typing import Any

import django
from celery import signals
from django.core.management import CommandError, call_command
from django.db import connection

from search.engine import EngineDown
from webapp.celery import app

log = logging.getLogger(__name__)

# A turn ends after this long, so that a worker of several queues serves them all, and can stop.
TURN_SECONDS = 5
_busy = threading.Event()


@app.task(name="drain")
def drain(queue_name: str) -> None:
    from webapp.jobs.claims import surviving_outage
    from webapp.jobs.queues import QUEUES

    queue, ends = QUEUES[queue_name], time.monotonic() + TURN_SECONDS
    _busy.set()
    try:
        with surviving_outage():
            while queue.step():
                if time.monotonic() > ends:
                    queue.nudge(most=1)
                    break
    except EngineDown as error:
        log.warning("%s Work goes on when it is back.", error)
    finally:
        _busy.clear()


@app.task(name="drop_old_articles")
def drop_old_articles() -> None:
    from webapp.corpus import retention

    retention.drop_old_articles()


@signals.celeryd_init.connect
def prepare_install(**_: Any) -> None:
    django.setup()
    try:
        call_command("prepare", stdout=io.StringIO())
    except CommandError as error:
        sys.exit(f"The worker cannot start: {error}")
    connection.close()


@signals.worker_process_init.connect
def join_workforce(**_: Any) -> None:
    from webapp.jobs.claims import heartbeat
    from webapp.jobs.queues import QUEUES, READERS
    from webapp.stances.work import warm_up

    queues = [QUEUES[name] for name in app.amqp.queues.consume_from if name in QUEUES]
    supervisor = os.environ.get("STANDPOINTS_SUPERVISOR")

    def sweep() -> None:
        if supervisor and os.getppid() != int(supervisor):
            os._exit(1)
        for queue in queues:
            if not _busy.is_set() and queue.pending():
                queue.nudge(most=1)

    heartbeat.queues, heartbeat.each_beat = [queue.name for queue in queues], sweep
    heartbeat.__enter__()
    if READERS in queues:
        threading.Thread(target=warm_up, daemon=True).start()


@signals.worker_shutdown.connect
@signals.worker_process_shutdown.connect
def leave_workforce(**_: Any) -> None:
    from webapp.jobs.claims import worker_name
    from webapp.jobs.models import Worker

    Worker.objects.filter(name=worker_name()).delete()
