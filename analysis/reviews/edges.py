"""Which of the reasons that reviews give become edges."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from analysis.reviews.merging import OVERALL
from analysis.reviews.mining import Phrase
from analysis.reviews.parts import Decisions, Edge, Link, Node, Place

# Half of the model's training pairs are explanations, and far fewer of a real sentence's are. So these are the chances
# that two reviews must give an edge, and that one alone must: when the reason fits the opinion, and when it does not.
FITTING, UNFITTING = (0.55, 0.92), (0.85, 0.97)
SURE_OF_ENDS = 0.7
PARTS = {
    "location": ("food", "drinks", "view", "safety", "noise"),
    "rooms": ("bathroom", "beds", "cleanliness", "comfort", "facilities", "space", "decor", "view"),
    "noise": ("location",),
}


def believed_links(phrases: Mapping[Place, Phrase], nodes: Sequence[Node], decisions: Decisions) -> list[Link]:
    chances = {
        (key, at, why): chance
        for (key, at), each in phrases.items()
        for why, chance in each.reasons
        if (key, why) in phrases
    }

    def is_sure(link: Link, needed: float) -> bool:
        key, *ends = link
        return chances[link] > needed and all(phrases[key, end].sure > SURE_OF_ENDS for end in ends)

    links = []
    for edge in edges_of(nodes, chances):
        together, alone = FITTING if _fits(nodes[edge.reason], nodes[edge.opinion]) else UNFITTING
        edge.evidence = [link for link in edge.evidence if chances[link] > together]
        if edge.support > 1 or any(is_sure(link, alone) for link in edge.evidence):
            links += edge.evidence
    return _decided(links, nodes, decisions)


def _fits(reason: Node, opinion: Node) -> bool:
    """Anything may make a hotel great, but its breakfast seldom makes it clean."""
    related = opinion.category in (reason.category, OVERALL) or reason.category in PARTS.get(opinion.category, ())
    return related and reason.sentiment == opinion.sentiment


def _decided(links: list[Link], nodes: Sequence[Node], decisions: Decisions) -> list[Link]:
    node_at, holding = _node_at(nodes), defaultdict(list)
    for number, node in enumerate(nodes):
        for wording in node.wordings:
            holding[wording].append(number)
    for opinion, reason, verdict in decisions.edges:
        hit = {
            (key, at, why)
            for key, at, why in links
            if node_at[key, at] in holding[opinion] and node_at[key, why] in holding[reason]
        }
        turned = [(key, why, at) for key, at, why in hit] if verdict == "reversed" else []
        links = [link for link in links if link not in hit] + turned
    return links


def _node_at(nodes: Sequence[Node]) -> dict[Place, int]:
    return {place: number for number, node in enumerate(nodes) for place in node.evidence}


def edges_of(nodes: Sequence[Node], links: Iterable[Link]) -> list[Edge]:
    node_at, edges = _node_at(nodes), dict[tuple[int, int], Edge]()
    for key, at, why in sorted(links):
        ends = (node_at[key, at], node_at[key, why])
        if ends[0] != ends[1]:
            edges.setdefault(ends, Edge(*ends, [])).evidence.append((key, at, why))
    # Where reviews have it both ways, the commoner direction stands.
    kept = [
        edge for (a, b), edge in edges.items() if (b, a) not in edges or (edge.support, b) > (edges[b, a].support, a)
    ]
    return sorted(kept, key=lambda edge: (-edge.support, edge.opinion, edge.reason))
