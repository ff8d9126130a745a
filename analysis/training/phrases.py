"""Tunes the model that reads an opinion phrase alone: its category, its sentiment, and what says the same."""

import random
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from analysis.datasets import Row, product_reviews, rows, split_hotels
from analysis.labels import HOTEL_CATEGORIES, TONES
from analysis.models.base_files import base_file, load_tokenizer, token_ids
from analysis.models.catalog import PHRASES
from analysis.models.phrases import MAX_TOKENS
from analysis.training.fitting import Tuned, base_encoder, contrastive_loss, fit, padded
from analysis.training.written_phrases import written_groups

EPOCHS = 4
CLUSTERED, OTHERS = 56, 40
TEMPERATURE = 0.1
UNKNOWN = -1
WRITTEN_BATCHES = 5


class Example(NamedTuple):
    text: str
    category: int = UNKNOWN
    tone: int = UNKNOWN
    of_hotel: int = 1
    cluster: int = UNKNOWN


def _category(name: str) -> int:
    return list(HOTEL_CATEGORIES).index(name) if name in HOTEL_CATEGORIES else UNKNOWN


def _clustered(row: Row) -> Example:
    tone = TONES.index("positive" if row["sentiment"] else "negative")
    return Example(f"{row['modifier']} {row['aspect']}", _category(row["attribute"]), tone, cluster=row["cluster"])


def _product_phrases(data: Path) -> list[Example]:
    return [
        Example(
            " ".join(review["text"][slice(*span)] for span in (triplet["opinion"], triplet["aspect"]) if span),
            tone=TONES.index(triplet["sentiment"]),
            of_hotel=0,
        )
        for review in product_reviews(data)
        for triplet in review["triplets"]
        if triplet["opinion"][1] - triplet["opinion"][0] < 45
    ]


def _written_phrases() -> list[list[Example]]:
    return [
        [
            Example(" ".join(words), _category(name), TONES.index(tone), int(name != "product"), cluster)
            for words in phrases
        ]
        for cluster, (name, tone, phrases) in enumerate(written_groups())
    ]


def _batches(data: Path, hotels: list[list[Row]], rng: random.Random) -> list[tuple[list[Example], list[Example]]]:
    """Each has one hotel's phrases, to be told apart by cluster, and others that only teach the heads."""
    attributes = [
        Example(r["text"], _category(r["label"])) for r in rows(data, "reviews/snippext/hotel-attributes/train")
    ]
    products = _product_phrases(data)
    unhappy = [each for each in products if TONES[each.tone] != "positive"]
    written, drawn = _written_phrases(), []
    for hotel in hotels * EPOCHS:
        distinct = sorted(set(map(_clustered, hotel)))
        drawn += [rng.sample(distinct, CLUSTERED) for _ in range(len(distinct) // CLUSTERED * 2)]
        for _ in range(WRITTEN_BATCHES):
            drawn.append([each for group in rng.sample(written, CLUSTERED // 2) for each in rng.sample(group, 2)])
    batches = [
        (each, rng.sample(attributes, OTHERS) + rng.sample(products, OTHERS // 3) + rng.sample(unhappy, OTHERS // 3))
        for each in drawn
    ]
    return rng.sample(batches, len(batches))


def train_phrases(data: Path, work: Path) -> Tuned:
    base, tokenizer = base_encoder(PHRASES), load_tokenizer(base_file(PHRASES, "tokenizer.json"))
    sizes = {"category": len(HOTEL_CATEGORIES), "tone": len(TONES), "of_hotel": 2}
    model = Tuned(PHRASES, base, {name: nn.Linear(base.config.hidden_size, n) for name, n in sizes.items()}, rank=16)

    def vectors_of(examples: list[Example]) -> Tensor:
        ids, mask = padded(token_ids(tokenizer, example.text, MAX_TOKENS) for example in examples)
        states: Tensor = base(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    def loss_of(batch: tuple[list[Example], list[Example]]) -> Tensor:
        clustered, others = batch
        vectors = torch.cat([vectors_of(clustered), vectors_of(others)])
        loss = contrastive_loss(vectors[: len(clustered)], [each.cluster for each in clustered], TEMPERATURE)
        for name in sizes:
            wanted = torch.tensor([getattr(each, name) for each in clustered + others])
            loss += nn.functional.cross_entropy(model.head[name](vectors), wanted, ignore_index=UNKNOWN)
        return loss

    fit(model, _batches(data, split_hotels(data)[0], random.Random(0)), loss_of, 1.5e-3, work / "phrases.pt")
    return model
