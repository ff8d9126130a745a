"""What an opinion graph is made of."""

from dataclasses import dataclass, field

Place = tuple[int, int]
"""A review's key, and the place of a phrase in it."""
Link = tuple[int, int, int]
"""A review's key, and the places of an opinion and of its reason in it."""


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
    evidence: list[Link]

    @property
    def support(self) -> int:
        return len({review for review, _, _ in self.evidence})


@dataclass
class Graph:
    """Nodes with most reviews come first, and edges with most support."""

    nodes: list[Node]
    edges: list[Edge]
