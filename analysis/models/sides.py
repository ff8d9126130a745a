"""Which side an opinion takes on a subject."""

from collections.abc import Sequence

import numpy as np

from analysis.models.catalog import Array, ModelSpec
from analysis.models.encoder import encoder, on_all_cores, softmax
from analysis.models.side_input import SIDES, encode_pairs

AGAINST, FOR = SIDES.index(-1), SIDES.index(1)
SURE = 0.5


def side_chances(spec: ModelSpec, pairs: Sequence[tuple[str, str]]) -> Array:
    """For each (opinion, subject): the chances of against, neither and for."""
    if not pairs:
        return np.zeros((0, len(SIDES)), np.float32)
    model = encoder(spec)
    pooled = on_all_cores(model.states, encode_pairs(model.tokenizer, pairs))
    return softmax(model.head("sides", np.concatenate(pooled)))


def sure_sides(chances: Array, sure: float = SURE) -> Array:
    """1, -1, or 0 for an opinion that takes no side or whose side is unsure."""
    return np.asarray((chances[:, FOR] > sure).astype(int) - (chances[:, AGAINST] > sure))
