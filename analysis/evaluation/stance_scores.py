"""Scores one debate's stances against its labels. docs/figures.md says what each figure means."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.metrics import adjusted_rand_score

from analysis.datasets import Row

Group = tuple[int, Sequence[int]]
"""A side, and places in the debate's list of opinions."""


def _mean(values: Sequence[float] | Sequence[bool]) -> float:
    return float(np.mean(values)) if len(values) else 0.0


def score_debate(debate: Row, groups: Sequence[Group]) -> dict[str, float]:
    groups = [(side, members) for side, members in groups if len(members) >= 3]
    truth = [opinion["side"] for opinion in debate["opinions"]]
    positions = {place: opinion["position"] for place, opinion in enumerate(debate["opinions"]) if opinion["position"]}
    home = {place: number for number, (_, members) in enumerate(groups) for place in members}

    def agreement(places: list[int]) -> float:
        wanted, found = [positions[place] for place in places], [home.get(place, -1 - place) for place in places]
        # With one position, or none, there is nothing to tell apart.
        return float(adjusted_rand_score(wanted, found)) if len(set(wanted)) > 1 else 0.0

    sided = [[place for place in positions if truth[place] == side] for side in (1, -1)]
    shown = [(side, truth[place]) for side, members in groups if side for place in members]
    inside = [Counter(truth[place] for place in members) for _, members in groups]
    pairs = sum((each[1] + each[-1]) * (each[1] + each[-1] - 1) / 2 for each in inside)
    return {
        "lead": _mean([truth[place] == side for side, members in groups if side for place in members[:3]]),
        "precision": _mean([side == wanted for side, wanted in shown]),
        "clash": sum(each[1] * each[-1] for each in inside) / max(pairs, 1),
        "balance": abs(_mean([side > 0 for side, _ in shown]) - _mean([side > 0 for side in truth if side])),
        "coverage": _mean([place in home for place in positions]),
        "ARI": agreement(list(positions)),
        "reasons": sum(len(each) * agreement(each) for each in sided) / max(sum(map(len, sided)), 1),
        "stances": len(groups),
    }


def averaged(scores: Sequence[dict[str, float]]) -> dict[str, float]:
    return {name: _mean([each[name] for each in scores]) for name in scores[0]}
