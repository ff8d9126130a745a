import json
from typing import Any

from django.core.management.base import CommandParser

from webapp.install.command import InstallCommand
from webapp.searching import results
from webapp.searching.exports import csv_lines, json_lines, table_of
from webapp.searching.matches import Matches
from webapp.searching.options import add_filter_options, selection_from


class Command(InstallCommand):
    help = "Print the opinions that match a query. An empty query matches all of them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("query", metavar="QUERY")
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="the total, the facets and one page")
        formats.add_argument("--csv", action="store_true", help="every match")
        formats.add_argument("--jsonl", action="store_true", help="every match")
        parser.add_argument("--articles", action="store_true", help="with --csv or --jsonl: the articles, as imported")
        parser.add_argument("--page", default="1")
        add_filter_options(parser)

    def handle(self, *, query: str, page: str, articles: bool, **options: Any) -> None:
        matches = Matches(selection_from(options, q=query, page=page, tab="articles" if articles else ""))
        if options["csv"] or options["jsonl"]:
            columns, rows = table_of(matches)
            for line in csv_lines(columns, rows) if options["csv"] else json_lines(rows):
                self.stdout.write(line)
            return
        found = results.as_json(matches)
        if options["json"]:
            self.stdout.write(json.dumps(found))
            return
        self.stdout.write(f"{found['total']:,} opinions")
        for name, choices in found["facets"].items():
            if choices:
                self.stdout.write(f"{name}: " + "; ".join(f"{each['label']} ({each['count']})" for each in choices[:5]))
        for opinion in found["opinions"]:
            who = opinion["speaker"] if opinion["kind"] == "reported" else opinion["author"]
            credit = ", ".join(filter(None, (who, opinion["outlet"], opinion["published"])))
            self.stdout.write(f"\n{opinion['text']}\n    {credit}")
