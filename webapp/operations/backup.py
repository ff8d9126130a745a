"""Writes everything that an install holds to one file, which either database can take in.

A backup is a zip of `manifest.json` and, for each table, a file with a JSON list for each row.
"""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model
from django.utils import timezone

from webapp.errors import Refusal

BACKUP_FORMAT = 1
MANIFEST = "manifest.json"
# Who is signed in and which workers are alive hold only for the install that was running.
LEFT_OUT = ("django_session", "jobs_worker")
# A row may be an upload of 100 MiB, or a sentence.
ROWS_AT_ONCE = {"importing_import": 1, "retraining_version": 1, "shelf_frozen": 1, "corpus_article": 100}


def read_manifest(archive: ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
    if manifest["product"] != "standpoints":
        raise KeyError("product")
    return manifest


def _is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return bool(read_manifest(archive))
    except (BadZipFile, KeyError, TypeError, ValueError, IsADirectoryError):
        return False


def write_backup(path: Path, progress: Callable[[int], object]) -> dict[str, Any]:
    """The file appears only when it is whole. Returns its manifest."""
    if path.exists() and not _is_backup(path) and (path.is_dir() or path.stat().st_size):
        raise Refusal(f"{path} exists and is not a backup. Name a new file.")
    # Only its owner may read a temporary file, which suits one that holds password hashes.
    handle, partial = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, _one_moment():
                manifest = _write_tables(archive, progress)
                archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return manifest


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read sees the same state, and no writer has to wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        # Django's own transactions take SQLite's write lock at once.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_tables(archive: ZipFile, progress: Callable[[int], object]) -> dict[str, Any]:
    tables, encode = {}, json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    for model in apps.get_models(include_auto_created=True):
        table, fields = model._meta.db_table, model._meta.concrete_fields
        if table in LEFT_OUT or model._meta.proxy:
            continue
        count, rows = 0, model._base_manager.order_by().values_list(*(field.attname for field in fields))
        with archive.open(f"{table}.jsonl", "w", force_zip64=True) as file:
            for row in rows.iterator(ROWS_AT_ONCE.get(table, 2000)):
                file.write(encode(row).encode() + b"\n")
                count += 1
                progress(1)
        tables[table] = {"columns": [field.column for field in fields], "rows": count, "last_id": _last_id(model)}
    return {
        "product": "standpoints",
        "format": BACKUP_FORMAT,
        "made": timezone.now().isoformat(),
        "migrations": sorted(MigrationRecorder(connection).applied_migrations()),
        "tables": tables,
    }


def _as_text(value: date | bytes) -> str:
    return value.isoformat() if isinstance(value, date) else b64encode(value).decode()


def _last_id(model: type[Model]) -> int | None:
    """The last id given out. A deleted article's must not come back, since editors' decisions may still name it."""
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [model._meta.db_table, model._meta.pk.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        return cursor.fetchone()[0] or None


def contents(manifest: dict[str, Any]) -> str:
    nouns = {
        "corpus_article": "articles",
        "labels_label": "labels",
        "auth_user": "accounts",
        "retraining_version": "trained models",
    }
    return ", ".join(f"{manifest['tables'][table]['rows']:,} {noun}" for table, noun in nouns.items())
