"""The kinds of background work, and how to wake a worker for one."""

import logging
from dataclasses import dataclass
from importlib import import_module

from webapp.jobs.models import living_workers

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Queue:
    """Each module has `pending()`, whether there is work to take, and `step()`, which does some and says if it did."""

    name: str
    modules: tuple[str, ...]

    def pending(self) -> bool:
        return any(import_module(name).pending() for name in self.modules)

    def step(self) -> bool:
        return any(import_module(name).step() for name in self.modules)

    def workers(self) -> int:
        return living_workers().filter(queues__contains=self.name).count()

    def nudge(self, most: int = 8) -> bool:
        """Wake this queue's workers. False means that there is none, and the caller should do the work."""
        workers = self.workers()
        if not workers:
            return False
        from webapp.celery import app

        try:
            for _ in range(min(workers, most)):
                app.send_task("drain", [self.name], queue=self.name, retry=False)
        except Exception as error:  # Each transport has errors of its own, and a lost nudge is swept up later.
            log.warning("The broker does not answer: %s", error)
            return False
        return True


IMPORTS = Queue(
    "imports", ("webapp.importing.work", "webapp.retraining.work", "webapp.corpus.pipeline", "webapp.reviews.work")
)
READERS = Queue("readers", ("webapp.stances.work",))
FETCHING = Queue("fetching", ("webapp.fetching.work",))
QUEUES = {queue.name: queue for queue in (IMPORTS, READERS, FETCHING)}
