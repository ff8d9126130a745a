"""Template tags that every page may use."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from analysis.heat import signs_of_heat
from analysis.time_references import Reference, time_reference
from search.words import matching_spans
from webapp.corpus.models import Article, Sentence
from webapp.searching.selection import Selection

register = template.Library()

CLEAR_LEAN = 0.2
SIDE_WORDS = {1: "for", -1: "against", 0: "neither"}


@register.simple_tag(takes_context=True)
def highlighted(context: template.Context, text: str) -> SafeString:
    """The text, with the words searched for in bold."""
    pieces, at, terms = [], 0, context.get("terms")
    for start, end in matching_spans(text, terms) if terms else ():
        pieces += [escape(text[at:start]), format_html("<b>{}</b>", text[start:end])]
        at = end
    return mark_safe("".join([*pieces, escape(text[at:])]))


@register.filter
def side_word(side: int) -> str:
    return SIDE_WORDS[side]


@register.filter
def counted(number: int, noun: str) -> str:
    """`3|counted:"story,stories"` gives "3 stories"; a plain noun takes an s."""
    one, _, many = noun.partition(",")
    return f"{number:,} {one if number == 1 else many or one + 's'}"


@register.simple_tag
def changed(selection: Selection, **changes: Any) -> str:
    """The query string of the selection with these changes."""
    return selection.but(**changes).query_string


@register.simple_tag(takes_context=True)
def voice_link(context: template.Context, role: str, name: str) -> str:
    """A link to the page of an outlet, an author or a speaker, within the collection being read."""
    collection = getattr(context.get("selection"), "collection", "")
    query = urlencode({"name": name} | ({"collection": collection} if collection else {}))
    return format_html('<a href="{}?{}">{}</a>', reverse("voice", args=[role]), query, name)


@register.simple_tag
def entity_link(article: Article) -> str:
    return format_html('<a href="{}">{}</a>', reverse("entity-of", args=[article.pk]), article.entity)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def leaning(value: float, words: str) -> str:
    """One of three words, for a value from -1 to 1."""
    return words.split(",")[1 + (value > CLEAR_LEAN) - (value < -CLEAR_LEAN)]


@register.simple_tag
def with_choice(selection: Selection, name: str, value: str | int) -> str:
    return selection.toggled(name, value).query_string


@register.filter
def citation(sentence: Sentence) -> str:
    article = sentence.article
    who = f"{sentence.speaker or 'Someone'}, quoted" if sentence.kind == "reported" else article.writer
    source = (who, article.title and f"“{article.title}”", article.outlet, article.day and date_format(article.day))
    return f"{sentence.text}\n— {', '.join(part for part in source if part)}."


@register.filter
def signs(sentence: Sentence) -> list[str]:
    return signs_of_heat(sentence.text, sentence.valence)


@register.filter
def spoken_of(sentence: Sentence) -> Reference | None:
    day = sentence.article.day
    return time_reference(sentence.text, day, sentence.time) if day else None
