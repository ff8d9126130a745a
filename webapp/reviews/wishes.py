"""Ranks entities by what their reviewers say of a reader's wishes: "quiet room, near the beach"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Q, QuerySet

from analysis.labels import TONES
from analysis.models.catalog import Array
from analysis.models.embedder import WIDTH, as_matrix, unit_rows
from analysis.models.phrases import meaning_of
from analysis.reviews.graph import USUAL
from analysis.reviews.mining import plain
from analysis.reviews.parts import Graph
from webapp.errors import Refusal
from webapp.reviews.evidence import Evidence, Sources
from webapp.reviews.models import Entity, Node

MAX_WISHES, MAX_CHARACTERS = 6, 300
MOST_FINDABLE = 150
FINDABLE = np.dtype([("vector", "i1", WIDTH), ("tone", "i1"), ("reviews", "<i4"), ("against", "<i4")])
MATCHES = 0.7
# As if every entity had this many more reviews, all silent: two of two is not better than forty of fifty.
DOUBT = 15


@dataclass
class Granted:
    wish: str
    node: Node | None
    rival: Node | None
    evidence: list[Evidence]
    """One sentence that says so."""

    def as_json(self) -> dict[str, Any]:
        return {
            "wish": self.wish,
            "label": self.node and self.node.label,
            "reviews": self.node.reviews if self.node else 0,
            "contradicting": self.rival.reviews if self.rival else 0,
            "evidence": [each.as_json() for each in self.evidence],
        }


@dataclass
class Ranked:
    entity: Entity
    wishes: list[Granted]


def findable(graph: Graph) -> bytes:
    records = [
        (
            np.frombuffer(node.vector, np.int8),
            TONES.index(node.sentiment),
            len(node.reviews),
            0 if node.rival is None else len(graph.nodes[node.rival].reviews),
        )
        for node in graph.nodes[:MOST_FINDABLE]
    ]
    return np.array(records, FINDABLE).tobytes()


def wishes_in(typed: str) -> list[str]:
    wishes = list(dict.fromkeys(plain(part) for part in re.split(r"[,;]", typed) if any(map(str.isalnum, part))))
    if len(typed) > MAX_CHARACTERS or len(wishes) > MAX_WISHES:
        raise Refusal(f"Give up to {MAX_WISHES} wishes, in up to {MAX_CHARACTERS} characters.")
    return wishes


def rank(entities: QuerySet[Entity], wishes: Sequence[str], page: slice) -> tuple[int, list[Ranked]]:
    """How many entities grant any wish, and a page of them: those that grant most wishes, and most surely, first."""
    if not wishes:
        listed = entities.defer("findable", "over_time").order_by("-size", "key")
        return entities.count(), [Ranked(each, []) for each in listed[page]]
    read = [meaning_of(wish) for wish in wishes]
    vectors, tones = as_matrix(each.vector for each in read), np.array([each.tone.argmax() for each in read])
    scored = []
    for key, size, packed in entities.exclude(findable=b"").values_list("pk", "size", "findable").iterator():
        places, shares = _best_nodes(np.frombuffer(packed, FINDABLE), vectors, tones, size)
        if shares.any():
            scored.append((-np.count_nonzero(shares), -np.log(shares[shares > 0]).sum(), key, places))
    shown = {key: places for *_, key, places in sorted(scored)[page]}
    found = Entity.objects.defer("findable", "over_time").in_bulk(shown)
    nodes = _nodes({key: [place for place in places if place is not None] for key, places in shown.items()})
    rivals = _nodes(
        {key: [n.rival for (e, _), n in nodes.items() if e == key and n.rival is not None] for key in shown}
    )
    sources = Sources(node.evidence[0] for node in nodes.values())

    def granted(key: int, wish: str, place: int | None) -> Granted:
        node = nodes.get((key, place))
        return Granted(
            wish, node, node and rivals.get((key, node.rival)), sources.evidence(node.evidence[:1] if node else [])
        )

    ranked = [
        Ranked(found[key], [granted(key, *pair) for pair in zip(wishes, places, strict=True)])
        for key, places in shown.items()
        if key in found
    ]
    return len(scored), ranked


def _best_nodes(records: Array, wishes: Array, tones: Array, size: int) -> tuple[list[int | None], Array]:
    """For each wish, the node that grants it, and that node's share of the reviews, cut by those who contradict it."""
    alike = unit_rows(records["vector"].astype(np.float32)) @ wishes.T
    agrees = (records["tone"][:, None] == tones) | (tones == TONES.index("neutral"))
    share = records["reviews"] ** 2.0 / (records["reviews"] + 2 * records["against"]) / (size + DOUBT)
    merit = share[:, None] * agrees * np.clip((alike - MATCHES) / 0.15, 0, 1)
    return [int(column.argmax()) if column.any() else None for column in merit.T], merit.max(0)


def _nodes(places: dict[int, list[int]]) -> dict[tuple[int, int | None], Node]:
    wanted = Q(pk__in=[])
    for key, each in places.items():
        wanted |= Q(entity=key, detail=USUAL, place__in=each)
    return {(node.entity_id, node.place): node for node in Node.objects.filter(wanted).defer("wordings")}
