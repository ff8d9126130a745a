"""Trains the miner: it tags aspects and opinions, pairs them, and says which phrase explains which."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot

from analysis.labels import TONES, Span
from analysis.models.base_files import base_file, load_tokenizer
from analysis.models.catalog import MINER
from analysis.models.miner_input import GAP_BANDS, GAP_GAIN, TAGS, encode_words, gap_band, words_of
from analysis.training.fitting import Tuned, base_encoder, batches_by_length, fit, padded, trim_positions
from analysis.training.miner_examples import MinerExample, miner_epochs
from analysis.training.miner_finishing import finishing_examples

EPOCHS = 3
INNER_WIDTH = 96


class Encoded(NamedTuple):
    ids: list[int]
    places: list[list[int]]
    example: MinerExample


def _joined(first: list[Tensor], second: list[Tensor]) -> Tensor:
    left, right = torch.stack(first), torch.stack(second)
    return torch.cat([left, right, left * right], 1)


class MinerModel(Tuned):
    def __init__(self) -> None:
        base = base_encoder(MINER)
        width = base.config.hidden_size
        heads: dict[str, nn.Module] = {
            "tag": nn.Linear(width, len(TAGS)),
            "link_inner": nn.Linear(3 * width + GAP_BANDS, INNER_WIDTH),
            "link": nn.Linear(INNER_WIDTH, 1 + len(TONES)),
            "explains_inner": nn.Linear(3 * width, INNER_WIDTH),
            "explains": nn.Linear(INNER_WIDTH, 1),
        }
        super().__init__(MINER, base, heads, rank=24, first_layer=1)

    def forward(self, batch: list[Encoded]) -> Tensor:
        ids, mask = padded(each.ids for each in batch)
        trim_positions(self.base, ids.shape[1])
        hidden = self.base(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        losses = [
            loss for each, states in zip(batch, hidden.unbind(), strict=True) for loss in self._losses(each, states)
        ]
        return torch.stack(losses).sum() / len(batch)

    def _losses(self, encoded: Encoded, states: Tensor) -> Iterator[Tensor]:
        example, (places, *phrase_places) = encoded.example, encoded.places

        def pooled(span: Span | None) -> Tensor:
            return states[places[span[0]] : places[span[1]]].mean(0) if span else states[0]

        if example.tags:
            yield cross_entropy(self.head["tag"](states[places[:-1]]), torch.tensor(example.tags), reduction="sum") / 4
        if links := example.links:
            pairs = _joined([pooled(link.aspect) for link in links], [pooled(link.opinion) for link in links])
            gaps = one_hot(torch.tensor([gap_band(link.aspect, link.opinion) for link in links]), GAP_BANDS)
            scores = self.head["link"](self.head["link_inner"](torch.cat([pairs, GAP_GAIN * gaps], 1)).relu())
            holds = torch.tensor([float(link.holds) for link in links])
            yield binary_cross_entropy_with_logits(scores[:, 0], holds) * len(links) ** 0.5
            tones = torch.tensor([TONES.index(link.tone) if link.tone else -1 for link in links])
            yield cross_entropy(scores[:, 1:], tones, ignore_index=-1, reduction="sum") / 2
        if example.explanations:
            phrases = [states[each[0] : each[-1] + 1].mean(0) for each in phrase_places]
            effects, causes, labels = zip(*example.explanations, strict=True)
            pairs = _joined([phrases[each] for each in effects], [phrases[each] for each in causes])
            scores = self.head["explains"](self.head["explains_inner"](pairs).relu())[:, 0]
            yield binary_cross_entropy_with_logits(scores, torch.tensor(labels).float()) * len(labels) ** 0.5 * 1.5


def train_miner(data: Path, work: Path) -> Tuned:
    rng, tokenizer = random.Random(0), load_tokenizer(base_file(MINER, "tokenizer.json"))

    def batches(examples: list[MinerExample]) -> list[list[Encoded]]:
        encoded = [Encoded(*encode_words(tokenizer, [e.words, *map(words_of, e.phrases)]), e) for e in examples]
        return batches_by_length(encoded, lambda each: len(each.ids), 20, rng)

    model = MinerModel()
    fit(
        model,
        [each for epoch in miner_epochs(data, EPOCHS, rng) for each in batches(epoch)],
        model,
        1e-3,
        work / "miner.pt",
    )
    fit(model, batches(finishing_examples(data, rng)), model, 4e-4, work / "miner-finish.pt")
    return model
