"""Turns text into index terms. Both engines index these terms as they are, so they match alike."""

import re
import threading
import unicodedata
from collections.abc import Iterator

import Stemmer

MAX_TERM_CHARACTERS = 60

# Chinese, Japanese and Thai have no spaces, so each character is a term.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")
_ACCENTS_AND_POSSESSIVES = re.compile(r"[\u0300-\u036f]|(?<=\w)['’]s\b")
_INITIALS = re.compile(r"\b(?:[a-z]\.){2,}")
_per_thread = threading.local()


def terms(text: str) -> list[str]:
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("english", 50_000)
    plain = _ACCENTS_AND_POSSESSIVES.sub("", unicodedata.normalize("NFKD", text).casefold())
    plain = _INITIALS.sub(lambda initials: initials.group().replace(".", "") + " ", plain)
    return list(_per_thread.stemmer.stemWords([word[:MAX_TERM_CHARACTERS] for word in _WORD.findall(plain)]))


def matching_spans(text: str, wanted: set[str]) -> Iterator[tuple[int, int]]:
    """Where the text has one of the wanted terms."""
    for word in _WORD.finditer(text):
        if wanted.intersection(terms(word.group())):
            yield word.span()
