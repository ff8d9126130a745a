from collections.abc import Sequence
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from analysis.articles import paragraph_kind
from analysis.findings import SentenceReading
from analysis.sentences import paragraph_spans
from webapp.corpus.models import LONG_COLUMNS, Article, Sentence, State
from webapp.curation.edition import Edition
from webapp.searching.selection import Selection
from webapp.stories.cards import read_next


@dataclass
class Paragraph:
    pieces: list[tuple[str, Sentence | SentenceReading | None]] = field(default_factory=list)
    kind: str = ""


def paragraphs(text: str, sentences: Sequence[Sentence | SentenceReading]) -> list[Paragraph]:
    """The whole text, cut at its sentences."""
    remaining = list(reversed(sentences))
    result = []
    for at, end in paragraph_spans(text):
        paragraph = Paragraph()
        while remaining and remaining[-1].start < end:
            sentence = remaining.pop()
            paragraph.pieces += [(text[at : sentence.start], None), (sentence.text, sentence)]
            at = sentence.end
        paragraph.pieces.append((text[at:end], None))
        paragraph.kind = paragraph_kind([(s.kind, len(s.text)) for _, s in paragraph.pieces if s])
        result.append(paragraph)
    return result


def article(request: HttpRequest, key: int) -> HttpResponse:
    shown = get_object_or_404(Article.objects.select_related("collection"), pk=key)
    # While a corrected text waits, the stored sentences are those of the old one.
    sentences = [s for s in shown.sentences.defer("vector") if shown.text[s.start : s.end] == s.text]
    first = shown.original_id or shown.pk
    others = (Article.objects.filter(original=first) | Article.objects.filter(pk=first)).exclude(pk=key)
    card, pieces = read_next(shown, Edition.of(request))
    context = {
        "selection": Selection(collection=shown.collection.name if shown.collection.is_sample else ""),
        "card": card,
        "pieces": pieces,
        "article": shown,
        "paragraphs": paragraphs(shown.text, sentences),
        "also_in": others.defer(*LONG_COLUMNS).order_by("id"),
        "unread_language": shown.language and not shown.genre,
        "waiting": shown.state == State.WAITING,
    }
    return render(request, "stories/article.html", context)
