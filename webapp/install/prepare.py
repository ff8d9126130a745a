"""Makes the database and the index ready for this release."""

import logging

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from search.schema import INDEX_FORMAT
from webapp.corpus import indexing
from webapp.errors import Refusal

log = logging.getLogger(__name__)


def prepare() -> None:
    (settings.DATA / "queue").mkdir(exist_ok=True)
    with FileLock(settings.DATA / "prepare.lock"):
        _migrate()
        found = indexing.engine().stored_format()
        if found and found > INDEX_FORMAT:
            raise Refusal(f"The search index has format {found}, from a newer release than this one ({INDEX_FORMAT}).")
        if found != INDEX_FORMAT:
            indexing.rebuild()


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refusal(f"The database is from a newer release than this one (it has {'.'.join(min(unknown))}).")
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
