from typing import Any

from analysis.models.build import ensure_built
from analysis.models.catalog import MODELS
from webapp.install.command import InstallCommand


class Command(InstallCommand):
    help = "Fetch the base models and build ours from them, unless they are in the cache already."
    needs_install = False

    def handle(self, *, verbosity: int, **_: Any) -> None:
        for spec in MODELS.values():
            folder = ensure_built(spec)
            if verbosity:
                self.stdout.write(f"{spec.name}: {folder}")
