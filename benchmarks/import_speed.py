"""Times an import to searchable beside sentence-transformers and a DistilBERT sentiment pipeline.

Usage: python -m benchmarks.import_speed FILE.jsonl.xz [ARTICLES]. It needs the `train` extra.
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from analysis.evaluation.peers import stock_encoder
from analysis.sentences import sentence_spans

SENTIMENT_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def ours(lines: list[bytes]) -> float:
    """The whole command, with its start-up, into an empty install."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "articles.jsonl")).write_bytes(b"\n".join(lines))
        command, environment = [sys.executable, "manage.py"], os.environ | {"STANDPOINTS_DATA": folder}
        subprocess.run([*command, "prepare"], env=environment, check=True, capture_output=True)
        began = time.perf_counter()
        subprocess.run([*command, "ingest", str(file)], env=environment, check=True, capture_output=True)
        return time.perf_counter() - began


def peer(sentences: list[str]) -> float:
    """Warm and well batched, storing nothing."""
    from transformers import pipeline

    encoder, sentiment = stock_encoder(), pipeline("text-classification", SENTIMENT_MODEL)
    began = time.perf_counter()
    encoder.encode(sentences, batch_size=32)
    sentiment(sorted(sentences, key=len), batch_size=32, truncation=True)
    return time.perf_counter() - began


def main(path: str, count: str = "100") -> None:
    every = lzma.decompress(Path(path).read_bytes()).splitlines()
    lines = every[:: max(1, len(every) // int(count))][: int(count)]
    texts = [json.loads(line)["text"] for line in lines]
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]
    own, theirs = ours(lines), peer(sentences)
    print(f"{len(sentences):,} sentences: Standpoints {own:.1f} s, the peer {theirs:.1f} s, ratio {theirs / own:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
