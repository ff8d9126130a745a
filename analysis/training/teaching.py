"""Has the large side model label news that nobody has, for the small one to learn from."""

import json
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from analysis.concepts import tidy
from analysis.datasets import news, rows, split_debates, training_passages
from analysis.evaluation.peers import naive_bayes
from analysis.labels import OPINION_KINDS
from analysis.models.catalog import LARGE_SIDES
from analysis.models.sides import side_chances
from analysis.sentences import sentence_spans
from analysis.training.side_examples import SideExample

YEARS = "201[5-8]"
ARTICLES = 2500
FOR_EACH_SUBJECT = 8


def _subjects(data: Path) -> set[str]:
    """Things that passages judge, other than the subjects on which the models are measured."""
    sentences = [sentence for passage in training_passages(data) for sentence in passage["sentences"]]
    judged = Counter(tidy(each["text"][slice(*each["target"])]) for each in sentences if each["target"])
    measured = [debate["subject"].lower() for debate in split_debates(data)[1] + rows(data, "stance/debates/dev")]
    return {
        subject
        for subject in judged
        if len(subject) > 3
        and (" " in subject or subject[0].isupper())
        and not any(subject.lower() in each or each in subject.lower() for each in measured)
    }


def _unlabelled_pairs(data: Path, count: int, rng: random.Random) -> list[tuple[str, str]]:
    articles = rng.sample([row["text"] for row in news(data, YEARS)], ARTICLES)
    texts = [text[start:end] for text in articles for start, end in sentence_spans(text) if 40 < end - start < 260]
    known = [sentence for passage in training_passages(data) for sentence in passage["sentences"]]
    is_opinion = naive_bayes([each["text"] for each in known], [each["kind"] in OPINION_KINDS for each in known], texts)
    subjects, mentions = _subjects(data), defaultdict(list)
    for text in (text for text, opinion in zip(texts, is_opinion, strict=True) if opinion):
        words = re.findall(r"[\w-]+", text)
        phrases = {" ".join(words[start : start + size]) for size in (1, 2, 3) for start in range(len(words))}
        for subject in phrases & subjects:
            mentions[subject].append(text)
    pairs = [(text, subject) for subject, found in sorted(mentions.items()) for text in found[:FOR_EACH_SUBJECT]]
    return rng.sample(pairs, min(count, len(pairs)))


def taught_examples(data: Path, count: int, cache: Path) -> list[SideExample]:
    if not cache.exists():
        pairs = _unlabelled_pairs(data, count, random.Random(0))
        answers = zip(pairs, side_chances(LARGE_SIDES, pairs).tolist(), strict=True)
        cache.write_text(json.dumps([(*pair, chances) for pair, chances in answers]))
    return [SideExample(text, subject, tuple(chances)) for text, subject, chances in json.loads(cache.read_text())]
