import time
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser

from webapp.corpus import pipeline
from webapp.corpus.scope import collections_in_scope
from webapp.errors import Refusal
from webapp.install.command import InstallCommand
from webapp.retraining import work
from webapp.retraining.models import Version
from webapp.retraining.serving import activate, doubt_about, roll_back


class Command(InstallCommand):
    help = "Train a collection's reader on people's labels, and compare it with the live one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("collection", metavar="COLLECTION")
        parser.add_argument("--full", action="store_true", help="tune the encoder too; needs the train extra")
        parser.add_argument("--weak-labels", action="store_true", help="begin with the opinion sections")
        parser.add_argument("--base", default="", help="another base encoder: a hub name, or a folder")
        parser.add_argument("--language", default="", help="the language that it reads, as in de")
        parser.add_argument("--activate", action="store_true", help="if it is judged no worse")
        parser.add_argument("--regardless", action="store_true", help="activate it even if it is worse or unjudged")
        parser.add_argument("--roll-back", action="store_true", help="go back to the model before, and train nothing")

    def handle(
        self, *, collection: str, full: bool, weak_labels: bool, base: str, language: str, **options: Any
    ) -> None:
        (target,) = collections_in_scope(collection or " ")
        if options["roll_back"]:
            roll_back(target)
        else:
            way = Version.Way.FULL if full or base or weak_labels else Version.Way.QUICK
            version = self.train(
                Version(collection=target, way=way, weak_labels=weak_labels, base=base, language=language)
            )
            if not (options["activate"] or options["regardless"]):
                return
            activate(version, options["regardless"])
        pipeline.finish(target.articles.all())
        self.stdout.write(f"“{target}” has been read again.")

    def train(self, version: Version) -> Version:
        try:
            version.clean()
        except ValidationError as error:
            raise Refusal(error.messages[0]) from None
        version.save()
        while version.state == Version.State.TRAINING:
            if not work.step():
                time.sleep(1)
            version.refresh_from_db()
        if version.state == Version.State.FAILED:
            raise Refusal(version.progress)
        for head, count, old, new in version.report["scores"]:
            self.stdout.write(f"{head}: of {count} held-out labels, the live model has {old} right and this one {new}")
        self.stdout.write(f"{str(version).capitalize()} is ready. {doubt_about(version)}".strip())
        return version
