"""Template tags that every page may use."""

from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from search.words import matching_spans
from webapp.searching.selection import Selection

register = template.Library()

SIDE_WORDS = {1: "for", -1: "against", 0: "neither"}


@register.filter
def highlighted(text: str, terms: set[str] | str) -> SafeString:
    pieces, at = [], 0
    for start, end in matching_spans(text, set(terms)) if terms else ():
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
