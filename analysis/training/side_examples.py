"""The (opinion, subject) pairs that the side models learn from."""

import random
from pathlib import Path
from typing import NamedTuple

from analysis.datasets import Row, rows, split_debates, training_passages
from analysis.models.side_input import SIDES

SIDE_OF_TONE = {"negative": -1, "neutral": 0, "positive": 1}


class SideExample(NamedTuple):
    text: str
    subject: str
    chances: tuple[float, ...]


def labelled(text: str, subject: str, side: int) -> SideExample:
    return SideExample(text, subject, tuple(float(side == each) for each in SIDES))


def claim_examples(debates: list[Row], rng: random.Random) -> list[SideExample]:
    """The debates' positions as subjects that are claims rather than things."""
    examples = []
    for debate in debates:
        positions = {position["id"]: position for position in debate["positions"] if position["side"]}
        for opinion in debate["opinions"]:
            if opinion["position"] in positions:
                opposed = [p for p in positions.values() if p["side"] == -opinion["side"]]
                if opposed and rng.random() < 0.5:
                    examples.append(labelled(opinion["text"], rng.choice(opposed)["text"], -1))
                else:
                    examples.append(labelled(opinion["text"], positions[opinion["position"]]["text"], 1))
            elif positions and not opinion["side"] and not opinion["position"] and rng.random() < 0.5:
                examples.append(labelled(opinion["text"], rng.choice(list(positions.values()))["text"], 0))
    return examples


def side_examples(data: Path, most: dict[str, int], rng: random.Random) -> list[SideExample]:
    """Up to `most[source]` examples from each source."""
    debates, _ = split_debates(data)
    in_debates = [labelled(o["text"], d["subject"], o["side"]) for d in debates for o in d["opinions"]]
    strangers = [(example.text, rng.choice(debates)["subject"]) for example in in_debates]
    sources = {
        "debates": in_debates,
        "claims": claim_examples(debates, rng),
        "unrelated": [
            labelled(text, subject, 0)
            for text, subject in strangers
            if not any(word in text.lower() for word in subject.lower().split())
        ],
        "argkp": [labelled(r["text"], r["topic"], r["side"]) for r in rows(data, "stance/argkp/train")],
        "newsmtsc": [
            labelled(r["text"], r["target"], SIDE_OF_TONE[r["label"]]) for r in rows(data, "sentiment/newsmtsc/train")
        ],
        "targets": [
            labelled(s["text"], s["text"][slice(*s["target"])], SIDE_OF_TONE[s["tone"]])
            for passage in training_passages(data)
            for s in passage["sentences"]
            if s["target"]
        ],
    }
    return [e for name, count in most.items() for e in rng.sample(sources[name], min(count, len(sources[name])))]
