"""Completes concepts in the search box, and suggests spellings."""

import re
from difflib import get_close_matches

from django.db.models import Q

from search.query import Words, all_of
from webapp.corpus.concepts import variants
from webapp.corpus.engines import engine
from webapp.corpus.models import Concept
from webapp.searching.matches import Matches

COMPLETIONS = 8
MAX_WORDS = 6


def completions(scope: Matches, typed: str) -> list[str]:
    """Concepts of the collections in scope that have a word beginning so; approved ones first."""
    start = " ".join(typed.casefold().split())[:80]
    if len(start) < 2:
        return []
    begins = Q(key__startswith=start) | Q(key__contains=f" {start}") | Q(name__istartswith=start)
    found = Concept.objects.filter(begins).exclude(status=Concept.BLOCKED).order_by("-status", "-articles", "key")
    keys = list(found.values_list("key", flat=True)[: 3 * COMPLETIONS])
    joined = variants(keys)
    offered = [each for each in dict.fromkeys(joined[key] for key in keys) if not each.blocked]
    counts = engine().counts(scope.opinions, [each.query for each in offered])
    return [(each.wordings or [each.label])[0] for each, count in zip(offered, counts, strict=True) if count][
        :COMPLETIONS
    ]


def respelled(matches: Matches) -> str:
    """The query with each word that no article has replaced by the nearest word of a concept, or ""."""
    scope = Matches(matches.selection.scope)
    query = matches.selection.q
    words = list(dict.fromkeys(re.findall(r"(?<![\w:])[^\W\d_]{4,}(?![\w:])", query)))[:MAX_WORDS]
    for word, count in zip(words, engine().counts(scope.filters, [Words(word, "body") for word in words]), strict=True):
        if not count:
            first = word[0].casefold()
            near = Concept.objects.filter(Q(key__startswith=first) | Q(key__contains=f" {first}")).order_by("-articles")
            labels = " ".join(near.values_list("label", flat=True)[:3000])
            known = {
                each.casefold(): each for each in re.findall(r"\w{4,}", labels)[::-1] if each[0].casefold() == first
            }
            for candidate in get_close_matches(word.casefold(), known, cutoff=0.78):
                if engine().count(all_of([scope.filters, Words(candidate, "body")])):
                    query = re.sub(rf"\b{word}\b", known[candidate], query)
                    break
    return query if query != matches.selection.q else ""
