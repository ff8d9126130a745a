"""One entity's opinion graph: nodes that count reviews, and edges that say why."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from analysis.models.catalog import Array
from analysis.models.embedder import stored_form, unit_rows
from analysis.models.phrases import meanings
from analysis.reviews.edges import believed_links, edges_of
from analysis.reviews.merging import Merged, Reader, Saying, merge
from analysis.reviews.mining import Phrase
from analysis.reviews.parts import Decisions, Graph, Node, Place

DETAILS = COARSE, USUAL, FINE = 0, 1, 2
# Two nodes of one category and opposite sentiment contradict each other when their aspects are this alike.
SAME_MATTER = 0.6
MOST_RIVALS = 300
PLAIN_CHARACTERS = 60
_ADJECTIVE = re.compile(r"(?:very |\w+ly )?[\w-]+(?<![^us]s)")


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
    fitness = _fitness_as_names(sayings, said, phrases)
    usual = _decided(sayings, merged.same.tolist(), decisions)

    def nodes_by(groups: Sequence[Hashable]) -> list[tuple[Node, list[int]]]:
        members = defaultdict(list)
        for number, group in enumerate(groups):
            members[group].append(number)
        nodes = [(_node(each, sayings, said, phrases, merged, fitness), each) for each in members.values()]
        return sorted(nodes, key=lambda pair: (-len(pair[0].reviews), pair[1][0]))

    levels = {USUAL: nodes_by(usual), FINE: nodes_by(list(zip(usual, merged.very_same.tolist(), strict=True)))}
    # A whole node goes to one category, so that each level divides the one above it.
    themes = {number: (node.category, node.sentiment) for node, members in levels[USUAL] for number in members}
    levels[COARSE] = nodes_by([themes[number] for number in range(len(sayings))])
    for node, members in levels[COARSE]:
        node.label = node.category = themes[members[0]][0]

    links = believed_links(phrases, [node for node, _ in levels[USUAL]], decisions)
    graphs = []
    for detail in DETAILS:
        nodes = [node for node, _ in levels[detail]]
        _find_rivals(
            nodes, unit_rows(np.stack([merged.aspect_vectors[each].mean(0) for _, each in levels[detail]])), detail
        )
        graphs.append(Graph(nodes, edges_of(nodes, links)))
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
    fitness: Array,
) -> Node:
    """Its name is a wording that is fit to be one, and typical of the rest."""
    counts = np.array([len(said[sayings[member]]) for member in members])
    centre = counts @ merged.vectors[members]
    wordings, categories = Counter[str](), Counter[str]()
    for member, count in zip(members, counts.tolist(), strict=True):
        wordings[sayings[member].wording] += count
        categories[merged.categories[member]] += count
    merit = fitness[members] + 9 * merged.vectors[members] @ unit_rows(centre)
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


def _fitness_as_names(
    sayings: Sequence[Saying], said: Mapping[Saying, list[Place]], phrases: Mapping[Place, Phrase]
) -> Array:
    """A good name is common, short and fluent, and its opinion is one that is said of many things, such as "poor"."""
    breadth = Counter((saying.opinion, saying.sentiment) for saying in sayings)
    return np.array(
        [
            math.log(len(said[saying]))
            # "No staff" would be a false name for complaints about the staff.
            + (-2 if saying.opinion == "no" else 0.5 * math.log(breadth[saying.opinion, saying.sentiment]))
            - 0.1 * len(saying.wording.split())
            + max(_fluency(phrases[place]) for place in said[saying])
            for saying in sayings
        ]
    )


def _fluency(phrase: Phrase) -> float:
    """Words that stood side by side, or a "was" apart, are a whole phrase."""
    (_, end), (start, _) = phrase.spans[0], phrase.spans[-1]
    in_order = phrase.aspect_at is not None and phrase.opinion_at < phrase.aspect_at
    return 2 * phrase.sure + (0 < start - end <= 1 and in_order) + 0.7 * (4 <= start - end <= 6 and not in_order)


def _oddness(phrase: Phrase) -> int:
    return abs(phrase.sentence[1] - phrase.sentence[0] - PLAIN_CHARACTERS)


def _label(saying: Saying, uses: Sequence[Phrase]) -> str:
    """An adjective goes first, as in "very clean room". Longer words keep their order: "shower didn't work"."""
    only_after = all(use.aspect_at and use.aspect_at < use.opinion_at for use in uses)
    is_adjective = _ADJECTIVE.fullmatch(saying.opinion)
    return f"{saying.aspect} {saying.opinion}".strip() if only_after and not is_adjective else saying.wording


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
