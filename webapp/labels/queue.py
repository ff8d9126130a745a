"""Chooses the sentences whose labels would teach the model most."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import F, QuerySet
from django.db.models.functions import Abs, Least

from webapp.corpus.models import Article, Collection, Sentence
from webapp.labels.models import Flag
from webapp.searching.matches import sentences, sentences_by_ref

SIZE = 25
FOR_EACH_ARTICLE = 2
# One in so many is taken regardless of doubt: on new material, a model is also wrong where it is sure.
ANY_SENTENCE_EVERY = 2
# Sentences come from this many articles, so that the queue is as quick for an archive as for a day's news.
ARTICLES = 1000
# An order that is arbitrary but repeatable.
_SCATTERED = F("id") % 999_983 * 48271 % 65_521


def _varied(candidates: QuerySet[Sentence], taken: Counter[int], most: int) -> list[int]:
    keys: list[int] = []
    for key, article in candidates.values_list("pk", "article")[: 20 * SIZE]:
        if taken[article] < FOR_EACH_ARTICLE and len(keys) < most:
            taken[article] += 1
            keys.append(key)
    return keys


def next_sentences(collections: Sequence[Collection], skip: int = 0) -> list[Sentence]:
    """Those that readers flagged, and then the unsure, from many articles."""
    flags = Flag.objects.filter(article__collection__in=collections).order_by("id")
    flagged = [] if skip else sentences_by_ref(list(flags.values_list("ref", flat=True)[:SIZE]))
    drawn = Article.objects.filter(collection__in=collections).order_by(_SCATTERED, "id")[:ARTICLES]
    open_ones = Sentence.objects.filter(
        article__in=list(drawn.values_list("pk", flat=True)), found__isnull=True, repeated=False
    )
    doubt = Least(Abs(F("opinion") - 0.5), Abs(F("reported") - 0.5))
    taken = Counter[int]()
    anywhere = _varied(open_ones.order_by(_SCATTERED, "id")[skip:], taken, SIZE // ANY_SENTENCE_EVERY)
    unsure = _varied(open_ones.order_by(doubt, "id")[skip:], taken, SIZE)
    ordered = unsure[: SIZE - len(anywhere)] + anywhere + unsure[SIZE - len(anywhere) :]
    return list(dict.fromkeys(flagged + sentences(ordered)))[:SIZE]
