"""Which models exist, and the file format of what we trained for each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save_file

Array = NDArray[Any]

ADAPTER_FORMAT = 1
# DeBERTa tells distances between tokens apart up to this; farther ones all count as this far.
MAX_DISTANCE = 128
SHIPPED = Path(__file__).parent / "weights"


class ModelError(Exception):
    """A model cannot be fetched, read or built. The message says what to do."""


@dataclass(frozen=True)
class ModelSpec:
    name: str
    base: str
    revision: str
    pooled: bool = False
    """Whether it gives one row for the sequence, rather than one for each token."""
    file: Path | None = None
    """A retrained adapter, in place of the shipped one."""
    language: str = "en"

    @property
    def adapter(self) -> Path:
        return self.file or SHIPPED / f"{self.name}.safetensors"


_XSMALL = ("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
_MINILM = ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
READER = ModelSpec("reader", *_XSMALL)
EMBEDDER = ModelSpec("embedder", *_MINILM)
SMALL_SIDES = ModelSpec("sides-small", *_XSMALL, pooled=True)
LARGE_SIDES = ModelSpec(
    "sides-large",
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
    "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    pooled=True,
)
MINER = ModelSpec("miner", *_XSMALL)
PHRASES = ModelSpec("phrases", *_MINILM)
MODELS = {spec.name: spec for spec in (READER, EMBEDDER, SMALL_SIDES, LARGE_SIDES, MINER, PHRASES)}


def save_adapter(path: Path, spec: ModelSpec, tensors: dict[str, Array]) -> None:
    """Write low-rank updates (`NAME.up`, `NAME.down`) and heads (`head.*`) as float16."""
    partial = path.with_suffix(".partial")
    halved = {name: np.ascontiguousarray(array, np.float16) for name, array in tensors.items()}
    save_file(halved, partial, {"format": str(ADAPTER_FORMAT), "base": spec.base})
    partial.replace(path)


def load_adapter(path: Path, prefix: str = "") -> dict[str, Array]:
    with safe_open(path, "np") as file:
        found = int(file.metadata()["format"])
        if found != ADAPTER_FORMAT:
            raise ModelError(f"{path} has model format {found}; this release reads {ADAPTER_FORMAT}.")
        names = [name for name in file.keys() if name.startswith(prefix)]  # noqa: SIM118
        return {name.removeprefix(prefix): file.get_tensor(name).astype(np.float32) for name in names}
