"""What an entity's page says, taken from its graph."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.http import urlencode

from analysis.reviews.graph import COARSE, FINE, USUAL
from analysis.reviews.merging import OVERALL
from webapp.reviews.models import Entity, Node

IN_SUMMARY, DISPUTES, COSTLY = 5, 4, 5
DRAWN = {COARSE: 16, USUAL: 20, FINE: 32}
REASONS = 3
# A rating is set against the others' only when it rests on this many reviews.
FEWEST_RATED = 3
LOWER = 0.95


@dataclass(frozen=True)
class Reason:
    node: Node
    support: int
    url: str


@dataclass(frozen=True)
class Explained:
    node: Node
    reasons: list[Reason]
    all_support: int

    @property
    def is_mostly(self) -> bool:
        """Whether the first reason outweighs all the others given."""
        return self.reasons[0].support > max(1, self.all_support / 2)


def nodes_of(entity: Entity, detail: int) -> QuerySet[Node]:
    return entity.nodes.filter(detail=detail).defer("wordings", "evidence")


def reason_url(opinion: Node, reason: Node) -> str:
    return f"{opinion.get_absolute_url()}&{urlencode({'reason': f'{reason.sentiment}:{reason.wording}'})}"


def explained(entity: Entity, detail: int, nodes: Sequence[Node], most: int = REASONS) -> list[Explained]:
    given = defaultdict(list)
    edges = entity.edges.filter(detail=detail, opinion__in=[node.place for node in nodes])
    for opinion, reason, support in edges.values_list("opinion", "reason", "support"):
        given[opinion].append((reason, support))
    wanted = {reason for each in given.values() for reason, _ in each[:most]}
    reasons = {node.place: node for node in nodes_of(entity, detail).filter(place__in=wanted)}
    return [
        Explained(
            node,
            [
                Reason(reasons[at], n, reason_url(node, reasons[at]))
                for at, n in given[node.place][:most]
                if at in reasons
            ],
            sum(support for _, support in given[node.place]),
        )
        for node in nodes
    ]


def summary(entity: Entity) -> dict[str, list[Explained]]:
    """The commonest praise and complaints. "Great hotel" says less than the rating does, so it comes last."""
    sides = {}
    for sentiment in ("positive", "negative"):
        nodes = nodes_of(entity, USUAL).filter(sentiment=sentiment)[: 3 * IN_SUMMARY]
        telling = sorted(nodes, key=lambda node: node.category == OVERALL)[:IN_SUMMARY]
        sides[sentiment] = explained(entity, USUAL, sorted(telling, key=lambda node: node.place))
    return sides


def disputes(entity: Entity) -> list[tuple[Node, Node]]:
    """Praise beside the complaint that contradicts it, the most evenly held first."""
    opposed = {node.place: node for node in nodes_of(entity, USUAL).exclude(rival=None).exclude(category=OVERALL)}
    pairs = [
        (node, rival)
        for node in opposed.values()
        if node.sentiment == "positive" and (rival := opposed.get(node.rival or 0)) and rival.rival == node.place
    ]
    return sorted(pairs, key=lambda pair: -min(node.reviews for node in pair))[:DISPUTES]


def costly_complaints(entity: Entity) -> list[tuple[Node, float]]:
    """The complaints whose reviews rate lowest, each with the mean rating of all the other reviews."""
    rated = nodes_of(entity, USUAL).filter(sentiment="negative", rated__gte=FEWEST_RATED, rated__lt=entity.rated)
    found = []
    for node in rated.exclude(category=OVERALL):
        own = node.rating or 0
        others = ((entity.rating or 0) * entity.rated - own * node.rated) / (entity.rated - node.rated)
        if own < LOWER * others:
            found.append(((own - others) * node.rated / (node.rated + FEWEST_RATED), node.place, node, others))
    return [(node, others) for _, _, node, others in sorted(found)[:COSTLY]]


def drawn(entity: Entity, detail: int) -> list[Explained]:
    """The biggest nodes, with room kept for complaints, which are rarer and matter more."""
    nodes, most = nodes_of(entity, detail), DRAWN[detail]
    complaints = list(nodes.filter(sentiment="negative")[:most])
    others = list(nodes.exclude(sentiment="negative")[: max(most - len(complaints), most * 3 // 5)])
    rows = explained(entity, detail, others + complaints[: most - len(others)])
    # What is said only as a reason is drawn only as one.
    only_reasons = {each.node.place for row in rows for each in row.reasons if each.support == each.node.reviews}
    return [row for row in rows if row.reasons or row.node.place not in only_reasons]


def graph_chart(rows: Sequence[Explained]) -> dict[str, Any]:
    def point(node: Node) -> dict[str, Any]:
        return {"label": str(node), "name": node.sentiment, "reviews": node.reviews, "url": node.get_absolute_url()}

    reasons = list({reason.node.place: reason.node for row in rows for reason in row.reasons}.values())
    return {
        "opinions": [point(row.node) for row in rows],
        "reasons": [point(node) for node in reasons],
        "edges": [
            {"opinion": number, "reason": reasons.index(each.node), "support": each.support, "url": each.url}
            for number, row in enumerate(rows)
            for each in row.reasons
        ],
    }


def side_by_side(entities: Sequence[Entity], most: int = 12) -> list[tuple[str, list[tuple[Entity, list[Node]]]]]:
    """For each much-mentioned category: each entity's praise and complaints."""
    nodes = Node.objects.filter(entity__in=entities, detail=COARSE).exclude(sentiment="neutral")
    sizes, shares, cells = {each.pk: each.size for each in entities}, defaultdict[str, float](float), defaultdict(list)
    for node in nodes.defer("wordings", "evidence").order_by("-sentiment"):
        shares[node.category] += node.reviews / sizes[node.entity_id]
        cells[node.category, node.entity_id].append(node)
    commonest = sorted(shares, key=lambda category: (-shares[category], category))[:most]
    return [(category, [(each, cells[category, each.pk]) for each in entities]) for category in commonest]
