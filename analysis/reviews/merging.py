"""Joins the phrases that say the same, by their wording, opinion, aspect, category and sentiment."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from analysis.labels import HOTEL_CATEGORIES
from analysis.models.catalog import Array
from analysis.models.embedder import as_matrix
from analysis.models.phrases import Meaning, meanings

# The shares of the likeness of two phrases.
WORDING, OPINION, ASPECT, CATEGORY = 0.6, 0.15, 0.15, 0.1
# Groups join while they are on average this alike. Chosen on hotels that are not measured on.
SAME, VERY_SAME, SAME_ASPECT = 0.74, 0.87, 0.65
# Clustering takes the square of this. Rarer phrases join the nearest cluster.
MOST_CLUSTERED = 2000
OVERALL = HOTEL_CATEGORIES["general"]

Reader = Callable[[Sequence[str]], list[Meaning]]


class Saying(NamedTuple):
    opinion: str
    aspect: str
    sentiment: str

    @property
    def wording(self) -> str:
        return f"{self.opinion} {self.aspect}".strip()


class Merged(NamedTuple):
    """An entry for each saying. Sayings with one number are one node."""

    categories: list[str]
    same: Array
    very_same: Array
    vectors: Array
    aspect_vectors: Array


def merge(sayings: Sequence[Saying], meanings_of: Reader = meanings) -> Merged:
    """`sayings` are distinct, the commonest first."""
    read = meanings_of([saying.wording for saying in sayings])
    vectors = as_matrix(each.vector for each in read)
    aspects = as_matrix(each.vector for each in meanings_of([saying.aspect or saying.opinion for saying in sayings]))
    if np.mean([each.of_hotel for each in read]) > 0.5:
        chances, names = np.stack([each.category for each in read]), list(HOTEL_CATEGORIES.values())
        categories = [names[place] for place in chances.argmax(1)]
        in_category = np.sqrt(chances)
    else:
        categories, in_category = _aspect_clusters(sayings, aspects)
    opinions = as_matrix(each.vector for each in meanings_of([saying.opinion for saying in sayings]))
    points = np.hstack(
        [WORDING**0.5 * vectors, OPINION**0.5 * opinions, ASPECT**0.5 * aspects, CATEGORY**0.5 * in_category]
    )
    same, very_same = np.zeros((2, len(sayings)), int)
    sentiments = np.array([saying.sentiment for saying in sayings])
    for sentiment in np.unique(sentiments):
        places = np.flatnonzero(sentiments == sentiment)
        same[places], very_same[places] = (places[each] for each in _clusters(points[places], SAME, VERY_SAME))
    return Merged(categories, same, very_same, vectors, aspects)


def _aspect_clusters(sayings: Sequence[Saying], aspects: Array) -> tuple[list[str], Array]:
    """Away from hotels, a category is a cluster of aspects under its commonest one's name."""
    counts = Counter(saying.aspect for saying in sayings if saying.aspect)
    names = [name for name, _ in counts.most_common()]
    place_of = {saying.aspect: place for place, saying in enumerate(sayings)}
    (leaders,) = _clusters(aspects[[place_of[name] for name in names]], SAME_ASPECT)
    leader_of = {name: names[leader] for name, leader in zip(names, leaders, strict=True)}
    categories = [leader_of.get(saying.aspect, OVERALL) for saying in sayings]
    return categories, aspects[[place_of.get(name, place) for place, name in enumerate(categories)]]


def _clusters(points: Array, *likenesses: float) -> list[Array]:
    """For each likeness, the first point of each point's cluster. Points have length one."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    cuts = [np.arange(len(points)) for _ in likenesses]
    head, rest = points[:MOST_CLUSTERED], points[MOST_CLUSTERED:]
    if len(head) < 2:
        return cuts
    tree = linkage(squareform(np.maximum(1 - head @ head.T, 0), checks=False), "average")
    for cut, likeness in zip(cuts, likenesses, strict=True):
        _, firsts, labels = np.unique(fcluster(tree, 1 - likeness, "distance"), return_index=True, return_inverse=True)
        cut[: len(head)] = firsts[labels]
        if len(rest):
            centres = np.stack([head[labels == label].mean(0) for label in range(len(firsts))])
            for start in range(0, len(rest), MOST_CLUSTERED):
                alike = rest[start : start + MOST_CLUSTERED] @ centres.T
                joining = np.flatnonzero(alike.max(1) >= likeness)
                cut[len(head) + start + joining] = firsts[alike.argmax(1)[joining]]
    return cuts
