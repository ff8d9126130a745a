"""The sentences behind a node or an edge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F

from analysis.labels import Span
from analysis.reviews.mining import Phrase
from webapp.corpus.models import Article
from webapp.reviews.models import Review


@dataclass(frozen=True)
class Evidence:
    article: Article
    cut_off: bool
    place: int
    phrase: Phrase
    reason: Phrase | None

    @property
    def text(self) -> str:
        return self.article.text[slice(*self.phrase.sentence)]

    @property
    def url(self) -> str:
        return f"{self.article.get_absolute_url()}#at-{self.phrase.sentence[0]}"

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The sentence in parts, each with its role: "opinion", "reason" or ""."""
        roles: dict[Span, str] = dict.fromkeys(self.reason.spans if self.reason else (), "reason")
        roles |= dict.fromkeys(self.phrase.spans, "opinion")
        (at, last), text, pieces = self.phrase.sentence, self.article.text, []
        for (start, end), role in sorted(roles.items()):
            pieces += [(text[at:start], ""), (text[start:end], role)]
            at = end
        return [*pieces, (text[at:last], "")]

    def as_json(self) -> dict[str, Any]:
        start, end = self.phrase.sentence
        return {
            "text": self.text,
            "article": self.article.given_id,
            "start": start,
            "end": end,
            "spans": self.phrase.spans,
            "reason_spans": self.reason.spans if self.reason else [],
            "published": self.article.published or None,
            "rating": self.article.rating,
            "cut_off": self.cut_off,
        }


class Sources:
    """The reviews that some stored evidence names. One that was changed or deleted since gives none."""

    def __init__(self, places: Iterable[Sequence[int]]) -> None:
        reviews = Review.objects.filter(fingerprint=F("article__fingerprint")).select_related("article")
        wanted = reviews.defer("article__vector", "article__terms", "article__extra")
        self._reviews = {key: (each, each.phrases) for key, each in wanted.in_bulk({key for key, *_ in places}).items()}

    def evidence(self, places: Iterable[Sequence[int]]) -> list[Evidence]:
        found = []
        for key, place, *reason in places:
            review, phrases = self._reviews.get(key, (None, []))
            if review and max([place, *reason]) < len(phrases):
                because = phrases[reason[0]] if reason else None
                found.append(Evidence(review.article, review.cut_off, place, phrases[place], because))
        return found


def evidence_at(places: Sequence[Sequence[int]]) -> list[Evidence]:
    return Sources(places).evidence(places)
