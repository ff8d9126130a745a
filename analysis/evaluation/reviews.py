"""Opinion phrases, their explanations, and the merging of those that say the same."""

from collections import Counter
from collections.abc import Set
from pathlib import Path

import numpy as np
from sklearn.metrics import v_measure_score

from analysis.datasets import Row, rows, split_hotels
from analysis.evaluation import peers
from analysis.evaluation.table import OURS, Table
from analysis.labels import TONES
from analysis.models.encoder import on_all_cores
from analysis.models.miner import explanation_chances, tag
from analysis.models.phrases import meaning_of
from analysis.reviews.merging import Saying, merge
from analysis.reviews.mining import plain, sure_phrases
from analysis.sentences import sentence_spans


def _f1(wanted: Set[object], found: Set[object]) -> float:
    return 2 * len(wanted & found) / (len(wanted) + len(found))


def spans(data: Path) -> Table:
    table, dev = (
        Table("span F1, `reviews/snippext/hotel-tagging` dev"),
        rows(data, "reviews/snippext/hotel-tagging/dev"),
    )
    tagged = [each._asdict() for each in on_all_cores(tag, [row["text"] for row in dev])]
    for name, roles in {"both": ("aspects", "opinions"), "aspects": ("aspects",), "opinions": ("opinions",)}.items():
        wanted, found = (
            {(number, role, *span) for number, row in enumerate(source) for role in roles for span in row[role]}
            for source in (dev, tagged)
        )
        table.add(OURS, {name: _f1(wanted, found)})
    return table


def explanations(data: Path) -> Table:
    table, test = (
        Table("explanation accuracy, `reviews/explainit/pairs` test"),
        rows(data, "reviews/explainit/pairs/test"),
    )
    chances = on_all_cores(lambda row: explanation_chances(row["text"], [row["opinion_a"], row["opinion_b"]]), test)
    right = np.array([(each[0, 1] > 0.5) == row["label"] for each, row in zip(chances, test, strict=True)])
    unseen = np.array([not row["sentence_in_train"] for row in test])
    table.add(OURS, {"all rows": right.mean(), "sentences not in train": right[unseen].mean()})
    return table


def merged_nodes(hotel: list[Row]) -> list[int]:
    """The node of each phrase, from its words alone."""
    sayings = [Saying(plain(row["modifier"]), plain(row["aspect"]), "") for row in hotel]
    sayings = [each._replace(sentiment=TONES[meaning_of(each.wording).tone.argmax()]) for each in sayings]
    distinct = [saying for saying, _ in Counter(sayings).most_common()]
    nodes = dict(zip(distinct, merge(distinct).same.tolist(), strict=True))
    return [nodes[saying] for saying in sayings]


def merges(data: Path) -> Table:
    table, hotels = Table("`reviews/explainit/clusters`, hotels held out"), split_hotels(data)[1]
    wanted = [[row["cluster"] for row in hotel] for hotel in hotels]
    found = {OURS: [merged_nodes(hotel) for hotel in hotels]}
    for system, cluster in peers.given_the_number().items():
        texts = [[f"{row['modifier']} {row['aspect']}" for row in hotel] for hotel in hotels]
        found[system] = [cluster(each, len(set(labels))) for each, labels in zip(texts, wanted, strict=True)]
    for system, labels in found.items():
        table.add(system, {"V-measure": float(np.mean(list(map(v_measure_score, wanted, labels))))})
    return table


def _triplets_in(review: Row) -> set[object]:
    text = review["text"]
    phrases = [phrase for sentence in sentence_spans(text) for phrase in sure_phrases(text, sentence)]
    return {(review["id"], each.aspect_at, each.opinion_at, each.sentiment) for each in phrases}


def triplets(data: Path) -> Table:
    table = Table("triplet F1, test")
    for folder in sorted([*data.glob("reviews/dmaste/*/"), *data.glob("reviews/aste-v2/*/")]):
        test = rows(folder, "test")
        wanted = {
            (row["id"], each["aspect"] and tuple(each["aspect"]), tuple(each["opinion"]), each["sentiment"])
            for row in test
            for each in row["triplets"]
        }
        found = set().union(*on_all_cores(_triplets_in, test))
        table.add(f"`{folder.parent.name}/{folder.name}`", {OURS: _f1(wanted, found)})
    return table
