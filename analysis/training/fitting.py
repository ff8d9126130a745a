"""Low-rank adapters, and the training loop that every model shares."""

import logging
import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from transformers import AutoModel

from analysis.models.base_files import base_file
from analysis.models.catalog import MAX_DISTANCE, ModelSpec, load_adapter, save_adapter

log = logging.getLogger(__name__)
Example = TypeVar("Example")
CHECKPOINT_SECONDS = 120


class AdaptedLinear(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1])
        outputs = torch.addmm(self.frozen(rows), rows @ self.down.T, self.up.T)
        return outputs.view(*inputs.shape[:-1], -1)


class Tuned(nn.Module):
    """A frozen base encoder with adapters from `first_layer` up, and trainable heads."""

    def __init__(
        self, spec: ModelSpec, base: nn.Module, heads: dict[str, nn.Module], rank: int, first_layer: int = 0
    ) -> None:
        super().__init__()
        self.spec = spec
        # Dropout stays off: on a CPU it takes much of a step's time, and adapters overfit little.
        self.base = base.requires_grad_(False).eval()
        self.head = nn.ModuleDict(heads)
        for layer in list(base.get_submodule("encoder.layer").children())[first_layer:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, AdaptedLinear(module, rank))

    def trained(self) -> dict[str, nn.Parameter]:
        return {name.removeprefix("base."): p for name, p in self.named_parameters() if p.requires_grad}

    def save(self, path: Path) -> None:
        save_adapter(path, self.spec, {name: p.detach().numpy() for name, p in self.trained().items()})

    def load(self, path: Path) -> None:
        stored = load_adapter(path)
        for name, parameter in self.trained().items():
            parameter.data.copy_(torch.from_numpy(stored[name]))


def base_encoder(spec: ModelSpec, kind: Any = AutoModel) -> Any:
    base_file(spec, "config.json")
    return kind.from_pretrained(base_file(spec, "model.safetensors").parent, dtype=torch.float32)


def trim_positions(deberta: Any, tokens: int) -> None:
    """Have DeBERTa project only the relative positions that the next batch can use, as the served graph does."""
    encoder, reach = deberta.encoder, min(tokens, MAX_DISTANCE)
    middle = encoder.position_buckets
    positions = encoder.LayerNorm(encoder.rel_embeddings.weight[middle - reach : middle + reach])
    encoder.get_rel_embedding = lambda: positions
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = reach


def padded(rows: Iterable[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """Rows as one matrix, and the mask of its real cells."""
    tensors = [torch.as_tensor(row, dtype=torch.long) for row in rows]
    matrix = nn.utils.rnn.pad_sequence(tensors, batch_first=True)
    lengths = torch.tensor([len(row) for row in tensors])
    return matrix, torch.arange(matrix.shape[1]) < lengths[:, None]


def batches_by_length(
    examples: Sequence[Example], length: Callable[[Example], int], size: int, rng: random.Random
) -> list[list[Example]]:
    """Shuffled batches whose members are about equally long, so that little is padding."""
    ordered = sorted(examples, key=lambda example: length(example) + rng.random() * 2)
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def contrastive_loss(vectors: Tensor, groups: Sequence[object], temperature: float) -> Tensor:
    """Low when each vector's nearest are those of its own group."""
    vectors = nn.functional.normalize(vectors)
    itself = torch.eye(len(groups), dtype=torch.bool)
    same = torch.tensor([[a == b for a in groups] for b in groups]) & ~itself
    chances = (vectors @ vectors.T / temperature).masked_fill(itself, -1e4).log_softmax(1)
    return -((chances * same).sum(1) / same.sum(1).clamp(min=1)).mean()


def fit(
    model: Tuned,
    batches: Sequence[Example],
    loss_of: Callable[[Example], Tensor],
    rate: float,
    checkpoint: Path,
    report: Callable[[float], object] = lambda share: None,
) -> None:
    """Take one step for each batch, going on from `checkpoint` where there is one."""
    parameters = model.trained()
    optimiser = torch.optim.AdamW(parameters.values(), lr=rate, weight_decay=0.01, fused=True)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True)
        for name, parameter in parameters.items():
            parameter.data.copy_(state["parameters"][name])
        optimiser.load_state_dict(state["optimiser"])
        done = state["step"]

    losses, saved_at = [], time.monotonic()
    for step in range(done + 1, len(batches) + 1):
        progress = step / (len(batches) + 1)
        optimiser.param_groups[0]["lr"] = rate * min(progress / 0.04, 1, (1 - progress) / 0.7)
        loss = loss_of(batches[step - 1])
        loss.backward()
        nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        report(progress)
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS or step == len(batches):
            partial = checkpoint.with_suffix(".partial")
            torch.save({"parameters": parameters, "optimiser": optimiser.state_dict(), "step": step}, partial)
            partial.replace(checkpoint)
            model.save(checkpoint.with_suffix(".safetensors"))
            log.info("%s: step %d of %d, loss %.3f", model.spec.name, step, len(batches), sum(losses) / len(losses))
            losses, saved_at = [], time.monotonic()
