from typing import Any

from django.conf import settings

from webapp.install.command import InstallCommand


class Command(InstallCommand):
    help = (
        "Check the servers, and set up or upgrade the database and the index. Every other command does this first, too."
    )
    needs_broker = True

    def handle(self, **_: Any) -> None:
        self.stdout.write(f"The install in {settings.DATA} is ready.")
