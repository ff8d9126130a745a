import json
from typing import Any

from django.core.management.base import CommandParser

from webapp.importing.console import counting_down
from webapp.install.command import InstallCommand
from webapp.reviews import overview, work
from webapp.reviews.entities import DETAIL_NAMES, entity_named, graph_json
from webapp.reviews.models import Entity


class Command(InstallCommand):
    help = "Print what an entity's reviewers praise and complain of, and why."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("entity", metavar="ENTITY")
        parser.add_argument("--collection", default="", metavar="NAME", help="look for the entity in this collection")
        parser.add_argument("--detail", choices=DETAIL_NAMES, default="usual")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, entity: str, collection: str, detail: str, **options: Any) -> None:
        found = entity_named(entity, collection)
        with counting_down("Mining", "reviews") as progress:
            work.finish(Entity.objects.filter(pk=found.pk), progress)
        found.refresh_from_db()
        if options["json"]:
            self.stdout.write(json.dumps(graph_json(found, DETAIL_NAMES[detail])))
            return
        self.stdout.write(f"{found}: {found.size:,} reviews{', a small sample' if found.is_small else ''}")
        for row in overview.drawn(found, DETAIL_NAMES[detail]):
            why = "; ".join(f"{reason.node} ({reason.support})" for reason in row.reasons)
            sign = {"positive": "+", "negative": "-"}.get(row.node.sentiment, " ")
            self.stdout.write(f"{sign}{row.node.reviews:6,}  {row.node}" + (f", because: {why}" if why else ""))
