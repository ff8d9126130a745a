"""The product's settings, with one kind of document that kills the process that reads it."""

import os
import signal

from analysis import reading
from analysis.labels import Span
from webapp.settings import *  # noqa: F403

POISON = "This sentence crashes its reader."
_spans_of = reading.spans_of


def _crashing(text: str) -> list[Span]:
    if POISON in text:
        os.kill(os.getpid(), signal.SIGKILL)
    return _spans_of(text)


reading.spans_of = _crashing
