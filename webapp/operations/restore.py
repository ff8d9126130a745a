"""Puts a backup in place of what an install holds, all or nothing."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, DateField, JSONField, Model

from webapp.corpus.models import Collection
from webapp.errors import Refusal
from webapp.install.locks import exclusively
from webapp.install.models import Install, new_token
from webapp.install.prepare import check_database, migrate, prepare
from webapp.jobs.models import living_workers
from webapp.operations.backup import BACKUP_FORMAT, read_manifest

BATCH_BYTES = 2_000_000
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError)


def restore(path: Path, replace: bool, progress: Callable[[int], object]) -> dict[str, Any]:
    """Returns the manifest. Nothing is read by the models again; only the index is built anew."""
    check_database()
    try:
        with ZipFile(path) as archive, exclusively("prepare"):
            manifest = read_manifest(archive)
            _refuse_newer(manifest)
            migrate()
            _refuse_in_use(replace)
            name = Install.get().name
            with connection.constraint_checks_disabled(), transaction.atomic():
                _load(archive, manifest, name, progress)
    except DAMAGE as error:
        raise Refusal(f"{path} is not a whole Standpoints backup ({error}). Nothing was changed.") from None
    ContentType.objects.clear_cache()
    prepare()
    return manifest


def _refuse_newer(manifest: dict[str, Any]) -> None:
    if manifest["format"] > BACKUP_FORMAT:
        found = manifest["format"]
        raise Refusal(f"The backup has format {found}, from a newer release than this one ({BACKUP_FORMAT}).")
    known = MigrationExecutor(connection).loader.disk_migrations
    if unknown := set(map(tuple, manifest["migrations"])) - known.keys():
        raise Refusal(f"The backup is from a newer release than this one (it has {'.'.join(min(unknown))}).")


def _refuse_in_use(replace: bool) -> None:
    if living_workers().exists():
        raise Refusal("This install is running. Stop its server, workers and imports, and try again in 12 seconds.")
    if not replace and (Collection.objects.filter(is_sample=False).exists() or User.objects.exists()):
        raise Refusal(
            "This install has articles or accounts. Restore into an empty one, or give --replace to lose them."
        )


def _load(archive: ZipFile, manifest: dict[str, Any], name: str, progress: Callable[[int], object]) -> None:
    """The tables are made as the backup's release had them. `prepare` then migrates them like any old install's."""
    quoted, cascade = connection.ops.quote_name, " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in (*connection.introspection.django_table_names(only_existing=True), "django_migrations"):
            cursor.execute(f"DROP TABLE {quoted(table)}{cascade}")
    executor, wanted = MigrationExecutor(connection), set(map(tuple, manifest["migrations"]))
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    then = executor.migrate(None, [step for step in everything if (step[0].app_label, step[0].name) in wanted]).apps
    models = {model._meta.db_table: model for model in then.get_models(include_auto_created=True)}
    for table, about in manifest["tables"].items():
        with archive.open(f"{table}.jsonl") as lines:
            if _fill(models[table], about["columns"], lines, progress) != about["rows"]:
                raise ValueError(f"{table} has lost rows")
        if about["last_id"]:
            _set_last_id(models[table], about["last_id"])
    # Under its own name, a copy cannot write to its original's index on a shared cluster.
    then.get_model("install.Install").objects.update(name=name, secret_key=new_token(), index_location="")
    connection.check_constraints()


def _fill(model: type[Model], columns: list[str], lines: Iterable[bytes], progress: Callable[[int], object]) -> int:
    fields, quoted = {field.column: field for field in model._meta.concrete_fields}, connection.ops.quote_name
    coded = [
        (place, fields[column])
        for place, column in enumerate(columns)
        if isinstance(fields[column], BinaryField | DateField | JSONField)
    ]
    table, count = quoted(model._meta.db_table), 0
    insert = f"INSERT INTO {table} ({', '.join(map(quoted, columns))}) VALUES ({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        # Some migrations add rows.
        cursor.execute(f"DELETE FROM {table}")
        for rows in _batches(lines):
            for row in rows:
                for place, field in coded:
                    row[place] = field.get_db_prep_save(field.to_python(row[place]), cursor.db)
            cursor.executemany(insert, rows)
            count += len(rows)
            progress(len(rows))
    return count


def _batches(lines: Iterable[bytes]) -> Iterator[list[list[Any]]]:
    rows, size = [], 0
    for line in lines:
        rows.append(json.loads(line))
        size += len(line)
        if size > BATCH_BYTES:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _set_last_id(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
