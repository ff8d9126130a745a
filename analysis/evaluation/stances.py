"""Sides, and the stances made of them."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from analysis.datasets import rows
from analysis.evaluation import peers
from analysis.evaluation.stance_scores import averaged, score_debate
from analysis.evaluation.table import OURS, Table, macro_f1
from analysis.labels import TONES
from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES
from analysis.models.reader import as_one_sentence, score_sentences
from analysis.models.sides import AGAINST, FOR
from analysis.stances.from_texts import as_opinions, chances_on
from analysis.stances.grouping import find_stances

SIZES = {OURS: LARGE_SIDES, f"{OURS}, small model alone": SMALL_SIDES}


def _debates(data: Path, name: str) -> Table:
    table, debates = Table(f"`{name}`"), rows(data, name)
    scores = defaultdict(list)
    right: dict[str, list[bool]] = defaultdict(list)
    for debate in debates:
        texts = [opinion["text"] for opinion in debate["opinions"]]
        sides, opinions = np.array([opinion["side"] for opinion in debate["opinions"]]), as_opinions(texts)
        for system, spec in SIZES.items():
            chances = chances_on(debate["subject"], texts, spec)
            stances = find_stances(debate["subject"], opinions, chances)
            scores[system].append(score_debate(debate, [(stance.side, stance.members) for stance in stances]))
            right[system] += (np.sign(chances[:, FOR] - chances[:, AGAINST]) == sides)[sides != 0].tolist()
        for system, cluster in peers.clusterers().items():
            labels = np.array(cluster(texts))
            found = score_debate(debate, [(0, np.flatnonzero(labels == each).tolist()) for each in set(labels) - {-1}])
            scores[system].append({key: found[key] for key in found if key not in ("lead", "precision", "balance")})
        for system, polarity in peers.polarities().items():
            right[system] += [
                (polarity(text) > 0) == (side > 0) for text, side in zip(texts, sides, strict=True) if side
            ]
    for system, each in scores.items():
        table.add(system, averaged(each))
    for system, answers in right.items():
        table.add(system, {"side accuracy": float(np.mean(answers))})
    return table


def debates(data: Path) -> Table:
    return _debates(data, "stance/debates/dev")


def arguments(data: Path) -> Table:
    return _debates(data, "stance/argkp/debates-test")


def targets(data: Path) -> Table:
    table = Table("sentiment toward a target, `sentiment/newsmtsc` rw test")
    test = [row for row in rows(data, "sentiment/newsmtsc/devtest_rw") if row["part"] == "test"]
    texts, wanted = [row["text"] for row in test], [row["label"] for row in test]
    scores = score_sentences([as_one_sentence(text) for text in texts])
    found = [each[0].side_toward(row["start"], row["end"]).argmax() for each, row in zip(scores, test, strict=True)]
    table.add(OURS, {"macro-F1": macro_f1(wanted, [TONES[place] for place in found])})
    train = rows(data, "sentiment/newsmtsc/train")
    guesses = peers.naive_bayes([row["text"] for row in train], [row["label"] for row in train], texts)
    table.add(peers.NAIVE_BAYES, {"macro-F1": macro_f1(wanted, guesses)})
    for system, polarity in peers.polarities().items():
        table.add(system, {"macro-F1": macro_f1(wanted, [peers.tone_of(polarity(text)) for text in texts])})
    return table
