from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.module_loading import import_string

from webapp.errors import Refusal
from webapp.install.command import InstallCommand

# In the order of their dependence: large teaches small, and the article weights and the anchor sit on the reader.
RECIPES = {
    "reader": "reader.train_reader",
    "embedder": "embedder.train_embedder",
    "sides-large": "sides.train_large",
    "sides-small": "sides.train_small",
    "miner": "miner.train_miner",
    "phrases": "phrases.train_phrases",
    "articles": "articles.train_articles",
    "anchor": "anchor.train_anchor",
    "word-rarity": "word_rarity.train_word_rarity",
}


class Command(InstallCommand):
    help = "Train one of the shipped models again, and replace its file in analysis/models/weights."
    needs_install = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("model", choices=RECIPES)
        parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
        parser.add_argument("--work", type=Path, default=Path("training-runs"), help="for checkpoints; a run resumes")

    def handle(self, *, model: str, data: Path, work: Path, **_: Any) -> None:
        try:
            if model in ("articles", "anchor", "word-rarity"):
                import_string(f"analysis.training.{RECIPES[model]}")(data)
                return
            if not find_spec("sentence_transformers"):
                raise Refusal("Training needs the `train` extra: pip install '.[train]'")
            import torch

            torch.manual_seed(0)
            work.mkdir(parents=True, exist_ok=True)
            tuned = import_string(f"analysis.training.{RECIPES[model]}")(data, work)
            tuned.save(tuned.spec.adapter)
        except FileNotFoundError as error:
            raise Refusal(f"{error.filename} is missing. docs/models.md lists the data sets.") from None
