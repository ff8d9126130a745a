from typing import Any

from django.conf import settings

from webapp.install.command import InstallCommand


class Command(InstallCommand):
    help = "Set up or upgrade the database and the index. Every other command does this first, too."

    def handle(self, **_: Any) -> None:
        self.stdout.write(f"The install in {settings.DATA} is ready.")
