import json
from collections import defaultdict
from typing import Any

from django.core.management.base import CommandParser

from webapp.corpus.models import Article, Story
from webapp.corpus.scope import collections_in_scope
from webapp.curation.edition import Edition
from webapp.install.command import InstallCommand


class Command(InstallCommand):
    help = "List the stories, the biggest first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--collection", default="", metavar="NAME")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, collection: str, **options: Any) -> None:
        scope, edition = collections_in_scope(collection), Edition()
        members = defaultdict(list)
        for story, given_id in (
            Article.objects.filter(collection__in=scope).order_by("id").values_list("story", "given_id")
        ):
            members[story].append(given_id)
        listed = [
            {
                "id": story.pk,
                "title": edition.title(story.pk, story.title),
                "outlets": story.outlets,
                "articles": members[story.pk],
            }
            for story in Story.objects.filter(collection__in=scope, size__gt=0).order_by("-outlets", "-size", "id")
        ]
        if options["json"]:
            self.stdout.write(json.dumps(listed))
        else:
            for each in listed:
                self.stdout.write(f"{each['id']:>8}  {each['outlets']:>3} outlets  {each['title']}")
