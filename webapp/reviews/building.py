"""Builds an entity's graphs from its mined reviews and admins' corrections, and stores them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from statistics import fmean
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from analysis.language import ENGLISH
from analysis.reviews import parts
from analysis.reviews.graph import COARSE, USUAL, build_graphs
from analysis.reviews.mining import Phrase
from analysis.reviews.parts import Decisions, Graph
from webapp.corpus.models import Article, sentence_ref
from webapp.reviews.meanings import stored_meanings
from webapp.reviews.models import Correction, Edge, Entity, Node, Review
from webapp.reviews.wishes import findable
from webapp.searching.timeline import Bins

CHARTED_CATEGORIES = 8
MOST_PERIODS = 40
Kind = Correction.Kind


def current_reviews(entity: Entity) -> QuerySet[Review]:
    """Those whose phrases are of the text as it is now. A repeated review counts once."""
    return entity.reviews.filter(waiting=False, fingerprint=F("article__fingerprint"), article__original=None)


def rebuild(entity: Entity) -> None:
    columns = ("found", "cut_off", "entity", "article__rating", "article__day", "article__language", "article__entity")
    reviews = list(current_reviews(entity).select_related("article").only(*columns).order_by("pk"))
    read = [review for review in reviews if review.article.language == ENGLISH]
    corrections = list(entity.corrections.select_related("article"))
    graphs = build_graphs(_corrected(read, corrections), _decisions(corrections), stored_meanings)
    ratings = {review.pk: review.article.rating for review in reviews if review.article.rating is not None}
    days = {review.pk: review.article.day for review in reviews if review.article.day}
    same = Entity.objects.filter(pk=entity.pk)
    with transaction.atomic():
        same.update(
            name=Counter(review.article.entity for review in reviews).most_common(1)[0][0] if reviews else F("name"),
            size=len(read),
            unread=len(reviews) - len(read),
            cut_off=sum(review.cut_off for review in read),
            rated=len(ratings),
            rating=fmean(ratings.values()) if ratings else None,
            over_time=_over_time(graphs[COARSE], ratings, days),
            findable=findable(graphs[USUAL]),
            attempts=0,
        )
        same.filter(revision=entity.revision).update(waiting=False)
        entity.nodes.all().delete()
        entity.edges.all().delete()
        Node.objects.bulk_create(
            _row(entity, detail, place, node, ratings)
            for detail, each in enumerate(graphs)
            for place, node in enumerate(each.nodes)
        )
        Edge.objects.bulk_create(
            Edge(entity=entity, detail=detail, support=edge.support, **vars(edge))
            for detail, each in enumerate(graphs)
            for edge in each.edges
        )


def _corrected(reviews: Sequence[Review], corrections: Sequence[Correction]) -> dict[int, list[Phrase | None]]:
    phrases: dict[int, list[Phrase | None]] = {review.pk: list(review.phrases) for review in reviews}
    mined = {review.pk: review for review in reviews}
    for correction in corrections:
        if correction.article and correction.article.pk in mined:
            for place, phrase in enumerate(mined[correction.article.pk].phrases):
                if (ref_of(correction.article, phrase), phrase.saying.wording) == (correction.ref, correction.wording):
                    said = correction.saying and dict(zip(phrase.saying._fields, correction.saying, strict=True))
                    phrases[correction.article.pk][place] = replace(phrase, **said) if said else None
    return phrases


def ref_of(article: Article, phrase: Phrase) -> str:
    return sentence_ref(article.pk, article.text[slice(*phrase.sentence)])


def _decisions(corrections: Sequence[Correction]) -> Decisions:
    return Decisions(
        [(each.wording, each.other) for each in corrections if each.kind in (Kind.MERGE, Kind.SPLIT)],
        [(each.wording, each.other, each.kind) for each in corrections if each.kind in (Kind.WRONG, Kind.REVERSED)],
    )


def _row(entity: Entity, detail: int, place: int, node: parts.Node, ratings: Mapping[int, float]) -> Node:
    given = [ratings[key] for key in node.reviews if key in ratings]
    return Node(
        entity=entity,
        detail=detail,
        place=place,
        wording=next(iter(node.wordings)),
        reviews=len(node.reviews),
        rated=len(given),
        rating=fmean(given) if given else None,
        **{name: value for name, value in vars(node).items() if name != "vector"},
    )


def _over_time(coarse: Graph, ratings: Mapping[int, float], days: Mapping[int, date]) -> dict[str, Any] | None:
    """For each period: the mean rating, and the reviews that praise and that complain of each main category."""
    bins = Bins.covering((day.toordinal() for day in days.values()), min(MOST_PERIODS, len(days) // 4))
    period = {key: bins.start(day.toordinal()) for key, day in days.items()}
    starts = sorted(set(period.values()))
    if len(starts) < 2:
        return None
    counts = {(n.category, n.sentiment): Counter(period.get(key) for key in n.reviews) for n in coarse.nodes}
    series = [
        {"label": category}
        | {
            side: [counts.get((category, side), Counter())[start] for start in starts]
            for side in ("positive", "negative")
        }
        for category in list(dict.fromkeys(node.category for node in coarse.nodes))[:CHARTED_CATEGORIES]
    ]
    given = [[rating for key, rating in ratings.items() if period.get(key) == start] for start in starts]
    sizes = Counter(period.values())
    return bins.chart(starts, series) | {
        "ratings": [round(fmean(each), 2) if each else None for each in given],
        "reviews": [sizes[start] for start in starts],
    }
