"""Sentence vectors, kept as one signed byte a dimension."""

from collections.abc import Iterable, Sequence

import numpy as np

from analysis.models.base_files import token_ids
from analysis.models.catalog import EMBEDDER, Array
from analysis.models.encoder import encoder, on_all_cores

WIDTH = 384
MAX_TOKENS = 128


def embed(texts: Sequence[str]) -> list[bytes]:
    model = encoder(EMBEDDER)

    def vector(text: str) -> bytes:
        return stored_form(model.states(token_ids(model.tokenizer, text[: MAX_TOKENS * 16], MAX_TOKENS)).mean(0))

    return on_all_cores(vector, texts)


def stored_form(vector: Array) -> bytes:
    return bytes(np.rint(vector * 127 / max(np.abs(vector).max(), 1e-9)).astype(np.int8).tobytes())


def unit_rows(matrix: Array) -> Array:
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-9))


def as_matrix(vectors: Iterable[bytes]) -> Array:
    """Stored vectors as rows of length one."""
    return unit_rows(np.frombuffer(b"".join(vectors), np.int8).reshape(-1, WIDTH).astype(np.float32))
