"""The passages and lone sentences that the reader learns from. A missing label is not trained on."""

import json
import random
import re
from collections import defaultdict
from pathlib import Path

from analysis.datasets import Row, passage_text, product_reviews, rows, split_debates, training_passages
from analysis.excerpts import Excerpt
from analysis.labels import TONES

NAME_TEACHER = "dslim/bert-base-NER"
PASSAGES_WITH_NAMES = 520
WRITTEN_EXAMPLES = Path(__file__).with_name("written_sentences.tsv")


def lone(text: str, **labels: object) -> Excerpt:
    return Excerpt(text, [(0, len(text))], [{"text": text, **labels}])


def passages_with_names(data: Path, cache: Path) -> list[Row]:
    """The train passages; in some, a public name tagger has marked people and other names."""
    if not cache.exists():
        from transformers import pipeline

        tagger = pipeline("token-classification", NAME_TEACHER, aggregation_strategy="first")
        passages = training_passages(data)
        for passage in random.Random(0).sample(passages, PASSAGES_WITH_NAMES):
            text, spans = passage_text(passage)
            found = tagger(text)
            for sentence, (start, end) in zip(passage["sentences"], spans, strict=True):
                sentence["names"] = [
                    (int(name["start"]) - start, int(name["end"]) - start, name["entity_group"] == "PER")
                    for name in found
                    if start <= name["start"] < end
                ]
        cache.write_text(json.dumps(passages), encoding="utf-8")
    return list(json.loads(cache.read_text(encoding="utf-8")))


def review_sentences(data: Path) -> list[Excerpt]:
    """Reviews hold the plainest author's opinions, and the passages have none."""
    examples = []
    for review in product_reviews(data):
        for match in re.finditer(r"\S.{15,200}? [.!]", review["text"]):
            inside = [t for t in review["triplets"] if match.start() <= t["opinion"][0] < match.end()]
            tones = {triplet["sentiment"] for triplet in inside}
            if len(tones) != 1 or "neutral" in tones:
                continue
            text = re.sub(r" ([.,!?']|n't)", r"\1", match.group())
            aspects = [review["text"][slice(*t["aspect"])] for t in inside if t["aspect"]]
            targets = [(text.index(a), text.index(a) + len(a)) for a in aspects if a in text]
            target = targets[0] if targets else None
            examples.append(lone(text, kinds=["author", "mixed"], tone=tones.pop(), target=target))
    return examples


def target_sentences(data: Path, name: str) -> list[Excerpt]:
    sides = defaultdict(list)
    for row in rows(data, name):
        sides[row["text"]].append((row["start"], row["end"], row["label"]))
    return [lone(text, sides=spans) for text, spans in sides.items()]


def debate_sentences(data: Path) -> list[Excerpt]:
    """Sides toward things and policies; the other sets have mostly people."""
    return [
        lone(opinion["text"], sides=[(*match.span(), TONES[opinion["side"] + 1])])
        for debate in split_debates(data)[0]
        for opinion in debate["opinions"]
        if len(opinion["text"]) < 240 and (match := re.search(re.escape(debate["subject"]), opinion["text"], re.I))
    ]


def written_sentences() -> list[Excerpt]:
    """Model-written sentences of the sorts that news passages lack."""
    cells = [line.split("\t") for line in WRITTEN_EXAMPLES.read_text(encoding="utf-8").splitlines()]
    return [lone(text, kind=kind, tone=tone) for kind, tone, text in cells]


def reader_epochs(data: Path, work: Path, epochs: int, rng: random.Random) -> list[list[Excerpt]]:
    passages = passages_with_names(data, work / "names.json")
    subjectivity = [
        lone(row["text"], kinds=["author"] if row["label"] == "subjective" else ["mixed", "reported", "fact"])
        for split in ("train", "dev", "test")
        for row in rows(data, f"opinion/newssd/{split}")
    ]
    targets, debates = target_sentences(data, "sentiment/newsmtsc/train"), debate_sentences(data)
    aspects = [each for each in target_sentences(data, "sentiment/mams/train") if len(each.text) < 120]
    rng.shuffle(targets)
    reviews = review_sentences(data)
    complaints = [example for example in reviews if example.labels[0]["tone"] == "negative"]
    hotels = [
        lone(row["text"] + ".", kinds=["author", "mixed"], target=row["aspects"][0])
        for row in rows(data, "reviews/snippext/hotel-tagging/train")
        if row["opinions"] and row["aspects"]
    ]

    plan = []
    for epoch in range(epochs):
        examples = subjectivity + written_sentences() + targets[epoch::epochs]
        examples += rng.sample(debates, 1000) + rng.sample(aspects, 200)
        examples += rng.sample(reviews, 150) + rng.sample(complaints, 100) + rng.sample(hotels, 150)
        for passage in passages:
            if rng.random() < 0.2:
                examples += [lone(**s) for s in passage["sentences"]]
            else:
                examples.append(Excerpt(*passage_text(passage), passage["sentences"]))
        plan.append(examples)
    return plan
