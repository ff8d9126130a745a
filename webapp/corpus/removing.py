"""Deletes articles and collections from the database and the index together."""

from django.db import transaction
from django.db.models import QuerySet

from webapp.corpus.engines import engine
from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, Collection, Sentence, State
from webapp.corpus.placing import summarise_stories
from webapp.corpus.signals import will_be_removed
from webapp.jobs.queues import IMPORTS

BATCH = 200


def remove_articles(articles: QuerySet[Article]) -> None:
    keys = list(articles.order_by("-id").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        doomed = Article.objects.filter(pk__in=batch)
        # Marked first: if this process dies half-way, the survivors are indexed again.
        send_back(doomed, State.PLACED)
        engine().replace(batch, [])
        with transaction.atomic():
            stories = {story for story in doomed.values_list("story", flat=True) if story}
            will_be_removed.send(Article, articles=batch)
            # A wire copy whose original goes must count in its place.
            send_back(Article.objects.filter(original__in=batch), State.READ)
            Sentence.objects.filter(article__in=batch).only("id").delete()
            doomed.only("id").delete()
            summarise_stories(stories)
        # A worker may have indexed them in between.
        engine().replace(batch, [])
    IMPORTS.nudge()


def remove_collection(collection: Collection) -> None:
    remove_articles(collection.articles.all())
    collection.delete()
