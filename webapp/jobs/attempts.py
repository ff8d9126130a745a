"""Work that may crash its worker. After a crash each row is tried alone, so that only the one to blame fails."""

import logging
from collections.abc import Callable
from typing import Any

from django.db.models import F, QuerySet

from analysis.reading import Unreadable
from webapp.install.failures import is_outage
from webapp.jobs.claims import claimed

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 5


def attempt(
    waiting: QuerySet[Any],
    most: int,
    work: Callable[[list[Any]], None],
    give_up: Callable[[Any, str], None],
    get_ready: Callable[[list[Any]], object] = lambda rows: None,
) -> bool:
    """Do `work` on some rows, and say whether there were any. They have `attempts`, which `work` sets back to 0.

    A worker that is killed during `get_ready`, which is for loading models, costs them no attempt.
    """
    for rows, size in ((waiting.filter(attempts__gt=0), 1), (waiting, most)):
        with claimed(rows, size) as batch:
            if not batch:
                continue
            if len(batch) == 1 and batch[0].attempts >= MAX_ATTEMPTS:
                give_up(batch[0], f"it stopped the worker {MAX_ATTEMPTS} times")
                return True
            get_ready(batch)
            chosen = waiting.model.objects.filter(pk__in=[row.pk for row in batch])
            chosen.update(attempts=F("attempts") + 1)
            try:
                work(batch)
            except (Exception, KeyboardInterrupt) as error:
                if isinstance(error, KeyboardInterrupt) or is_outage(error):
                    chosen.filter(attempts__gt=0).update(attempts=F("attempts") - 1)
                    raise
                if len(batch) == 1:
                    give_up(batch[0], str(error) if isinstance(error, Unreadable) else repr(error))
            return True
    return False
