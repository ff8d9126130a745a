"""Splits a text into sentences, as spans of code points."""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries

from analysis.labels import Span
from analysis.quotes import straighten

MAX_SENTENCE_CHARACTERS = 1000
# The splitter slows down badly on long runs of brackets, so it gets bounded pieces.
_MAX_PIECE_CHARACTERS = 5000

# A line break before a lower-case letter is a wrapped line, not a new paragraph.
_PARAGRAPH = re.compile(r"\S(?:[^\r\n]+|(?:\r\n|\r|\n)(?=[ \t]*[a-z]))*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPLICE = re.compile(
    r"\bMORE\b|\b(?:RELATED|WATCH|ALSO|READ)\b ?:|\bRead [Mm]ore\b|\bRelated:|\bADVERTISEMENT\b|https?://"
)
_WHOLE = re.compile(r"""["'(]*[^\W_].*[.!?…]["')]*""", re.DOTALL)


def paragraph_spans(text: str) -> list[Span]:
    return [(match.start(), match.start() + len(match.group().rstrip())) for match in _PARAGRAPH.finditer(text)]


def sentence_spans(text: str) -> list[Span]:
    plain = _SURROGATE.sub("?", straighten(text))
    return [
        span
        for paragraph in paragraph_spans(plain)
        for piece in _bounded(plain, paragraph, _MAX_PIECE_CHARACTERS)
        for sentence in _split(plain, piece)
        for span in _bounded(plain, sentence, MAX_SENTENCE_CHARACTERS)
    ]


def is_spliced(sentence: str) -> bool:
    """Whether page furniture, such as a link to another headline, was scraped into it."""
    return bool(_SPLICE.search(sentence))


def is_whole(sentence: str) -> bool:
    """Whether it can be quoted alone: it begins and ends like a sentence, with nothing spliced in."""
    plain = straighten(sentence)
    return bool(_WHOLE.fullmatch(plain)) and not plain[0].islower() and not is_spliced(plain)


def _split(plain: str, piece: Span) -> Iterator[Span]:
    start, end = piece
    # The splitter keeps a quotation in one piece; hiding the marks gives each sentence of it.
    hidden = re.sub(r'["\r\n]', " ", plain[start:end])
    cuts = [piece[0] + found["start_index"] for found in get_sentence_boundaries("en", hidden)[1:]]
    for cut, following in zip(cuts, [*cuts[1:], end], strict=False):
        if plain[cut - 1] == '"' and plain[cut - 2].isspace():
            cut -= 1
        before, after = plain[start:cut].rstrip(), plain[cut:following]
        attribution = after[:1].islower() or (before.endswith(('?"', '!"')) and len(after.split()) <= 4)
        if not before or (before.endswith('"') and attribution and not after.startswith('"')):
            continue
        yield start, start + len(before)
        start = cut + len(after) - len(after.lstrip())
    if start < end:
        yield start, end


def _bounded(plain: str, span: Span, limit: int) -> Iterator[Span]:
    start, end = span
    while end - start > limit:
        stop = plain.rfind(". ", start + limit // 2, start + limit) + 1
        cut = stop or plain.rfind(" ", start + 1, start + limit) + 1 or start + limit
        yield start, start + len(plain[start:cut].rstrip())
        start = cut
        while plain[start].isspace():
            start += 1
    yield start, end
