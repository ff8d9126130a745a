"""Stories as plain data."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from webapp.corpus.models import Article, Collection, Story
from webapp.curation.edition import Edition


def list_stories(collections: Sequence[Collection], part: slice = slice(None)) -> tuple[int, list[dict[str, Any]]]:
    """How many there are, and some or all of them, the biggest first."""
    stories, edition = (
        Story.objects.filter(collection__in=collections, size__gt=0).order_by("-outlets", "-size", "id"),
        Edition(),
    )
    members = defaultdict(list)
    for story, given_id in (
        Article.objects.filter(story__in=stories[part]).order_by("id").values_list("story", "given_id")
    ):
        members[story].append(given_id)
    return stories.count(), [
        {
            "id": each.pk,
            "title": edition.title(each.pk, each.title),
            "outlets": each.outlets,
            "articles": members[each.pk],
        }
        for each in stories[part]
    ]
