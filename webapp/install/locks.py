"""A lock that holds across every process of an install, and ends with its holder."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock


@contextmanager
def exclusively(name: str) -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA / f"{name}.lock"):
            yield
        return
    key = [zlib.crc32(name.encode())]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", key)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", key)
