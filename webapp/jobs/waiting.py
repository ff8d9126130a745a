"""How a command waits for background work."""

import logging
import time
from collections.abc import Callable

from search.engine import EngineDown
from webapp.jobs.claims import heartbeat
from webapp.jobs.queues import Queue

log = logging.getLogger(__name__)


def see_through(
    queue: Queue, left: Callable[[], int], step: Callable[[], bool], progress: Callable[[int], object]
) -> None:
    """Return when nothing is left. Without workers, this process takes the steps."""
    helped = queue.nudge()
    warned = False
    with heartbeat:
        while count := left():
            progress(count)
            try:
                if (helped and queue.workers()) or not step():
                    time.sleep(0.2)
            except EngineDown as error:
                if not warned:
                    log.warning("%s Waiting for it.", error)
                warned = True
                time.sleep(1)
    progress(0)
