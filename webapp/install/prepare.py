"""Checks the servers that the settings name, and makes the database and the index ready for this release."""

import logging

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from search.engine import EngineDown
from search.schema import INDEX_FORMAT
from webapp.corpus import indexing
from webapp.corpus.engines import engine
from webapp.errors import Refusal
from webapp.install.locks import exclusively
from webapp.install.models import Install

log = logging.getLogger(__name__)


def prepare() -> None:
    (settings.DATA / "queue").mkdir(exist_ok=True)
    check_database()
    with exclusively("prepare"):
        migrate()
        _prepare_index()


def check_broker() -> None:
    if settings.CELERY_BROKER_URL.startswith("filesystem"):
        return
    from webapp.celery import app

    try:
        with app.connection_for_write(connect_timeout=5) as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as error:
        raise Refusal(f"The broker (CELERY_BROKER_URL) cannot be used: {error}") from None


def check_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise Refusal(f"The database (DATABASE_URL) cannot be used: {' '.join(str(error).split())}") from None


def migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refusal(f"The database is from a newer release than this one (it has {'.'.join(min(unknown))}).")
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _prepare_index() -> None:
    used_before = Install.get().index_location == engine().location
    try:
        found = engine().stored_format()
    except EngineDown as error:
        # An address that has worked is only down. One that never has is taken to be wrong.
        if not used_before:
            raise
        log.warning("%s", error)
        return
    if found and found > INDEX_FORMAT:
        raise Refusal(f"The search index has format {found}, from a newer release than this one ({INDEX_FORMAT}).")
    if found != INDEX_FORMAT or not used_before:
        indexing.rebuild()
        Install.objects.update(index_location=engine().location)
