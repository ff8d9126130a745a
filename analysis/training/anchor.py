"""Sums up ordinary news as the reader sees it, so that a quick retraining does not forget it."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from analysis.datasets import passage_text, training_passages
from analysis.models.reader import Passage, score_sentences
from analysis.refitting import ANCHOR_FILE, with_ones

EVERY = 6


def train_anchor(data: Path) -> None:
    passages = [Passage(*passage_text(each)) for each in training_passages(data)[::EVERY]]
    features = with_ones(np.stack([each.features for passage in score_sentences(passages) for each in passage]))
    save_file({"moments": (features.T @ features / len(features)).astype(np.float32)}, ANCHOR_FILE)
