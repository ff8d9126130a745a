from typing import Any

from webapp.corpus import indexing, pipeline
from webapp.corpus.models import Article, State
from webapp.importing.console import progress_bar
from webapp.install.command import InstallCommand


class Command(InstallCommand):
    help = "Build the search index anew from the database. Search goes on meanwhile."

    def handle(self, **_: Any) -> None:
        with progress_bar("Indexing", Article.objects.exclude(indexed=None).count()) as bar:
            indexing.rebuild(bar.update)
        pipeline.finish(Article.objects.exclude(indexed=None))
        self.stdout.write(
            f"The new index is live, with {Article.objects.filter(state=State.READY).count():,} articles."
        )
