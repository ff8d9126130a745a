"""Trains the reader: one encoder pass, with heads for sentences, tokens and pointers."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from analysis.datasets import Row
from analysis.excerpts import Excerpt
from analysis.labels import KINDS, NAME_TAGS, OPINION_KINDS, TIMES, TONES, Span
from analysis.models.base_files import base_file, load_tokenizer
from analysis.models.catalog import READER, ModelSpec
from analysis.models.reader_input import POINTER_GAIN, SHAPES, Window, windows
from analysis.training.fitting import Tuned, base_encoder, batches_by_length, fit, padded, trim_positions
from analysis.training.reader_examples import reader_epochs

EPOCHS = 3
POINTER_WIDTH = 48
LOSS_WEIGHTS = {
    "kind": 1.5,
    "tone": 1,
    "side": 1,
    "standalone": 0.7,
    "time": 0.7,
    "target": 0.25,
    "speaker": 0.4,
    "name": 1,
}


class Labelled(NamedTuple):
    window: Window
    text: str
    spans: list[Span]
    labels: list[Row]


def tokens_in(window: Window, start: int, end: int) -> list[int]:
    return list(np.flatnonzero((window.offsets[:, 0] < end) & (window.offsets[:, 1] > start)))


def mentions(example: Labelled, speaker: str) -> list[list[int]]:
    """Where the window names the speaker, in full or by the last word alone."""
    pattern = rf"{re.escape(speaker)}|\b{re.escape(speaker.split()[-1])}\b"
    found = [tokens_in(example.window, *match.span()) for match in re.finditer(pattern, example.text)]
    return [tokens for tokens in found if tokens]


def sides_in(label: Row) -> list[tuple[int, int, str]]:
    """Spans of the sentence, with the attitude toward each. Speakers do not judge themselves."""
    sides = list(label.get("sides", []))
    if label.get("target") and "tone" in label:
        sides.append((*label["target"], label["tone"]))
    speaker = label.get("speaker")
    if speaker and (at := label["text"].find(speaker.split()[-1])) >= 0 and not any(a <= at < b for a, b, _ in sides):
        sides.append((at, at + len(speaker.split()[-1]), "neutral"))
    return sides


def any_of(logits: Tensor, right: list[int]) -> Tensor:
    return -logits.log_softmax(0)[right].logsumexp(0)


class ReaderModel(Tuned):
    def __init__(self, spec: ModelSpec = READER) -> None:
        base = base_encoder(spec)
        width = base.config.hidden_size
        sizes = {"kind": len(KINDS), "standalone": 2, "time": len(TIMES), "tone": len(TONES), "name": len(NAME_TAGS)}
        sizes |= {"side": len(TONES), "target": 2, "asks": 2 * POINTER_WIDTH, "answers": 2 * POINTER_WIDTH}
        heads: dict[str, nn.Module] = {name: nn.Linear(width, size) for name, size in sizes.items()}
        heads["shape"] = nn.Embedding.from_pretrained(torch.zeros(SHAPES, width), freeze=False)
        super().__init__(spec, base, heads, rank=24, first_layer=1)

    def forward(self, batch: list[Labelled]) -> Tensor:
        ids, mask = padded(example.window.ids.tolist() for example in batch)
        shapes, _ = padded(example.window.shapes.tolist() for example in batch)
        base: Any = self.base
        if base.config.model_type == "deberta-v2":
            trim_positions(base, ids.shape[1])
        inputs = base.embeddings.word_embeddings(ids) + self.head["shape"](shapes)
        hidden = base(inputs_embeds=inputs, attention_mask=mask.long()).last_hidden_state
        losses = defaultdict(list)
        for example, states in zip(batch, hidden.unbind(), strict=True):
            for name, loss in self._losses(example, states[: len(example.window.ids)]):
                losses[name].append(loss)
        total = sum((LOSS_WEIGHTS[name] * torch.stack(each).sum() for name, each in losses.items()), 0 * hidden.sum())
        return total / max(sum(bool(label) for example in batch for label in example.labels), 1)

    def _losses(self, example: Labelled, states: Tensor) -> Iterator[tuple[str, Tensor]]:
        window = example.window
        pooled = torch.stack([states[first:end].mean(0) for first, end in window.sentences])
        sentence = {name: self.head[name](pooled) for name in ("kind", "standalone", "time", "tone", "asks")}
        token = {name: self.head[name](states) for name in ("name", "side", "target", "answers")}
        for row, (label, (first, end), (start, _)) in enumerate(
            zip(example.labels, window.sentences, example.spans, strict=True)
        ):
            kinds = [label["kind"]] if "kind" in label else label.get("kinds")
            if kinds:
                yield "kind", any_of(sentence["kind"][row], [KINDS.index(kind) for kind in kinds])
            if "standalone" in label:
                yield "standalone", any_of(sentence["standalone"][row], [int(label["standalone"])])
            if "time" in label:
                yield "time", any_of(sentence["time"][row], [TIMES.index(label["time"])])
            if "names" in label:
                tags = torch.zeros(len(states), dtype=torch.long)
                for name_start, name_end, is_person in label["names"]:
                    for place, index in enumerate(tokens_in(window, start + name_start, start + name_end)):
                        tags[index] = (1 if is_person else 3) + (place > 0)
                yield "name", 4 * nn.functional.cross_entropy(token["name"][first:end], tags[first:end])
            for side_start, side_end, tone in sides_in(label):
                if inside := tokens_in(window, start + side_start, start + side_end):
                    yield "side", any_of(token["side"][inside].mean(0), [TONES.index(tone)])
            # Tone, target and speaker are learned given that the sentence is an opinion.
            if kinds and kinds[0] not in OPINION_KINDS:
                continue
            if "tone" in label:
                yield "tone", any_of(sentence["tone"][row], [TONES.index(label["tone"])])
            if "target" in label:
                span = label["target"]
                inside = (span and tokens_in(window, start + span[0], start + span[1])) or [end - 1]
                for edge in (0, -1):
                    yield "target", any_of(token["target"][first:end, edge], [inside[edge] - first])
            if label.get("kind", "reported") == "reported" and "speaker" in label:
                places = (label["speaker"] and mentions(example, label["speaker"])) or [[0]]
                products = (token["answers"] * sentence["asks"][row]).view(-1, 2, POINTER_WIDTH).mean(2) * POINTER_GAIN
                for edge in (0, -1):
                    yield "speaker", any_of(products[:, edge], sorted({place[edge] for place in places}))


def reader_batches(spec: ModelSpec, excerpts: Sequence[Excerpt], rng: random.Random) -> list[list[Labelled]]:
    """One pass over the excerpts."""
    tokenizer = load_tokenizer(base_file(spec, "tokenizer.json"))
    by_size: dict[bool, list[Labelled]] = {True: [], False: []}
    for excerpt in excerpts:
        done = 0
        for window in windows(tokenizer, excerpt.text, excerpt.spans):
            part = slice(done, done := done + len(window.sentences))
            labelled = Labelled(window, excerpt.text, excerpt.spans[part], excerpt.labels[part])
            by_size[len(window.sentences) == 1].append(labelled)
    batches = [
        batch
        for alone, size in ((True, 20), (False, 2))
        for batch in batches_by_length(by_size[alone], lambda each: len(each.window.ids), size, rng)
    ]
    return rng.sample(batches, len(batches))


def train_reader(data: Path, work: Path) -> Tuned:
    rng = random.Random(0)
    batches = [
        batch for epoch in reader_epochs(data, work, EPOCHS, rng) for batch in reader_batches(READER, epoch, rng)
    ]
    model = ReaderModel()
    fit(model, batches, model, 8e-4, work / "reader.pt")
    return model
