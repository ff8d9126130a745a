"""A collection's labels, in their context, for training and for comparing."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator

from analysis.datasets import Row
from analysis.excerpts import Excerpt
from analysis.findings import voice_names
from analysis.labels import TONES
from analysis.models.reader_input import MAX_WINDOW_SENTENCES
from analysis.reading import spans_of
from webapp.corpus.models import Article, Collection
from webapp.labels.applying import side_number
from webapp.labels.models import Label

HELD_OUT_ONE_IN = 5
MAX_WEAK_ARTICLES = 150

_OPINION_SECTION = re.compile(r"\b(?:opinions?|editorials?|op-?eds?|commentisfree)\b", re.IGNORECASE)


def is_held_out(article: Article) -> bool:
    """By the article alone, so that no version ever trains on what another is judged on."""
    return zlib.crc32(article.given_id.encode()) % HELD_OUT_ONE_IN == 0


def _excerpts(article: Article, label_of: Callable[[str], Row]) -> Iterator[Excerpt]:
    spans = spans_of(article.text)
    for start in range(0, len(spans), MAX_WINDOW_SENTENCES):
        part = spans[start : start + MAX_WINDOW_SENTENCES]
        labels = [label_of(article.text[first:end]) for first, end in part]
        if any(labels):
            begin = part[0][0]
            shifted = [(first - begin, end - begin) for first, end in part]
            yield Excerpt(
                article.text[begin : part[-1][1]], shifted, labels, voice_names(article.outlet, article.writer)
            )


def _as_row(labels: list[Label]) -> Row:
    row: Row = {label.field: label.value == "yes" if label.field == "standalone" else label.value for label in labels}
    sides = {}
    for label in labels:
        at = label.text.casefold().find(label.concept) if label.field == "side" else -1
        if at >= 0:
            sides[at, at + len(label.concept)] = TONES[side_number(label.value) + 1]
    return row and row | {"text": labels[0].text, "sides": [(*span, tone) for span, tone in sides.items()]}


def labelled_excerpts(collection: Collection) -> tuple[list[Excerpt], list[Excerpt]]:
    """Those to train on, and those held out to judge by."""
    by_article: dict[int, dict[str, list[Label]]] = defaultdict(lambda: defaultdict(list))
    for label in Label.objects.filter(article__collection=collection).exclude(field="genre"):
        by_article[label.article_id][label.text].append(label)
    parts: tuple[list[Excerpt], list[Excerpt]] = ([], [])
    for article in collection.articles.filter(pk__in=by_article).order_by("id"):
        own = by_article[article.pk]
        parts[is_held_out(article)].extend(_excerpts(article, lambda text, own=own: _as_row(own[text])))  # type: ignore[misc]
    return parts


def weak_excerpts(collection: Collection) -> list[Excerpt]:
    """Opinion sections lean to the author's opinion and other articles do not. As many of each are taken."""
    chosen: dict[bool, list[int]] = {True: [], False: []}
    for article in collection.articles.filter(original=None).only("given_id", "url", "source", "extra").order_by("-id"):
        sections = [str(value) for name, value in article.extra.items() if name.lower() in ("section", "category")]
        says = " ".join([article.url.rstrip("/").rpartition("/")[0], article.source, *sections])
        if not is_held_out(article):
            chosen[bool(_OPINION_SECTION.search(says))].append(article.pk)
    each = min(MAX_WEAK_ARTICLES // 2, len(chosen[True]))
    kinds = {True: ["author", "mixed", "reported", "boilerplate"], False: ["mixed", "reported", "fact", "boilerplate"]}
    return [
        excerpt
        for is_opinion, keys in chosen.items()
        for article in collection.articles.filter(pk__in=keys[:each]).order_by("id")
        for excerpt in _excerpts(article, lambda text, allowed=kinds[is_opinion]: {"kinds": allowed})  # type: ignore[misc]
    ]
