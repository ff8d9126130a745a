"""Reads settings from the environment, and refuses malformed ones."""

import ipaddress
import os
import secrets
from functools import cache
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.db import ProgrammingError
from django.utils.functional import lazy
from filelock import FileLock


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("0", "false", "no", "1", "true", "yes"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes")


def choice(name: str, default: str, *others: str) -> str:
    if (value := text(name, default).lower()) not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join((default, *others))}, not {value!r}.")
    return value


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or not int(value):
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def names(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def data_folder(default: Path) -> Path:
    folder = Path(text("STANDPOINTS_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} (STANDPOINTS_DATA): {error.strerror}.") from None
    return folder


def database(folder: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
        options = {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA journal_mode=WAL"}
        name = folder / "standpoints.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "CONN_MAX_AGE": None, "OPTIONS": options}
    try:
        if not url.startswith(("postgres://", "postgresql://")):
            raise ValueError
        config = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.") from None
    return {**config, "OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {})}}


@cache
def _key_in_database() -> str:
    from webapp.install.models import Install

    try:
        install = Install.get()
    except ProgrammingError:
        raise ImproperlyConfigured("The database is empty. Run `standpoints prepare` first.") from None
    # Django's deployment check asks for 50 characters.
    return install.secret_key + install.name


def secret_key(folder: Path) -> Any:
    if given := text("STANDPOINTS_SECRET_KEY"):
        return given
    if text("DATABASE_URL"):
        # Hosts that share no disk must still share the key.
        return lazy(_key_in_database, str)()
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
