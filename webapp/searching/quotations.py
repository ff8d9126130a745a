"""Opinions as they are shown and exported."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.sentences import is_spliced
from webapp.corpus.models import Article, Sentence
from webapp.searching.matches import sentences

NEEDS_NEIGHBOUR_BELOW = 0.35
MAX_NEIGHBOUR_CHARACTERS = 260
COLUMNS = (
    "id",
    "text",
    "article",
    "title",
    "source",
    "published",
    "url",
    "outlet",
    "kind",
    "speaker",
    "author",
    "tone",
    "time",
    "start",
    "end",
)


@dataclass
class Quotation:
    sentence: Sentence
    before: str = ""
    """The sentence before, for one that cannot be understood alone."""
    also_in: list[str] = field(default_factory=list)


def quotations(ids: Sequence[int]) -> dict[int, Quotation]:
    """By id, in the order given."""
    found = sentences(ids)
    leaning = [sentence.pk - 1 for sentence in found if sentence.standalone < NEEDS_NEIGHBOUR_BELOW]
    neighbours = Sentence.objects.filter(pk__in=leaning).exclude(kind="boilerplate").values_list("pk", "text")
    before = {
        key + 1: text for key, text in neighbours if len(text) <= MAX_NEIGHBOUR_CHARACTERS and not is_spliced(text)
    }
    outlets = copy_outlets([sentence.article for sentence in found])
    return {each.pk: Quotation(each, before.get(each.pk, ""), outlets[each.article_id]) for each in found}


def copy_outlets(articles: Sequence[Article]) -> dict[int, list[str]]:
    """The other outlets that carried each of these."""
    own = {article.pk: article.outlet for article in articles}
    outlets: dict[int, list[str]] = defaultdict(list)
    for original, outlet in Article.objects.filter(original__in=own).order_by("id").values_list("original", "outlet"):
        if outlet and outlet not in (own[original], *outlets[original]):
            outlets[original].append(outlet)
    return outlets


def as_row(sentence: Sentence) -> dict[str, Any]:
    article = sentence.article
    of_article = {
        "article": article.given_id,
        "title": article.title,
        "source": article.source or article.outlet,
        "published": article.published or None,
        "url": article.url,
        "outlet": article.outlet,
        "author": article.writer,
    }
    return {name: of_article[name] if name in of_article else getattr(sentence, name) for name in COLUMNS}
