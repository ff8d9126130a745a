"""Trains the side models, large and small, with the same code."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from analysis.models.base_files import base_file, load_tokenizer
from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES, ModelSpec
from analysis.models.side_input import encode_pairs
from analysis.training.fitting import Tuned, base_encoder, batches_by_length, fit, padded, trim_positions
from analysis.training.side_examples import SideExample, side_examples
from analysis.training.teaching import taught_examples

ALL = 10**6
LARGE_MIX = {"debates": ALL, "claims": 700, "unrelated": 200, "argkp": 1200, "newsmtsc": 1000, "targets": 400}
SMALL_MIX = {"debates": 12_000, "claims": 500, "unrelated": 200, "argkp": 1200, "newsmtsc": 400}
TAUGHT = 3500


class SideModel(Tuned):
    def __init__(self, spec: ModelSpec, first_layer: int) -> None:
        nli = base_encoder(spec, AutoModelForSequenceClassification)
        # Start from what the base knows: entailment is "for", contradiction "against".
        rows = {name: nli.classifier.weight.data[index] for name, index in nli.config.label2id.items()}
        if "neutral" in rows:
            start = [rows["contradiction"], rows["neutral"], rows["entailment"]]
        else:
            start = [rows["not_entailment"] / 2, rows["not_entailment"] / 2, rows["entailment"] / 2]
        classifier = nn.Linear(nli.config.hidden_size, 3)
        classifier.weight.data = torch.stack(start)
        super().__init__(spec, nli.deberta, {"sides": classifier}, rank=16, first_layer=first_layer)
        self.pooler = nli.pooler.requires_grad_(False).eval()

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        ids, mask = padded(rows)
        trim_positions(self.base, ids.shape[1])
        hidden = self.base(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        logits: Tensor = self.head["sides"](self.pooler(hidden))
        return logits


def fit_sides(model: SideModel, examples: list[SideExample], rate: float, checkpoint: Path) -> None:
    tokenizer = load_tokenizer(base_file(model.spec, "tokenizer.json"))
    rows = encode_pairs(tokenizer, [(example.text, example.subject) for example in examples])
    pairs = list(zip(rows, (example.chances for example in examples), strict=True))

    def loss_of(batch: list[tuple[list[int], tuple[float, ...]]]) -> Tensor:
        wanted = torch.tensor([chances for _, chances in batch])
        return nn.functional.cross_entropy(model([row for row, _ in batch]), wanted)

    fit(model, batches_by_length(pairs, lambda pair: len(pair[0]), 16, random.Random(1)), loss_of, rate, checkpoint)


def train_large(data: Path, work: Path) -> Tuned:
    model = SideModel(LARGE_SIDES, first_layer=4)
    fit_sides(model, side_examples(data, LARGE_MIX, random.Random(0)), 4e-4, work / "sides-large.pt")
    return model


def train_small(data: Path, work: Path) -> Tuned:
    examples = side_examples(data, SMALL_MIX, random.Random(0)) + taught_examples(data, TAUGHT, work / "taught.json")
    model = SideModel(SMALL_SIDES, first_layer=1)
    fit_sides(model, examples, 6e-4, work / "sides-small.pt")
    return model
