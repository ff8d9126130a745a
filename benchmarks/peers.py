"""Times Standpoints and what a user would otherwise assemble, side by side on the same input and cores.

Usage: python -m benchmarks.peers DATA_FOLDER INSTALL_FOLDER [WORK...]. It needs the `peers` extra. The install is an
embedded one with news in it, and is written to, so give it a copy. `search` needs ELASTICSEARCH_URL.
"""

import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.request import Request, urlopen

import django

import webapp  # noqa: F401
from analysis.datasets import news
from analysis.evaluation.peers import bertopic_labels, stock_encoder
from analysis.sentences import sentence_spans
from benchmarks.machine import SERVER_SETTINGS, Machine, wait_until
from benchmarks.pages import until_stances
from benchmarks.scale import SUBJECTS

SENTIMENT_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
IMPORTED_ARTICLES = 120
NEW_SUBJECTS = ("sanctions", "census", "nursing homes", "ventilators", "electoral college")
CLUSTER = os.environ.get("ELASTICSEARCH_URL", "")
FACETS = {"story": 8, "concept": 32, "tone": 3, "time": 3, "outlet": 8, "day": 60_000}

Timing = tuple[str, float, float]
"""What was timed, and the seconds that Standpoints and the peer took."""


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def importing(data: Path, install: Path) -> Iterator[Timing]:
    """Ours is the whole command, with its start-up. The peer is warm and well batched, and stores nothing."""
    from transformers import pipeline

    articles = random.Random(0).sample(list(news(data, "2019")), IMPORTED_ARTICLES)
    sentences = [row["text"][start:end] for row in articles for start, end in sentence_spans(row["text"])]
    with tempfile.TemporaryDirectory() as folder, Machine(Path(folder)) as machine:
        (file := Path(folder, "articles.jsonl")).write_text("\n".join(map(json.dumps, articles)))
        machine.output("prepare")
        ours = seconds(machine.output, "ingest", file)
    encoder, sentiment = stock_encoder(), pipeline("text-classification", SENTIMENT_MODEL)
    theirs = seconds(
        lambda: (encoder.encode(sentences), sentiment(sorted(sentences, key=len), batch_size=32, truncation=True))
    )
    yield f"import of {len(sentences):,} sentences", ours, theirs


def _matching(query: str, most: int) -> list[int]:
    from webapp.corpus.engines import engine
    from webapp.searching.matches import Matches
    from webapp.searching.selection import Selection

    # An enlarged install has each sentence ten times, in other years.
    return engine().search(Matches(Selection(q=f"{query} after:2020")).opinions, most).ids


def _texts(ids: list[int]) -> list[str]:
    from webapp.searching.matches import sentences

    return [sentence.text for sentence in sentences(ids)]


def _warm_bertopic() -> None:
    texts = _texts(_matching("economy", 200))
    bertopic_labels(texts, stock_encoder().encode(texts))


def grouping(data: Path, install: Path) -> Iterator[Timing]:
    """Ours reads the opinions and their sides from the database. BERTopic is given texts and embeddings."""
    from analysis.models.catalog import SMALL_SIDES
    from webapp.stances.answers import Answers

    _warm_bertopic()
    for size in (300, 3000):
        texts = _texts(ids := _matching("Trump", size))
        vectors = stock_encoder().encode(texts)
        Answers("Trump", ids).ask(SMALL_SIDES, ids)
        runs = [
            (
                seconds(lambda ids: Answers("Trump", ids).group([SMALL_SIDES], check=False), ids),
                seconds(bertopic_labels, texts, vectors),
            )
            for _ in range(3)
        ]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        yield f"stances of {len(ids):,} opinions", ours, theirs


def first_stances(data: Path, install: Path) -> Iterator[Timing]:
    """Ours is from the search's request until its stances have come. BERTopic embeds and groups the same matches."""
    from webapp.stances.models import Debate, SideAnswer

    _warm_bertopic()
    SideAnswer.objects.all().delete()
    Debate.objects.all().delete()
    ours = {}
    with Machine(install) as machine:
        machine.serve()
        wait_until(lambda: json.loads(machine.request("/readyz")[1])["workers"])
        time.sleep(15)
        for subject in NEW_SUBJECTS:
            ours[subject] = seconds(until_stances, machine, f"{subject} after:2020")
    for subject, own in ours.items():
        texts = _texts(_matching(subject, 3000))
        theirs = seconds(lambda texts: bertopic_labels(texts, stock_encoder().encode(texts)), texts)
        yield f"first stances on {subject}, {len(texts):,} opinions", own, theirs


def search(data: Path, install: Path) -> Iterator[Timing]:
    """One request for the first 25 hits, five facets and the days, put to an index of the install in each."""
    from search.elastic import ElasticEngine
    from search.elastic_connection import Connection
    from search.elastic_requests import request_body
    from webapp.corpus import indexing
    from webapp.corpus.engines import engine
    from webapp.corpus.models import Sentence
    from webapp.searching.matches import Matches
    from webapp.searching.selection import Selection

    connection = Connection(CLUSTER)
    theirs = ElasticEngine(connection, "standpoints-bench")
    every = Matches(Selection()).opinions
    if not theirs.stored_format() or abs(theirs.count(every) / engine().count(every) - 1) > 0.01:
        with theirs.rebuilding() as fresh:
            for batch in indexing.indexed_batches():
                fresh.replace([], indexing.records(batch))

    def straight(body: bytes) -> None:
        urlopen(Request(f"{CLUSTER}/standpoints-bench/_search", body, {"Content-Type": "application/json"})).read()

    # The first rounds warm both up. Each asks for another number of hits, so that no answer is a remembered one.
    queries = [Matches(Selection(q=subject)).opinions for subject in SUBJECTS]
    for hits in (28, 27, 26, 25):
        bodies = [json.dumps(request_body(query, hits, FACETS)).encode() for query in queries]
        totals = [
            sum(seconds(engine().search, query, hits, FACETS) for query in queries),
            sum(seconds(straight, body) for body in bodies),
        ]
    yield (
        f"search of {Sentence.objects.count():,} sentences, mean",
        totals[0] / len(SUBJECTS),
        totals[1] / len(SUBJECTS),
    )


def main(data: str, install: str, *names: str) -> None:
    # Ours is the embedded set-up throughout; the cluster is the peer.
    os.environ.update(dict.fromkeys(SERVER_SETTINGS, ""), STANDPOINTS_DATA=install)
    django.setup()
    from webapp.install.prepare import prepare

    prepare()
    works = {each.__name__: each for each in (importing, grouping, first_stances, *([search] if CLUSTER else []))}
    print("| work | Standpoints | peer | ratio |\n| --- | --- | --- | --- |")
    for name in names or works:
        for what, ours, theirs in works[name](Path(data), Path(install)):
            print(f"| {what} | {ours:.3f} s | {theirs:.3f} s | {theirs / ours:.1f}× |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
