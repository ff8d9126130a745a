"""What a selection matches. Totals, facets, the timeline, stances and exports all ask here."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from django.db.models import Q

from analysis.concepts import concept_key
from analysis.labels import TONES
from search import query as tree
from search.engine import ALL_VALUES
from search.parser import parse
from search.query import And, Between, Leaf, Not, OneOf, Query, all_of, any_of, equals
from search.schema import day_number
from webapp.corpus.concepts import Variants, concept_named, variants
from webapp.corpus.engines import engine
from webapp.corpus.models import LONG_COLUMNS, Article, Sentence
from webapp.corpus.scope import collections_in_scope
from webapp.searching.selection import Selection
from webapp.topics.models import Membership

# Only an opinion's record has these; an article's has the rest.
OPINION_FIELDS = {"kind", "time", "tone", "speaker", "concept", "concept_for", "concept_against", "writer", "quoted"}
DATED = Between("day", 1, None)


class Matches:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.parsed = parse(selection.q)
        self.collections = collections_in_scope(selection.collection)

    @cached_property
    def concepts(self) -> list[Variants]:
        found = variants(self.selection.concept)
        return [found[key] for key in self.selection.concept]

    @cached_property
    def typed_concept(self) -> Variants | None:
        """The concept that the query's words name, if it has other names to look for."""
        words = tree.wanted_words(self.parsed)
        if self.selection.exact or not words or self.parsed != all_of(map(tree.Words, words)):
            return None
        named = concept_named(text := " ".join(words))
        # A bare surname finds the full name anyway.
        is_surname = named.key.endswith(f" {concept_key(text)}")
        return named if len(named.keys) > 1 and not named.blocked and not is_surname else None

    @cached_property
    def typed(self) -> Query:
        also = self.typed_concept.wordings if self.typed_concept else ()
        return any_of([tree.rewritten(self.parsed, _with_concept_variants), *map(tree.Words, also)])

    @cached_property
    def sentiments(self) -> dict[str, Query]:
        """The side toward the concept chosen last, if there is one, and otherwise the sentence's tone."""
        return sides_toward(self.concepts[-1]) if self.concepts else {tone: equals("tone", tone) for tone in TONES}

    @cached_property
    def filters(self) -> Query:
        chosen = self.selection
        parts: list[Query] = [equals("collection", *(collection.pk for collection in self.collections))]
        fields: dict[str, tuple[str | int, ...]] = {
            "story": chosen.story,
            "time": chosen.time,
            "outlet": chosen.source,
            "kind": chosen.kind,
        }
        fields |= {"writer": chosen.author, "quoted": chosen.speaker}
        parts += [OneOf(field, values) for field, values in fields.items() if values]
        parts += [concept.query for concept in self.concepts]
        for name in sorted({value.partition("=")[0] for value in chosen.column}):
            parts.append(equals("column", *(value for value in chosen.column if value.startswith(f"{name}="))))
        if chosen.topic:
            inside = Membership.objects.filter(Q(subtopic__in=chosen.topic) | Q(subtopic__parent__in=chosen.topic))
            parts.append(equals("article", *inside.order_by("-pk").values_list("pk", flat=True)[:ALL_VALUES]))
        if chosen.sentiment:
            parts.append(any_of(self.sentiments.get(name, tree.NOTHING) for name in chosen.sentiment))
        if chosen.since or chosen.until:
            since, until = (day_number(day) if day else None for day in (chosen.since, chosen.until))
            parts.append(Between("day", since or 1, until))
        if chosen.undated:
            parts.append(Not(DATED))
        return all_of(parts)

    @cached_property
    def opinions(self) -> Query:
        """An opinion matches by its own text, or as a snippet of an article whose title matches."""
        words = self.typed
        if tree.wanted_words(words):
            excluded = [part for part in (words.parts if isinstance(words, And) else ()) if isinstance(part, Not)]
            words = any_of([words, all_of([tree.in_field(words, "headline"), *excluded])])
        if self.typed_concept:
            words = any_of([words, OneOf("concept", self.typed_concept.keys)])
        return all_of([equals("record", "opinion"), words, self.filters])

    @cached_property
    def articles(self) -> Query | None:
        """None when the selection asks for something that only opinions have."""
        whole = all_of([equals("record", "article"), tree.in_field(self.typed, "body"), self.filters])
        return None if any(leaf.field in OPINION_FIELDS for leaf, _ in tree.leaves(whole)) else whole

    @property
    def is_empty(self) -> bool:
        """Whether nothing was asked for."""
        narrowing = {name for name, _ in self.selection.pairs} - {
            "q",
            "collection",
            "tab",
            "page",
            "subject",
            "order",
            "exact",
        }
        return self.parsed == tree.EVERYTHING and not narrowing

    @property
    def is_sample(self) -> bool:
        return any(collection.is_sample for collection in self.collections)

    @property
    def reads_as_claim(self) -> bool:
        """Whether the query is a run of plain words, long enough to be a sentence."""
        words = tree.wanted_words(self.parsed)
        return len(words) >= 3 and self.parsed == all_of(map(tree.Words, words))

    def every_opinion(self) -> Iterator[Sentence]:
        for ids in engine().scan(self.opinions):
            yield from sentences(ids)


def sides_toward(concept: Variants) -> dict[str, Query]:
    praise, blame = (OneOf(field, concept.keys) for field in ("concept_for", "concept_against"))
    return {
        "negative": all_of([blame, Not(praise)]),
        "neutral": any_of([all_of([Not(praise), Not(blame)]), all_of([praise, blame])]),
        "positive": all_of([praise, Not(blame)]),
    }


def _with_concept_variants(leaf: Leaf) -> Query:
    return concept_named(str(leaf.values[0])).query if isinstance(leaf, OneOf) and leaf.field == "concept" else leaf


def sentences(ids: Sequence[int]) -> list[Sentence]:
    """In the order given, with their articles."""
    found = Sentence.objects.order_by().in_bulk(ids)
    # Apart, because an article's row is wide and many sentences share it.
    articles = Article.objects.defer(*LONG_COLUMNS).in_bulk({each.article_id for each in found.values()})
    present = [found[key] for key in ids if key in found and found[key].article_id in articles]
    for sentence in present:
        Sentence.article.field.set_cached_value(sentence, articles[sentence.article_id])
    return present


def sentences_by_ref(refs: Sequence[str]) -> list[Sentence]:
    """In the order given. A sentence that was corrected away is left out."""
    articles = {int(ref.partition("-")[0]) for ref in refs if re.fullmatch(r"[0-9]{1,15}-\w+", ref)}
    stored = Sentence.objects.filter(article__in=articles).only("article", "text").order_by("-id")
    keys = {sentence.ref: sentence.pk for sentence in stored}
    return sentences([keys[ref] for ref in refs if ref in keys])
