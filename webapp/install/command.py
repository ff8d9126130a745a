"""The base of our commands: each sets up an empty data folder by itself, and fails with one clear line."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from analysis.models.catalog import ModelError
from search.engine import EngineError
from search.parser import QueryError
from webapp.errors import Refusal
from webapp.install.failures import explained
from webapp.install.prepare import check_broker, prepare


class InstallCommand(BaseCommand):
    requires_system_checks = []
    needs_install = True
    needs_broker = False

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_install:
                prepare()
            if self.needs_broker:
                check_broker()
            return super().execute(*args, **options)
        except (Refusal, QueryError, ModelError, EngineError) as error:
            raise CommandError(error) from None
        except Exception as error:
            if failure := explained(error):
                raise CommandError(f"{failure.heading}. {failure.message} ({error})") from None
            if isinstance(error, OSError) and error.filename:
                raise CommandError(f"{error.filename}: {error.strerror}.") from None
            raise
