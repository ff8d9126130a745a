"""Runs a built encoder: one sequence a call, so that no answer depends on its batch."""

import json
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TypeVar

import numpy as np

from analysis.models.base_files import load_tokenizer
from analysis.models.build import built_folder, ensure_built
from analysis.models.catalog import MAX_DISTANCE, Array, ModelError, ModelSpec, load_adapter

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def _pool() -> ThreadPoolExecutor:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ThreadPoolExecutor(int(os.environ.get("STANDPOINTS_THREADS") or cores or 1), "model")


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    return list(_pool().map(work, items))


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


class Encoder:
    def __init__(self, spec: ModelSpec) -> None:
        import onnxruntime

        folder = ensure_built(spec)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        self.tokenizer = load_tokenizer(folder / "tokenizer.json")
        self.heads = load_adapter(spec.adapter, prefix="head.")
        # The fused form of this pair of operators is several times slower than the pair.
        self._session = onnxruntime.InferenceSession(
            folder / "encoder.onnx", options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy") if (folder / "positions.npy").exists() else None
        self._attention_heads = json.loads((folder / "config.json").read_bytes())["num_attention_heads"]

    def states(self, ids: Array | list[int], added: Array | float = 0.0) -> Array:
        count = len(ids)
        embedded = self._words[ids].astype(np.float32) + added
        if self._positions is not None:
            inputs = {"embedded": embedded + self._positions[:count]}
        else:
            places, reach = np.arange(count), min(count, MAX_DISTANCE)
            distances = np.clip(places[:, None] - places + reach, 0, 2 * reach - 1)
            inputs = {
                "embedded": embedded,
                "distances": np.tile(distances, (self._attention_heads, 1, 1)),
                "nearest": np.array([MAX_DISTANCE - reach]),
                "farthest": np.array([MAX_DISTANCE + reach]),
            }
        states: Array = self._session.run(None, inputs)[0]
        return states

    def head(self, name: str, states: Array, voices: Iterable[str] = ()) -> Array:
        """`voices` name the outlet and author, for which a retrained head may have offsets."""
        bias = self.heads[f"{name}.bias"] + sum(self.heads.get(f"{name}.offset.{voice}", 0) for voice in voices)
        # einsum, because a BLAS call would start threads that compete with the encoders'.
        return np.asarray(np.einsum("ij,kj->ik", states, self.heads[f"{name}.weight"]) + bias)


_loading: dict[ModelSpec, threading.Lock] = defaultdict(threading.Lock)


def encoder(spec: ModelSpec) -> Encoder:
    """Loaded on first use, which is after a worker has forked."""
    with _loading[spec]:
        return _load(spec)


@lru_cache(6)
def _load(spec: ModelSpec) -> Encoder:
    try:
        return Encoder(spec)
    except ModelError:
        raise
    except Exception as error:
        # Whatever the cause, it is not the fault of the document being read.
        raise ModelError(f"The {spec.name} model in {built_folder(spec)} cannot be loaded: {error!r}") from error
