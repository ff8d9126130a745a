"""Plays corrections through the labelling queue on editorials, retrains the quick way, and plots the gain.

Usage: python -m benchmarks.relabelling DATA_FOLDER PLOT.html, with an empty STANDPOINTS_DATA.
The corrections are the argument units that people labelled in Webis-Editorials-16, projected onto sentences.
"""

import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import django

django.setup()

from plotly import graph_objects

from analysis.datasets import Row, rows
from analysis.evaluation.sentences import passages
from analysis.evaluation.table import OURS
from analysis.models.catalog import READER, ModelSpec
from analysis.models.reader import Passage
from analysis.reading import read_sentences, spans_of
from webapp.corpus import pipeline
from webapp.corpus.models import Collection, Sentence
from webapp.importing.ingest import good_rows, store_documents
from webapp.importing.rows import InputFile
from webapp.importing.rows import Row as FileRow
from webapp.install.prepare import prepare
from webapp.labels import labelling, queue
from webapp.labels.models import Label
from webapp.retraining import work
from webapp.retraining.models import Version
from webapp.retraining.serving import reader_of

KIND_OF_UNIT = {
    "assumption": "author",
    "common-ground": "author",
    "testimony": "reported",
    "anecdote": "fact",
    "statistics": "fact",
}
CORRECTIONS = (50, 200, 500)
LABELLED_ARTICLES, TESTED_ARTICLES = 60, 30


class Truth:
    def __init__(self, data: Path) -> None:
        self.units = defaultdict(list)
        for split in ("train", "test"):
            for unit in rows(data, f"opinion/webis-editorials/{split}"):
                self.units[unit["article_id"]].append(unit)

    def kind(self, article: str, start: int, end: int) -> str | None:
        """That of the units which cover most of the sentence."""
        covered = Counter[str]()
        for unit in self.units[article]:
            if unit["label"] in KIND_OF_UNIT:
                covered[KIND_OF_UNIT[unit["label"]]] += max(0, min(end, unit["end"]) - max(start, unit["start"]))
        return next((kind for kind, length in covered.most_common(1) if 2 * length > end - start), None)


def error_rate(reader: ModelSpec, articles: list[Row], truth: Truth) -> float:
    """The corpus has no "mixed", so that counts as the nearer of author and fact."""
    read = read_sentences([Passage(each["text"], spans_of(each["text"])) for each in articles], reader)
    wrong = [
        wanted != (each.kind if each.kind != "mixed" else "author" if each.opinion >= 0.5 else "fact")
        for article, sentences in zip(articles, read, strict=True)
        for each in sentences
        if (wanted := truth.kind(article["id"], each.start, each.end))
    ]
    return sum(wrong) / len(wrong)


def label_until(count: int, offer: Callable[[set[int]], list[Sentence]], truth: Truth, passed: set[int]) -> None:
    while (left := count - Label.objects.count()) > 0:
        offered = [(each, truth.kind(each.article.given_id, each.start, each.end)) for each in offer(passed)]
        passed.update(each.pk for each, kind in offered if not kind)
        labelling.give(
            [labelling.new_label(each.article_id, each.text, "kind", kind, "corpus") for each, kind in offered if kind][
                :left
            ]
        )


def main(folder: str, plot: str) -> None:
    data, rng = Path(folder), random.Random(0)
    truth, articles = Truth(data), rows(data, "opinion/webis-editorials/articles")
    pool, tested = (
        rng.sample([each for each in articles if each["split"] == split], size)
        for split, size in (("train", LABELLED_ARTICLES), ("test", TESTED_ARTICLES))
    )
    prepare()
    collection = Collection.objects.create(name="editorials")
    file = InputFile("editorials", lambda: (FileRow("", {"id": each["id"], "text": each["text"]}) for each in pool))
    store_documents(good_rows([file], None, {}, print), collection)
    pipeline.finish(collection.articles.all())

    def from_queue(passed: set[int]) -> list[Sentence]:
        # As the page does, go past the sentences that were left unlabelled.
        offers = (queue.next_sentences([collection], skip) for skip in range(0, 10**6, queue.SIZE))
        return next(fresh for offer in offers if (fresh := [each for each in offer if each.pk not in passed]))

    def at_random(passed: set[int]) -> list[Sentence]:
        return rng.sample(list(Sentence.objects.filter(found__isnull=True).exclude(pk__in=passed)), queue.SIZE)

    before, figure = error_rate(READER, tested, truth), graph_objects.Figure()
    print(f"shipped: {before:.3f} wrong, news kind {passages(data).rows[OURS]['kind']:.3f}", flush=True)
    for name, offer in (("queue", from_queue), ("random", at_random)):
        labelling.take_back(Label.objects.all())
        gains, passed = [0.0], set[int]()
        for count in CORRECTIONS:
            label_until(count, offer, truth, passed)
            version, began = Version.objects.create(collection=collection), time.perf_counter()
            work.step()
            seconds, reader = time.perf_counter() - began, reader_of(Version.objects.get(pk=version.pk))
            gains.append(1 - error_rate(reader, tested, truth) / before)
            news = (
                f", news kind {passages(data, reader).rows[OURS]['kind']:.3f}"
                if (name, count) == ("queue", 200)
                else ""
            )
            print(f"{name}, {count}: {gains[-1]:.0%} of errors removed, retrained in {seconds:.0f} s{news}", flush=True)
        figure.add_scatter(x=[0, *CORRECTIONS], y=gains, name=name)
    figure.update_layout(
        template="simple_white", xaxis_title="corrections", yaxis_title="errors removed", yaxis_tickformat=".0%"
    )
    figure.write_html(plot)


if __name__ == "__main__":
    main(*sys.argv[1:])
