"""Tunes sentence embeddings so that the opinions of one position lie together."""

import random
from collections import defaultdict
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer
from torch import Tensor

from analysis.datasets import rows, split_debates
from analysis.models.catalog import EMBEDDER
from analysis.quotes import straighten
from analysis.training.fitting import Tuned, contrastive_loss, fit

EPOCHS = 2
BATCH = 40
TEMPERATURE = 0.08
KEY_POINT_BATCHES_PER_TOPIC = 2

Batch = tuple[list[str], list[str]]
"""Texts of one debate, and the position of each. Other positions of the debate are the negatives."""


def debate_batches(opinions: list[tuple[str, str]], positions: dict[str, str], rng: random.Random) -> list[Batch]:
    shuffled = rng.sample(opinions, len(opinions))
    count = max(1, round(len(shuffled) / BATCH))
    batches = []
    for part in (shuffled[start::count] for start in range(count)):
        members = part + [(text, name) for name, text in positions.items()]
        members.sort(key=lambda member: len(member[0]))
        batches.append(([straighten(text) for text, _ in members], [name for _, name in members]))
    return batches


def epoch_batches(data: Path, rng: random.Random) -> list[Batch]:
    batches = []
    for debate in split_debates(data)[0]:
        opinions = [(o["text"], o["position"]) for o in debate["opinions"] if o["position"]]
        batches += debate_batches(opinions, {p["id"]: p["text"] for p in debate["positions"]}, rng)
    arguments = defaultdict(list)
    for row in rows(data, "stance/argkp/train"):
        if len(row["key_points"]) == 1:
            arguments[row["topic"]].append((row["text"], row["key_points"][0]))
    key_points = rows(data, "stance/argkp/key_points")
    for topic, opinions in arguments.items():
        points = {point["id"]: point["text"] for point in key_points if point["topic"] == topic}
        batches += debate_batches(opinions, points, rng)[:KEY_POINT_BATCHES_PER_TOPIC]
    return rng.sample(batches, len(batches))


def train_embedder(data: Path, work: Path) -> Tuned:
    encoder = SentenceTransformer(EMBEDDER.base, revision=EMBEDDER.revision, device="cpu").eval()
    encoder.max_seq_length = 80
    model = Tuned(EMBEDDER, encoder[0].auto_model, {}, rank=16)

    def loss_of(batch: Batch) -> Tensor:
        texts, positions = batch
        # Texts come sorted by length, so small groups need little padding.
        groups = [texts[start : start + 12] for start in range(0, len(texts), 12)]
        vectors = torch.cat([encoder(encoder.preprocess(group))["sentence_embedding"] for group in groups])
        # Stances are found among one subject's opinions, after taking away what they all share.
        return contrastive_loss(vectors - vectors.mean(0), positions, TEMPERATURE)

    rng = random.Random(0)
    fit(
        model, [batch for _ in range(EPOCHS) for batch in epoch_batches(data, rng)], loss_of, 6e-4, work / "embedder.pt"
    )
    return model
