"""The concepts met so far, and which of their keys are one concept.

Variants are joined when a search runs, not in the index, so a join takes effect at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q

from analysis.concepts import concept_key
from analysis.findings import Mention
from webapp.corpus.models import Article, Concept, Sentence

# A bare surname means the one person who has at least this share of its full mentions.
DOMINANT_SHARE = 0.6


@dataclass(frozen=True)
class Variants:
    key: str
    label: str
    keys: tuple[str, ...]
    articles: int = 0


def mentions_of(sentence: Sentence) -> list[Mention]:
    return [Mention(*stored) for stored in sentence.concepts]


def count(articles: Iterable[Sequence[Sentence]]) -> None:
    """Record the concepts that these articles' opinions name."""
    seen: Counter[str] = Counter()
    first: dict[str, Mention] = {}
    for sentences in articles:
        named = {concept_key(m.label): m for s in sentences if s.is_opinion for m in mentions_of(s)}
        seen.update(named.keys())
        first = named | first
    new = [
        Concept(key, mention.label, key.rpartition(" ")[2] if mention.is_person and " " in key else "")
        for key, mention in sorted(first.items())
    ]
    Concept.objects.bulk_create(new, ignore_conflicts=True)
    by_count = defaultdict(list)
    for key, times in seen.items():
        by_count[times].append(key)
    for times, keys in by_count.items():
        Concept.objects.filter(key__in=keys).update(articles=F("articles") + times)


def variants(keys: Iterable[str]) -> dict[str, Variants]:
    """For each key, the concept that it is a variant of."""
    keys = set(keys)
    surnames = {key.rpartition(" ")[2] for key in keys} - {""}
    known = {c.key: c for c in Concept.objects.filter(Q(key__in=keys | surnames) | Q(surname__in=surnames))}
    bearers = defaultdict(list)
    for concept in known.values():
        bearers[concept.surname].append(concept)

    found = {key: Variants(key, key, (key,)) for key in keys}
    found |= {key: Variants(key, known[key].label, (key,), known[key].articles) for key in keys & known.keys()}
    for surname in surnames & bearers.keys():
        main = max(bearers[surname], key=lambda concept: (concept.articles, concept.key))
        bare = known.get(surname)
        dominant = main.articles >= DOMINANT_SHARE * sum(concept.articles for concept in bearers[surname])
        # "Congress" is not somebody whom the tagger once took for a Mr Congress.
        if dominant and (bare is None or (bare.label[0].isupper() and main.articles * 5 >= bare.articles)):
            joined = Variants(main.key, main.label, (main.key, surname), main.articles + (bare.articles if bare else 0))
            found.update({key: joined for key in joined.keys if key in keys})
    return found


def favour(article: Article, keys: Sequence[str]) -> float:
    """How favourable the author is to a concept, from -1 to 1; one remark alone gives a half."""
    counts = [article.sides[key] for key in keys if key in article.sides]
    praise, blame = sum(each[0] for each in counts), sum(each[1] for each in counts)
    return float((praise - blame) / (praise + blame + 1))
