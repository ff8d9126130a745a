"""The reader's labels, on passages and on lone sentences."""

from pathlib import Path

import numpy as np

from analysis.concepts import tidy
from analysis.datasets import Row, passage_text, rows, training_passages
from analysis.evaluation import peers
from analysis.evaluation.table import OURS, Table, macro_f1
from analysis.findings import SentenceReading
from analysis.models.catalog import READER, ModelSpec
from analysis.models.reader import Passage, as_one_sentence
from analysis.reading import read_sentences

LABELS = ("kind", "standalone", "time", "tone")


def _kind(found: SentenceReading) -> str:
    return found.kind if found.kind != "mixed" else "author" if found.opinion >= 0.5 else "fact"


def _same_name(wanted: str, found: str) -> bool:
    """Either may be the fuller form: "Warren" and "Elizabeth Warren" agree."""
    one, other = (f" {tidy(name).casefold()}" for name in (wanted, found))
    return bool(found) and (one.endswith(other) or other.endswith(one))


def _calibration_error(chances: list[float], truths: list[float]) -> float:
    """The mean gap between the score and the labelled share, over ten bands of the score."""
    gaps = np.bincount(np.minimum(np.array(chances) * 10, 9).astype(int), np.array(chances) - truths)
    return float(np.abs(gaps).sum() / len(chances))


def _scores(wanted: list[Row], found: dict[str, list[object]]) -> dict[str, float]:
    scores = {}
    for label, answers in found.items():
        pairs = [(row[label], answer) for row, answer in zip(wanted, answers, strict=True) if row[label] != "mixed"]
        scores[label] = macro_f1(*zip(*pairs, strict=True))
    return scores


def passages(data: Path, reader: ModelSpec = READER) -> Table:
    table, dev = Table("`opinion/passages` dev, macro-F1"), rows(data, "opinion/passages/dev")
    wanted = [sentence for passage in dev for sentence in passage["sentences"]]
    found = [
        sentence
        for passage in read_sentences([Passage(*passage_text(each)) for each in dev], reader)
        for sentence in passage
    ]
    labelled = [(row["speaker"], each.speaker) for row, each in zip(wanted, found, strict=True) if row["speaker"]]
    answers: dict[str, list[object]] = {
        "kind": [_kind(each) for each in found],
        "standalone": [each.standalone > 0.5 for each in found],
        "time": [each.time for each in found],
        "tone": [each.tone for each in found],
    }
    own = [{"author": 1, "mixed": 0.5}.get(row["kind"], 0) for row in wanted]
    table.add(OURS, _scores(wanted, answers))
    table.add(OURS, {"speaker right": float(np.mean([_same_name(*pair) for pair in labelled]))})
    table.add(OURS, {"calibration error": _calibration_error([each.opinion for each in found], own)})

    texts = [row["text"] for row in wanted]
    train = [s for passage in training_passages(data) for s in passage["sentences"] if s["kind"] != "mixed"]
    guesses = {
        label: peers.naive_bayes([s["text"] for s in train], [s[label] for s in train], texts) for label in LABELS
    }
    table.add(peers.NAIVE_BAYES, _scores(wanted, guesses))
    for name, polarity in peers.polarities().items():
        table.add(name, _scores(wanted, {"tone": [peers.tone_of(polarity(text)) for text in texts]}))
    return table


def subjectivity(data: Path) -> Table:
    table, train = Table("author’s opinion, `opinion/checkthat`, macro-F1"), rows(data, "opinion/newssd/train")
    for split in ("test", "dev_test"):
        labelled = rows(data, f"opinion/checkthat/{split}")
        texts, wanted = [row["text"] for row in labelled], [row["label"] == "subjective" for row in labelled]
        found = read_sentences([as_one_sentence(text) for text in texts])
        table.add(OURS, {split: macro_f1(wanted, [each[0].opinion >= 0.5 for each in found])})
        guesses = peers.naive_bayes(
            [row["text"] for row in train], [row["label"] == "subjective" for row in train], texts
        )
        table.add(peers.NAIVE_BAYES, {split: macro_f1(wanted, guesses)})
        for name, is_subjective in peers.subjectivities().items():
            table.add(name, {split: macro_f1(wanted, list(map(is_subjective, texts)))})
    return table
