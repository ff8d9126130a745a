"""Merges a base model with our adapter and quantises it, once, into the user's cache."""

import hashlib
import json
import logging
import os
import shutil
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path
from safetensors import safe_open

from analysis.models.base_files import base_file
from analysis.models.catalog import Array, ModelSpec, load_adapter

log = logging.getLogger(__name__)

# Raise this when the graph or the files of a built model change.
BUILD_FORMAT = 1


@cache
def version(spec: ModelSpec) -> str:
    """Names the model as served; stored answers carry it."""
    digest = hashlib.sha256(f"{BUILD_FORMAT} {spec.revision}".encode() + spec.adapter.read_bytes())
    return f"{spec.name}-{digest.hexdigest()[:10]}"


@cache
def _encoder_name(spec: ModelSpec) -> str:
    """Heads are no part of a build, so a reader whose heads alone were refitted shares the shipped one's."""
    digest = hashlib.sha256(f"{BUILD_FORMAT} {spec.base} {spec.revision}".encode())
    for name, array in sorted(load_adapter(spec.adapter).items()):
        if not name.startswith("head."):
            digest.update(array.tobytes())
    return f"{spec.name}-{digest.hexdigest()[:10]}"


def built_folder(spec: ModelSpec) -> Path:
    return Path(os.environ.get("STANDPOINTS_MODEL_CACHE") or user_cache_path("standpoints")) / _encoder_name(spec)


def ensure_built(spec: ModelSpec) -> Path:
    folder = built_folder(spec)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                log.info("Building the %s model from %s", spec.name, spec.base)
                partial = folder.with_suffix(".partial")
                partial.mkdir(exist_ok=True)
                _build(spec, partial)
                partial.rename(folder)
    return folder


def merged_weights(spec: ModelSpec) -> dict[str, Array]:
    weights = {}
    with safe_open(base_file(spec, "model.safetensors"), "np") as stored:
        for name in stored.keys():  # noqa: SIM118
            precision = np.float16 if "word_embeddings" in name else np.float32
            weights[name.removeprefix("deberta.").removeprefix("bert.")] = stored.get_tensor(name).astype(
                precision, copy=False
            )
    adapter = load_adapter(spec.adapter)
    for name in (name.removesuffix(".up") for name in adapter if name.endswith(".up")):
        weights[f"{name}.weight"] += adapter[f"{name}.up"] @ adapter[f"{name}.down"]
    return weights


def _build(spec: ModelSpec, folder: Path) -> None:
    from analysis.models.graph import EncoderGraph

    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(base_file(spec, name), folder / name)
    weights = merged_weights(spec)
    graph = EncoderGraph(json.loads((folder / "config.json").read_bytes()), weights, spec.pooled)
    (folder / "encoder.onnx").write_bytes(graph.model().SerializeToString())
    # Outside the graph, the vocabulary is mapped from disk and only the words in use take memory.
    np.save(folder / "words.npy", weights["embeddings.word_embeddings.weight"])
    if not graph.relative:
        positions = weights["embeddings.position_embeddings.weight"]
        np.save(folder / "positions.npy", positions + weights["embeddings.token_type_embeddings.weight"][0])
