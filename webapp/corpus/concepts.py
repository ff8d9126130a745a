"""The concepts met so far, and which of their keys are one concept.

Variants are joined when a search runs, not in the index, so a join takes effect at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q

from analysis.aliases import stated_aliases
from analysis.concepts import concept_key
from analysis.findings import Mention
from analysis.rarity import rarities, term_of
from search.query import OneOf, Query, Words, any_of
from webapp.corpus.models import Alias, Article, Concept, Sentence

# A bare surname, or a name with several stated meanings, goes to the one with this share of the mentions.
DOMINANT_SHARE = 0.6
MAX_LINKS = 3
COMMON_WORD = 3


@dataclass(frozen=True)
class Variants:
    key: str
    label: str
    keys: tuple[str, ...]
    articles: int = 0
    wordings: tuple[str, ...] = ()
    """The variants that are safe to look for as words: no bare surname, and no "US" or "WHO"."""
    names: tuple[str, ...] = ()
    is_phrase: bool = False
    blocked: bool = False

    @property
    def query(self) -> Query:
        """The reader marks a name wherever it stands, but a phrase only where it is judged."""
        return any_of([OneOf("concept", self.keys), *map(Words, self.wordings if self.is_phrase else ())])


def mentions_of(sentence: Sentence) -> list[Mention]:
    return [Mention(*stored) for stored in sentence.concepts]


def count(articles: Iterable[Sequence[Sentence]]) -> None:
    """Record the concepts that these articles' opinions name, and the aliases that any sentence states."""
    seen: Counter[str] = Counter()
    first: dict[str, Mention] = {}
    aliases = set()
    for sentences in articles:
        named = {concept_key(m.label): m for s in sentences if s.is_opinion for m in mentions_of(s)}
        for sentence in sentences:
            for pair in stated_aliases(sentence.text, [m.label for m in mentions_of(sentence) if not m.is_person]):
                named = {concept_key(label): Mention(label) for label in pair} | named
                one, other = sorted(map(concept_key, pair))
                aliases.add((one, other, sentence.article_id))
        seen.update(named.keys())
        first = named | first
    new = [
        Concept(key, mention.label, key.rpartition(" ")[2] if mention.is_person and " " in key else "")
        for key, mention in sorted(first.items())
    ]
    Concept.objects.bulk_create(new, ignore_conflicts=True)
    Alias.objects.bulk_create(
        [Alias(one=one, other=other, article_id=key) for one, other, key in aliases], ignore_conflicts=True
    )
    by_count = defaultdict(list)
    for key, times in seen.items():
        by_count[times].append(key)
    for times, keys in by_count.items():
        Concept.objects.filter(key__in=keys).update(articles=F("articles") + times)


def variants(keys: Iterable[str]) -> dict[str, Variants]:
    """For each key, the concept that it is a variant of."""
    wanted = set(keys)
    known, stated = _neighbourhood(wanted)
    groups = {key: {key} for key in wanted | known.keys()}
    for one, other in _links(known, stated):
        joined = groups[one] | groups[other]
        groups.update(dict.fromkeys(joined, joined))
    return {
        key: _as_variants([known[each] for each in groups[key]]) if key in known else Variants(key, key, (key,))
        for key in wanted
    }


def concept_named(text: str) -> Variants:
    return variants([key := concept_key(text)])[key]


def _neighbourhood(keys: set[str]) -> tuple[dict[str, Concept], Counter[tuple[str, str]]]:
    """These concepts with all that they may be joined to, and how many articles state each alias."""
    known: dict[str, Concept] = {}
    stated: dict[int, tuple[str, str]] = {}
    asked: set[str] = set()
    for _ in range(MAX_LINKS + 1):
        if not (keys := keys - asked - {""}):
            break
        asked |= keys
        found = list(Concept.objects.filter(Q(key__in=keys) | Q(surname__in=keys) | Q(merged_into__in=keys)))
        aliases = Alias.objects.filter(Q(one__in=keys) | Q(other__in=keys)).values_list("pk", "one", "other")
        known |= {concept.key: concept for concept in found}
        stated |= {key: (one, other) for key, one, other in aliases}
        keys = {key for each in found for key in (each.surname, each.merged_into_id or "")}
        keys |= {each.key for each in found if each.merged_into_id} | {key for pair in stated.values() for key in pair}
    return known, Counter(stated.values())


def _links(known: dict[str, Concept], stated: Counter[tuple[str, str]]) -> Iterable[tuple[str, str]]:
    yield from ((each.key, each.merged_into_id) for each in known.values() if each.merged_into_id in known)
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    for pair, articles in stated.items():
        short, long = sorted(pair, key=len)
        meanings[short][long] += articles
    for concept in known.values():
        bare = known.get(concept.surname)
        # "Congress" is not somebody whom the tagger once took for a Mr Congress.
        if bare and bare.label[0].isupper() and concept.articles * 5 >= bare.articles:
            meanings[bare.key][concept.key] += concept.articles
    for short, counts in meanings.items():
        meant, share = max(counts.items(), key=lambda each: each[::-1])
        pair_known = [known[key] for key in (short, meant) if key in known]
        # What an admin merged or kept apart is not joined to anything else.
        if (
            len(pair_known) == 2
            and share >= DOMINANT_SHARE * counts.total()
            and not any(c.kept_apart for c in pair_known)
            and not known[short].merged_into_id
        ):
            yield short, meant


def _as_variants(group: list[Concept]) -> Variants:
    surnames = {each.surname for each in group}
    main = max(group, key=lambda c: (not c.merged_into_id, c.status != "", c.key not in surnames, c.articles, c.key))
    ordered = [main, *sorted((each for each in group if each != main), key=lambda each: each.key)]
    return Variants(
        main.key,
        main.name or main.label,
        tuple(each.key for each in ordered),
        sum(each.articles for each in group),
        tuple(
            c.label
            for c in ordered
            if c.key not in surnames and not (len(c.key) <= 3 and rarities()[term_of(c.key)] < COMMON_WORD)
        ),
        tuple(each.label for each in ordered),
        is_phrase=any(each.label[0].islower() or each.added for each in group),
        blocked=main.status == Concept.BLOCKED,
    )


def favour(article: Article, keys: Sequence[str]) -> float:
    """How favourable the author is to a concept, from -1 to 1; one remark alone gives a half."""
    counts = [article.sides[key] for key in keys if key in article.sides]
    praise, blame = sum(each[0] for each in counts), sum(each[1] for each in counts)
    return float((praise - blame) / (praise + blame + 1))
