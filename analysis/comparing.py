"""Sets two readers' answers beside people's labels."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from analysis.excerpts import Excerpt
from analysis.findings import SentenceReading
from analysis.labels import KINDS, SENTENCE_HEADS
from analysis.models.catalog import ModelSpec
from analysis.models.reader import Passage
from analysis.reading import read_sentences

ENOUGH_LABELS = 30
CHANGES_KEPT = 60


def answer(sentence: Any, head: str) -> Any:
    return sentence.standalone > 0.5 if head == "standalone" else getattr(sentence, head)


def _read(reader: ModelSpec, excerpts: Sequence[Excerpt]) -> list[SentenceReading]:
    passages = [Passage(each.text, each.spans, each.voices) for each in excerpts]
    return [sentence for passage in read_sentences(passages, reader) for sentence in passage]


def compare(live: ModelSpec, candidate: ModelSpec, excerpts: Sequence[Excerpt]) -> dict[str, Any]:
    labels = [label for excerpt in excerpts for label in excerpt.labels]
    rows = list(zip(labels, _read(live, excerpts), _read(candidate, excerpts), strict=True))
    right = {
        head: [
            (answer(old, head) == label[head], answer(new, head) == label[head])
            for label, old, new in rows
            if head in label
        ]
        for head in SENTENCE_HEADS
    }
    pairs = Counter(pair for each in right.values() for pair in each)
    mended, broken = pairs[False, True], pairs[True, False]
    kinds = Counter((label["kind"], new.kind) for label, _, new in rows if "kind" in label)
    changes = [
        {
            "text": old.text,
            "field": head,
            "live": answer(old, head),
            "candidate": answer(new, head),
            "label": label.get(head),
        }
        for label, old, new in rows
        for head in SENTENCE_HEADS
        if answer(old, head) != answer(new, head)
    ]
    return {
        "verdict": "unknown"
        if pairs.total() < ENOUGH_LABELS
        else "better"
        if mended > broken
        else "worse"
        if broken > mended
        else "same",
        "labels": pairs.total(),
        "mended": mended,
        "broken": broken,
        "scores": [[head, len(each), *map(sum, zip(*each, strict=True))] for head, each in right.items() if each],
        "confusion": [[kind, [kinds[kind, found] for found in KINDS]] for kind in KINDS],
        "sentences": len(rows),
        "changed": len(changes),
        "changes": sorted(changes, key=lambda each: each["field"] != "kind")[:CHANGES_KEPT],
    }
