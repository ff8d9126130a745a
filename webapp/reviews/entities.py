"""Finds entities, and gives their graphs as JSON."""

from difflib import get_close_matches
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from analysis.reviews.graph import COARSE, FINE, USUAL
from webapp.corpus.scope import collections_in_scope
from webapp.errors import Refusal
from webapp.reviews.evidence import Sources
from webapp.reviews.models import Entity, Review, entity_key

DETAIL_NAMES = {"coarse": COARSE, "usual": USUAL, "fine": FINE}
SUGGESTIONS = 5


def entities_in(collection: str = "") -> QuerySet[Entity]:
    collections = collections_in_scope(collection)
    reviews = Review.objects.filter(entity=OuterRef("pk"))
    reviewed = reviews.filter(article__collection__in=collections) if collection else reviews
    return Entity.objects.filter(Exists(reviewed), is_sample=all(each.is_sample for each in collections))


def with_words(entities: QuerySet[Entity], words: str) -> QuerySet[Entity]:
    for word in entity_key(words.replace("\0", " ")).split()[:12]:
        entities = entities.filter(key__contains=word)
    return entities


def entity_named(name: str, collection: str = "") -> Entity:
    """By its whole name, or by words that only its name has."""
    entities = entities_in(collection).order_by("-size", "key")
    if found := entities.filter(key=entity_key(name.replace("\0", " "))).first():
        return found
    alike = list(with_words(entities, name)[: SUGGESTIONS + 1])
    if len(alike) == 1 and name.strip():
        return alike[0]
    names = [each.name for each in alike] or get_close_matches(name[:500], entities.values_list("name", flat=True))
    hint = f"Did you mean: {'; '.join(names[:SUGGESTIONS])}?" if names else "Reviews name theirs in an “entity” column."
    raise Refusal(f"No entity is called “{name[:200]}”. {hint}")


def about(entity: Entity) -> dict[str, Any]:
    return {"entity": entity.name, "reviews": entity.size, "rating": entity.rating, "small_sample": entity.is_small}


def graph_json(entity: Entity, detail: int = USUAL) -> dict[str, Any]:
    nodes, edges = list(entity.nodes.filter(detail=detail)), list(entity.edges.filter(detail=detail))
    sources = Sources(place for node in nodes for place in node.evidence)
    return about(entity) | {
        "cut_off": entity.cut_off,
        "unread": entity.unread,
        "current": not (entity.waiting or entity.reviews.filter(waiting=True).exists()),
        "nodes": [
            {
                "id": node.place,
                **{name: getattr(node, name) for name in ("label", "sentiment", "category", "reviews", "rating")},
                "contradicted_by": node.rival,
                "wordings": sorted(node.wordings, key=lambda wording: (-node.wordings[wording], wording)),
                "evidence": [each.as_json() for each in sources.evidence(node.evidence)],
            }
            for node in nodes
        ],
        "edges": [
            {
                "source": edge.reason,
                "target": edge.opinion,
                "reason": nodes[edge.reason].label,
                "opinion": nodes[edge.opinion].label,
                "support": edge.support,
                "evidence": [each.as_json() for each in sources.evidence(edge.evidence)],
            }
            for edge in edges
        ],
    }
