import json
from typing import Any

from django.core.management.base import CommandParser

from webapp.corpus.scope import collections_in_scope
from webapp.install.command import InstallCommand
from webapp.stories.listing import list_stories


class Command(InstallCommand):
    help = "List the stories, the biggest first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--collection", default="", metavar="NAME")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, collection: str, **options: Any) -> None:
        _, listed = list_stories(collections_in_scope(collection))
        if options["json"]:
            self.stdout.write(json.dumps(listed))
        else:
            for each in listed:
                self.stdout.write(f"{each['id']:>8}  {each['outlets']:>3} outlets  {each['title']}")
