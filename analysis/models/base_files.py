"""Finds a base model's files: in a folder that the user names, or on Hugging Face."""

import json
import os
from pathlib import Path

from tokenizers import Tokenizer

from analysis.models.catalog import ModelError, ModelSpec
from analysis.quotes import straighten


def base_file(spec: ModelSpec, name: str) -> Path:
    if Path(spec.base).is_absolute():
        if not Path(spec.base, name).is_file():
            raise ModelError(f"{Path(spec.base, name)} is missing.")
        return Path(spec.base, name)
    if folder := os.environ.get("STANDPOINTS_BASE_MODELS"):
        path = Path(folder, spec.base, name)
        if not path.is_file():
            raise ModelError(f"STANDPOINTS_BASE_MODELS is set, but {path} is missing.")
        return path

    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(spec.base, name, revision=spec.revision))
    except Exception as error:
        raise ModelError(
            f"Could not download {name} of {spec.base} ({error}). Without network access, "
            "copy the base models into a folder and name it in STANDPOINTS_BASE_MODELS."
        ) from error


def pinned_revision(base: str) -> str:
    """The revision that a base encoder has now, after checking that we can serve it."""
    config = base_file(ModelSpec("reader", base, "main"), "config.json")
    if (kind := json.loads(config.read_bytes()).get("model_type")) != "bert":
        raise ModelError(f"{base} is a {kind} model; another base encoder must be of the BERT architecture.")
    return config.parent.name if config.parent.parent.name == "snapshots" else "main"


def load_tokenizer(path: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # An article that contains the text "[SEP]" must not steer the model.
    tokenizer.encode_special_tokens = True
    return tokenizer


def frame_tokens(tokenizer: Tokenizer) -> list[int]:
    """The token that begins a sequence, and the one that ends each part of it."""
    return list(tokenizer.encode("").ids)


def token_ids(tokenizer: Tokenizer, text: str, most: int) -> list[int]:
    """The text as one sequence. A long one is cut, and keeps its closing token."""
    *ids, separator = tokenizer.encode(straighten(text)).ids
    return [*ids[: most - 1], separator]
