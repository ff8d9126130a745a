"""Folds wire copies and puts articles in stories.

One worker at a time does this for a collection, in the order of import, so the result does not
depend on how many workers read the articles.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q

from analysis import copies, stories
from webapp.corpus import concepts
from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, Collection, CopyMark, Sentence, State, Story
from webapp.curation.edition import Edition
from webapp.jobs.claims import claimed
from webapp.jobs.queues import IMPORTS

BATCH = 64
COPY_CANDIDATES = 5


def place_batch() -> bool:
    read = Article.objects.filter(state=State.READ)
    for key in Collection.objects.filter(Exists(read.filter(collection=OuterRef("pk")))).values_list("pk", flat=True):
        with claimed(Collection.objects.filter(pk=key), 1) as mine:
            if mine and _place_next(mine[0]):
                return True
    return False


@transaction.atomic
def _place_next(collection: Collection) -> bool:
    ready = Article.objects.filter(collection=collection, state=State.READ).order_by("id")
    if unread := Article.objects.filter(collection=collection, state=State.WAITING).order_by("id").only("id").first():
        ready = ready.filter(id__lt=unread.pk)
    batch = list(ready.select_for_update().defer("text", "extra")[:BATCH])
    sentences = defaultdict(list)
    for sentence in Sentence.objects.filter(article__in=batch).only("article", "text", "kind", "concepts"):
        sentences[sentence.article_id].append(sentence)

    edition, touched = Edition(), {article.story_id for article in batch}
    for article in batch:
        _fold(article, sentences[article.pk])
        if article.original:
            article.found_story = article.original.found_story
        elif article.found_story is None and article.vector and not article.entity:
            article.found_story = _story_for(article)
        article.story_id = edition.story_of(article.pk, article.found_story, article.original_id)
        article.state = State.PLACED
        article.save(update_fields=["original", "found_story", "story", "opinions", "state"])
    concepts.count(sentences[article.pk] for article in batch)
    summarise_stories(key for key in touched | {article.story_id for article in batch} if key)
    return bool(batch)


def _fold(article: Article, sentences: Sequence[Sentence]) -> None:
    body = copies.hashed(sentence.text for sentence in sentences if sentence.kind != "boilerplate")
    marks = copies.marks(body)
    if article.revision:
        CopyMark.objects.filter(article=article).delete()
        article.sentences.update(repeated=False)
    alike = CopyMark.objects.filter(value__in=marks, article__collection=article.collection_id)
    alike = alike.filter(article__entity=article.entity)
    article.original = None
    repeated = set()
    for found in alike.values("article").annotate(shared=Count("id")).order_by("-shared", "article")[:COPY_CANDIDATES]:
        theirs = list(Sentence.objects.filter(article=found["article"]).values_list("text", "kind"))
        if copies.is_copy(body, copies.hashed(text for text, kind in theirs if kind != "boilerplate")):
            article.original = Article.objects.only("found_story").get(pk=found["article"])
            known = {copies.sentence_hash(text) for text, _ in theirs}
            repeated = {sentence.pk for sentence in sentences if copies.sentence_hash(sentence.text) in known}
            Sentence.objects.filter(pk__in=repeated).update(repeated=True)
            break
    else:
        CopyMark.objects.bulk_create(CopyMark(value=mark, article=article) for mark in marks)
    article.opinions = sum(sentence.is_opinion and sentence.pk not in repeated for sentence in sentences)


def _neighbours(article: Article) -> list[tuple[Any, ...]]:
    """The articles of the same days, made up with some of the weeks around where those are few."""
    placed = Article.objects.filter(collection=article.collection_id, story__isnull=False, original=None)
    rows = placed.order_by("-day", "-id").values_list("story", "day", "vector", "terms")
    if article.day is None:
        return list(rows.filter(day=None)[: stories.MAX_NEIGHBOURS])
    reach = timedelta(days=stories.REACH_DAYS)
    # Later days count too, since a file may be in any order.
    near = list(rows.filter(day__range=(article.day - reach, article.day))[: stories.MAX_NEIGHBOURS])
    near += rows.filter(day__gt=article.day, day__lte=article.day + reach).order_by("day", "-id")[
        : stories.MAX_NEIGHBOURS
    ]
    for farther in (
        rows.filter(day__lt=article.day - reach),
        rows.filter(day__gt=article.day + reach).order_by("day", "-id"),
    ):
        near += farther[: max(stories.BACKGROUND - len(near), 0)]
    return near


def _profile(day: date | None, vector: bytes, terms: bytes) -> stories.Profile:
    return stories.Profile(day.toordinal() if day else None, bytes(vector), bytes(terms))


def _story_for(article: Article) -> int:
    members = [(story, _profile(*profile)) for story, *profile in _neighbours(article)]
    chosen = stories.choose_story(_profile(article.day, bytes(article.vector), bytes(article.terms)), members)
    if chosen is None:
        Story.objects.get_or_create(id=article.pk, defaults={"collection_id": article.collection_id})
    return chosen or article.pk


def summarise_stories(keys: Iterable[int]) -> None:
    """Bring these stories' titles, days and counts up to date with their articles."""
    members: dict[Any, list[Article]] = {key: [] for key in keys}
    for article in Article.objects.filter(story__in=members).defer("text", "extra", "terms").order_by("id"):
        members[article.story_id].append(article)
    for key, articles in members.items():
        originals = [article for article in articles if article.original_id is None] or articles
        days = [article.day for article in articles if article.day]
        Story.objects.filter(pk=key).update(
            title=headline_of(originals) if originals else F("title"),
            subject=None,
            first_day=min(days, default=None),
            last_day=max(days, default=None),
            size=len(originals),
            outlets=len({article.outlet for article in originals}),
            opinions=sum(article.opinions for article in articles),
        )


def headline_of(articles: Sequence[Article]) -> str:
    in_order = sorted(articles, key=lambda article: article.pk)
    read = [article for article in in_order if article.vector] or in_order
    return stories.typical_title([(str(a), bytes(a.vector), a.title_opinion + a.opinionated) for a in read])


def apply_curation(merged_before: set[int], moved_before: set[int]) -> None:
    """Put articles where the editors' published merges, splits and moves now have them."""
    edition = Edition()
    merged, moved = edition.regrouped()
    moved |= moved_before
    affected = Article.objects.filter(
        Q(found_story__in=merged | merged_before) | Q(pk__in=moved) | Q(original__in=moved)
    )
    touched = set()
    for key, story, found, original in affected.values_list("pk", "story", "found_story", "original"):
        if (wanted := edition.story_of(key, found, original)) != story:
            Article.objects.filter(pk=key).update(story=wanted)
            send_back(Article.objects.filter(pk=key), State.PLACED)
            touched |= {story, wanted}
    summarise_stories(key for key in touched if key)
    transaction.on_commit(IMPORTS.nudge)
