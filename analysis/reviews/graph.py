"""One entity's opinion graph: nodes that count reviews, and edges that say why."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from analysis.models.catalog import Array
from analysis.models.embedder import stored_form, unit_rows
from analysis.models.phrases import meanings
from analysis.reviews.merging import Merged, Reader, Saying, merge
from analysis.reviews.mining import Phrase

DETAILS = COARSE, USUAL, FINE = 0, 1, 2
# Two nodes of one category and opposite sentiment contradict each other when their aspects are this alike.
SAME_MATTER = 0.6
MOST_RIVALS = 300
PLAIN_CHARACTERS = 60
_ADJECTIVE = re.compile(r"(?:very |\w+ly )?[\w-]+(?<![^us]s)")

Place = tuple[int, int]
"""A review's key, and the place of a phrase in it."""


@dataclass
class Decisions:
    """What people have said of merges and edges, in the order that they said it. Phrases are named by wording."""

    merges: list[tuple[str, str]] = field(default_factory=list)
    """A wording, and the one whose node takes in its own; "" takes it out of its node."""
    edges: list[tuple[str, str, str]] = field(default_factory=list)
    """An opinion, its reason, and whether that is "wrong" or "reversed"."""


@dataclass
class Node:
    label: str
    sentiment: str
    category: str
    wordings: dict[str, int]
    evidence: list[Place]
    vector: bytes
    rival: int | None = None
    """The node that contradicts it."""

    @property
    def reviews(self) -> set[int]:
        return {review for review, _ in self.evidence}


@dataclass
class Edge:
    opinion: int
    reason: int
    evidence: list[tuple[int, int, int]]
    """A review's key, and the places of the opinion and of its reason in it."""

    @property
    def support(self) -> int:
        return len({review for review, _, _ in self.evidence})


@dataclass
class Graph:
    """Nodes with most reviews come first, and edges with most support."""

    nodes: list[Node]
    edges: list[Edge]


def build_graphs(
    reviews: Mapping[int, Sequence[Phrase | None]], decisions: Decisions, meanings_of: Reader = meanings
) -> list[Graph]:
    """A graph for each of `DETAILS`. None stands for a phrase that a person struck out."""
    phrases = {(key, at): phrase for key in sorted(reviews) for at, phrase in enumerate(reviews[key]) if phrase}
    said: dict[Saying, list[Place]] = defaultdict(list)
    for place, phrase in phrases.items():
        said[phrase.saying].append(place)
    if not said:
        return [Graph([], []) for _ in DETAILS]
    sayings = sorted(said, key=lambda saying: (-len(said[saying]), len(saying.wording), saying))
    merged = merge(sayings, meanings_of)
    usual = _decided(sayings, merged.same.tolist(), decisions)

    def nodes_by(groups: Sequence[Hashable]) -> list[tuple[Node, list[int]]]:
        members = defaultdict(list)
        for number, group in enumerate(groups):
            members[group].append(number)
        nodes = [(_node(each, sayings, said, phrases, merged), each) for each in members.values()]
        return sorted(nodes, key=lambda pair: (-len(pair[0].reviews), pair[1][0]))

    levels = {USUAL: nodes_by(usual), FINE: nodes_by(list(zip(usual, merged.very_same.tolist(), strict=True)))}
    # A whole node goes to one category, so that each level divides the one above it.
    themes = {number: (node.category, node.sentiment) for node, members in levels[USUAL] for number in members}
    levels[COARSE] = nodes_by([themes[number] for number in range(len(sayings))])
    for node, members in levels[COARSE]:
        node.label = node.category = themes[members[0]][0]

    links = _links(phrases, [node for node, _ in levels[USUAL]], decisions)
    graphs = []
    for detail in DETAILS:
        nodes = [node for node, _ in levels[detail]]
        _find_rivals(
            nodes, unit_rows(np.stack([merged.aspect_vectors[each].mean(0) for _, each in levels[detail]])), detail
        )
        graphs.append(Graph(nodes, _edges(nodes, links)))
    return graphs


def _decided(sayings: Sequence[Saying], found: list[int], decisions: Decisions) -> list[Hashable]:
    groups: list[Hashable] = list(found)
    numbers = {(saying.wording, saying.sentiment): number for number, saying in enumerate(sayings)}
    for turn, (wording, into) in enumerate(decisions.merges):
        for number, saying in enumerate(sayings):
            if saying.wording == wording and not into:
                groups[number] = (turn, saying.sentiment)
            elif saying.wording == wording and (target := numbers.get((into, saying.sentiment))) is not None:
                groups = [groups[target] if group == groups[number] else group for group in groups]
    return groups


def _node(
    members: list[int],
    sayings: Sequence[Saying],
    said: Mapping[Saying, list[Place]],
    phrases: Mapping[Place, Phrase],
    merged: Merged,
) -> Node:
    counts = np.array([len(said[sayings[member]]) for member in members])
    centre = counts @ merged.vectors[members]
    wordings, categories = Counter[str](), Counter[str]()
    for member, count in zip(members, counts.tolist(), strict=True):
        wordings[sayings[member].wording] += count
        categories[merged.categories[member]] += count
    # Its name is a wording that is common, short, and typical of the rest.
    lengths = np.array([len(sayings[member].wording.split()) for member in members])
    merit = np.log(counts) + 8 * merged.vectors[members] @ unit_rows(centre) - 0.2 * lengths
    name = sayings[members[int(merit.argmax())]]
    return Node(
        _label(name, [phrases[place] for place in said[name]]),
        name.sentiment,
        categories.most_common(1)[0][0],
        {name.wording: 0} | dict(wordings.most_common()),
        # The plainest sentences first: those in the node's own words, and short.
        [
            place
            for member in np.argsort(-merit, kind="stable")
            for place in sorted(said[sayings[members[member]]], key=lambda each: _oddness(phrases[each]))
        ],
        stored_form(centre),
    )


def _oddness(phrase: Phrase) -> int:
    return abs(phrase.sentence[1] - phrase.sentence[0] - PLAIN_CHARACTERS)


def _label(saying: Saying, uses: Sequence[Phrase]) -> str:
    """An adjective goes first, as in "very clean room". Longer words keep their order: "shower didn't work"."""
    only_after = all(use.aspect_at and use.aspect_at < use.opinion_at for use in uses)
    is_adjective = _ADJECTIVE.fullmatch(saying.opinion)
    return f"{saying.aspect} {saying.opinion}".strip() if only_after and not is_adjective else saying.wording


def _links(phrases: Mapping[Place, Phrase], nodes: Sequence[Node], decisions: Decisions) -> list[tuple[int, int, int]]:
    """Each (review, opinion, reason), with people's word on the edge that it supports."""
    node_at = _node_at(nodes)
    holding = defaultdict(list)
    for number, node in enumerate(nodes):
        for wording in node.wordings:
            holding[wording].append(number)
    links = [(key, at, why) for (key, at), phrase in phrases.items() for why in phrase.reasons if (key, why) in phrases]
    for opinion, reason, verdict in decisions.edges:
        hit = {
            (key, at, why)
            for key, at, why in links
            if node_at[key, at] in holding[opinion] and node_at[key, why] in holding[reason]
        }
        turned = [(key, why, at) for key, at, why in sorted(hit)] if verdict == "reversed" else []
        links = [link for link in links if link not in hit] + turned
    return links


def _node_at(nodes: Sequence[Node]) -> dict[Place, int]:
    return {place: number for number, node in enumerate(nodes) for place in node.evidence}


def _edges(nodes: Sequence[Node], links: list[tuple[int, int, int]]) -> list[Edge]:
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


def _find_rivals(nodes: Sequence[Node], aspects: Array, detail: int) -> None:
    alike = aspects[:MOST_RIVALS] @ aspects[:MOST_RIVALS].T
    for number, node in enumerate(nodes[:MOST_RIVALS]):
        opposed = (
            other
            for other, rival in enumerate(nodes[:MOST_RIVALS])
            if {node.sentiment, rival.sentiment} == {"positive", "negative"}
            and node.category == rival.category
            and (detail == COARSE or alike[number, other] > SAME_MATTER)
        )
        node.rival = next(opposed, None)
