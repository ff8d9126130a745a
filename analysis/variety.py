"""Orders results so that the best come first without one stance repeating."""

from collections.abc import Hashable, Sequence

import numpy as np

from analysis.models.embedder import as_matrix

# What is left of an earlier pick's side penalty after each further pick.
FADE = 0.6


def varied_order(
    merits: Sequence[float], vectors: Sequence[bytes], sides: Sequence[Hashable], weight: float
) -> list[int]:
    """Each pick lowers the merit of those that say the same, and for a while of all on its side."""
    if not merits:
        return []
    matrix = as_matrix(vectors)
    same_side = np.array([[one == other for one in sides] for other in sides])
    alike = np.clip(matrix @ matrix.T, 0, 1) ** 4 * np.where(same_side, 1, 0.3)
    left, echo, crowding = np.array(merits, float), np.zeros(len(merits)), np.zeros(len(merits))
    order = []
    for _ in merits:
        order.append(pick := int((left - weight * (echo + 0.6 * crowding)).round(5).argmax()))
        left[pick] = -np.inf
        echo, crowding = np.maximum(echo, alike[pick]), FADE * crowding + same_side[pick]
    return order
