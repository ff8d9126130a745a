"""A page of a search's opinions, or of its articles."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from search.engine import ALL_VALUES
from search.query import OneOf, all_of
from webapp.corpus.engines import engine
from webapp.corpus.models import IDS_PER_ARTICLE, LONG_COLUMNS, Article
from webapp.searching.facets import overview
from webapp.searching.matches import Matches, sentences
from webapp.searching.quotations import Quotation, as_row, copy_outlets, quotations

PAGE = 25
SNIPPETS = 2


@dataclass
class ArticleResult:
    article: Article
    snippets: list[Quotation]
    also_in: list[str]


def page_slice(page: int) -> slice:
    return slice((page - 1) * PAGE, page * PAGE)


def opinion_ids(matches: Matches) -> list[int]:
    wanted = page_slice(matches.selection.page)
    return engine().search(matches.opinions, wanted.stop).ids[wanted]


def as_json(matches: Matches) -> dict[str, Any]:
    counts = overview(matches, shown=20)
    opinions = sentences(opinion_ids(matches))
    outlets = copy_outlets([sentence.article for sentence in opinions])
    return {
        "total": counts.total,
        "undated": counts.undated,
        "facets": {
            facet.name: [{"value": each.value, "label": each.label, "count": each.count} for each in facet.choices]
            for facet in counts.facets
        },
        "page": matches.selection.page,
        "opinions": [as_row(sentence) | {"also_in": outlets[sentence.article_id]} for sentence in opinions],
    }


def matching_articles(matches: Matches, most: int) -> tuple[int, list[int]]:
    """How many articles match, and the most relevant of them."""
    if matches.articles:
        found = engine().search(matches.articles, most, order=None)
        return found.total, [key // IDS_PER_ARTICLE for key in found.ids]
    holders = engine().search(matches.opinions, facets={"article": ALL_VALUES}).facets["article"]
    return len(holders), [key for key, _ in holders[:most]]


def article_results(matches: Matches) -> tuple[int, list[ArticleResult]]:
    wanted = page_slice(matches.selection.page)
    total, keys = matching_articles(matches, wanted.stop)
    found = Article.objects.defer(*LONG_COLUMNS).in_bulk(keys[wanted])
    return total, with_snippets(matches, [found[key] for key in keys[wanted] if key in found])


def with_snippets(matches: Matches, articles: list[Article]) -> list[ArticleResult]:
    """Each article with its own snippets where they match, then other matching opinions, then any snippet."""
    matching = defaultdict(list)
    in_these = OneOf("article", tuple(article.pk for article in articles))
    for key in engine().search(all_of([matches.opinions, in_these]), 40 * PAGE).ids:
        matching[key // IDS_PER_ARTICLE].append(key)
    chosen = {
        article.pk: list(
            dict.fromkeys(
                [key for key in article.snippet_ids if key in matching[article.pk]]
                + (matching[article.pk] or article.snippet_ids)
            )
        )[:SNIPPETS]
        for article in articles
    }
    quoted, outlets = quotations([key for keys in chosen.values() for key in keys]), copy_outlets(articles)
    return [
        ArticleResult(article, [quoted[key] for key in chosen[article.pk] if key in quoted], outlets[article.pk])
        for article in articles
    ]
