"""The search engine that the settings choose."""

import os
from functools import cache
from pathlib import Path

from django.conf import settings

from search.engine import Engine
from webapp.install.models import Install


def engine() -> Engine:
    # A forked worker must not share its parent's connections.
    return _engine(os.getpid(), settings.ELASTICSEARCH_URL, settings.DATA)


@cache
def _engine(process: int, url: str, data: Path) -> Engine:
    if not url:
        from search.embedded import EmbeddedEngine

        return EmbeddedEngine(data / "index")

    from search.elastic import ElasticEngine
    from search.elastic_connection import Connection

    connection = Connection(url, settings.ELASTICSEARCH_API_KEY, settings.ELASTICSEARCH_CA_CERTS)
    # Named after the database, so that two installs can share a cluster.
    return ElasticEngine(connection, f"standpoints-{Install.get().name[:10]}")
