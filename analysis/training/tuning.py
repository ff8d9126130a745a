"""The full way to retrain: the reader's encoder is tuned too, on a collection's own labels."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from analysis.excerpts import Excerpt
from analysis.models.catalog import Array, ModelSpec, load_adapter
from analysis.training.fitting import fit
from analysis.training.reader import ReaderModel, reader_batches

# From the live reader, a gentle pass; a new base encoder has everything to learn.
EPOCHS, RATE = 2, 2e-4
NEW_EPOCHS, NEW_RATE, NEW_STEPS = 4, 1e-3, 120


def tune(
    reader: ModelSpec,
    is_new: bool,
    weak: Sequence[Excerpt],
    labelled: Sequence[Excerpt],
    checkpoint: Path,
    progress: Callable[[float], object],
) -> dict[str, Array]:
    """Weak labels come first, so that people's have the last word."""
    torch.manual_seed(0)
    model, rng = ReaderModel(reader), random.Random(0)
    if is_new:
        _silence_heads(model)
    else:
        model.load(reader.adapter)
    one_pass = max(len(reader_batches(reader, labelled, rng)), 1)
    epochs = max(NEW_EPOCHS, NEW_STEPS // one_pass) if is_new else EPOCHS
    batches = [batch for part in (weak, *[labelled] * epochs) for batch in reader_batches(reader, part, rng)]
    fit(model, batches, model, NEW_RATE if is_new else RATE, checkpoint, progress)
    return load_adapter(checkpoint.with_suffix(".safetensors"))


def _silence_heads(model: ReaderModel) -> None:
    """A head that no label teaches must say nothing, or the plainest thing, rather than invent."""
    for name in ("name", "side", "target", "asks", "tone", "time", "standalone"):
        for parameter in model.head[name].parameters():
            parameter.data.zero_()
    for name in ("tone", "time", "standalone"):
        model.head[name].bias.data[1] = 0.1
