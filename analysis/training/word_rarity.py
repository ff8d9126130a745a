"""Counts how rare each term is in news, for matching articles to stories."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from analysis.datasets import news
from analysis.rarity import BUCKETS, RARITY_FILE, terms_of

# Stories are scored on 2019, so that year stays out.
YEARS = "201[3-8]"


def train_word_rarity(data: Path) -> None:
    holding, articles = np.zeros(BUCKETS), 0
    for row in news(data, YEARS):
        holding[list(set(terms_of(row["text"])))] += 1
        articles += 1
    save_file({"rarity": np.rint(16 * np.log((articles + 20) / (holding + 20))).astype(np.uint8)}, RARITY_FILE)
