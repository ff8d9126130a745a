"""Stories and topics, which are judged over a whole collection."""

from collections import Counter, deque
from collections.abc import Sequence
from datetime import date
from importlib.util import find_spec
from math import comb
from pathlib import Path

from sklearn.metrics import normalized_mutual_info_score

from analysis import stories as story_model
from analysis.datasets import Row, news, rows
from analysis.evaluation import peers
from analysis.evaluation.table import OURS, Table
from analysis.findings import Document
from analysis.reading import lead_vectors
from analysis.stories import Profile, choose_story, term_profile
from analysis.topics import find_topics


def profiles_of(articles: Sequence[Row]) -> list[Profile]:
    vectors = lead_vectors([Document(row["text"], row["title"]) for row in articles])
    days = [date.fromisoformat(row["published"]).toordinal() if row.get("published") else None for row in articles]
    return [
        Profile(day, vector, term_profile(row["title"], row["text"]))
        for row, day, vector in zip(articles, days, vectors, strict=True)
    ]


def stories_in_date_order(profiles: Sequence[Profile]) -> list[int]:
    recent: deque[tuple[int, Profile]] = deque(maxlen=story_model.MAX_NEIGHBOURS)
    found = []
    for number, profile in enumerate(profiles, 1):
        while (
            len(recent) > story_model.BACKGROUND
            and (recent[-1][1].day or 0) < (profile.day or 0) - story_model.REACH_DAYS
        ):
            recent.pop()
        found.append(choose_story(profile, list(recent)) or number)
        recent.appendleft((found[-1], profile))
    return found


def pair_scores(data: Path, story_of: dict[str, int]) -> dict[str, float]:
    """Over the articles that the editors' round-ups list; others may rightly join a story."""
    listed = {key: number for number, row in enumerate(rows(data, "news/stories/all")) for key in row["articles"]}
    pairs = [(number, story_of[key]) for key, number in listed.items() if key in story_of]
    wanted, found, both = (
        sum(comb(n, 2) for n in Counter(each).values()) for each in (*zip(*pairs, strict=True), pairs)
    )
    return {"precision": both / max(found, 1), "recall": both / wanted, "pair F1": 2 * both / (found + wanted)}


def stories(data: Path) -> Table:
    articles = list(news(data, "2019"))
    found = dict(zip((row["id"] for row in articles), stories_in_date_order(profiles_of(articles)), strict=True))
    return Table("`news/stories`, 2019", {OURS: pair_scores(data, found)})


def topics(data: Path) -> Table:
    table, articles = Table("topics of `news/bbc`"), rows(data, "news/bbc/all")
    profiles = profiles_of(articles)
    found = {OURS: list(find_topics([each.vector for each in profiles], [each.terms for each in profiles])[0])}
    if find_spec("bertopic"):
        texts = tuple(f"{row['title']}. {row['text']}" for row in articles)
        found["BERTopic"] = peers.bertopic_labels(texts, peers.stock_vectors(texts))
    for system, labels in found.items():
        agreement = normalized_mutual_info_score([row["topic"] for row in articles], labels)
        table.add(system, {"normalised mutual information": agreement, "topics": len(set(labels) - {-1})})
    return table
