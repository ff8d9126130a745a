import pytest
from django.utils import timezone

from webapp.corpus import pipeline
from webapp.corpus.models import Article
from webapp.fetching.work import work_once
from webapp.sources.models import Feed


@pytest.fixture
def editor(signed_in):
    return signed_in("edna", "Editors")


@pytest.fixture
def poll():
    def poll_all(now=True):
        if now:
            Feed.objects.update(not_before=timezone.now())
        while work_once():
            pass
        pipeline.finish(Article.objects.all())

    return poll_all
