"""A page of a search's opinions, or of its articles."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from analysis.variety import varied_order
from search.engine import ALL_VALUES
from search.query import OneOf, all_of
from webapp.corpus.concepts import concept_named
from webapp.corpus.engines import engine
from webapp.corpus.models import IDS_PER_ARTICLE, Article, Sentence
from webapp.searching.facets import overview
from webapp.searching.matches import Matches, sentences
from webapp.searching.quotations import Quotation, as_row, copy_outlets, quotations
from webapp.searching.ranking import RERANKED, Ranked, rank

PAGE = 25
VARIED = 100
SNIPPETS = 2


@dataclass
class ArticleResult:
    ranked: Ranked
    snippets: list[Quotation]
    also_in: list[str]


def page_slice(page: int) -> slice:
    return slice((page - 1) * PAGE, page * PAGE)


def opinion_ids(matches: Matches) -> list[int]:
    """The clearest first; among the first pages, varied so that no one stance fills them."""
    wanted = page_slice(matches.selection.page)
    if matches.selection.order == "heated":
        return engine().search(matches.opinions, wanted.stop, order="heat").ids[wanted]
    ids = engine().search(matches.opinions, max(wanted.stop, VARIED)).ids
    if wanted.start < VARIED:
        best = Sentence.objects.only("vector", "tone").in_bulk(ids[:VARIED])
        found = [best[key] for key in ids[:VARIED] if key in best and best[key].vector]
        merits = [-place / VARIED for place in range(len(found))]
        order = varied_order(merits, [bytes(each.vector) for each in found], [each.tone for each in found], 1.0)
        ids = list(dict.fromkeys([found[place].pk for place in order] + ids))
    return ids[wanted]


def as_json(matches: Matches) -> dict[str, Any]:
    counts = overview(matches, shown=20)
    opinions = sentences(opinion_ids(matches))
    outlets = copy_outlets([sentence.article for sentence in opinions])
    facets: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for facet in counts.facets:
        facets[facet.name] += [
            {"value": each.value, "label": each.label, "count": each.count} for each in facet.choices
        ]
    return {
        "total": counts.total,
        "undated": counts.undated,
        "facets": facets,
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


def article_results(matches: Matches, subject: str) -> tuple[int, list[ArticleResult]]:
    wanted = page_slice(matches.selection.page)
    total, keys = matching_articles(matches, max(wanted.stop, RERANKED))
    pool = slice(0, RERANKED) if wanted.start < RERANKED else wanted
    found = Article.objects.defer("text", "extra", "terms").in_bulk(keys[pool])
    articles = [found[each] for each in keys[pool] if each in found]
    ranked = rank(articles, matches.selection.order, concept_named(subject).keys, pool.start + 1)
    return total, with_snippets(matches, ranked[wanted.start - pool.start :][:PAGE])


def with_snippets(matches: Matches, ranked: list[Ranked]) -> list[ArticleResult]:
    """Each article with its own snippets where they match, then other matching opinions, then any snippet."""
    articles, matching = [each.article for each in ranked], defaultdict(list)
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
        ArticleResult(each, [quoted[key] for key in chosen[each.article.pk] if key in quoted], outlets[each.article.pk])
        for each in ranked
    ]
