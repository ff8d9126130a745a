"""How consecutive sentences become one sequence for the reader, in training and in service."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from analysis.labels import Span
from analysis.models.base_files import frame_tokens
from analysis.models.catalog import Array
from analysis.quotes import quoted_spans, straighten

MAX_SENTENCE_TOKENS = 100
MAX_WINDOW_TOKENS = 300
MAX_WINDOW_SENTENCES = 8

# A window may begin inside a quotation and has no line breaks, so each token is also told where it stands.
QUOTED, SENTENCE_END, PARAGRAPH_END = 1, 2, 3
SHAPES = 4
# A speaker pointer's score is the mean product of a sentence's question and a token's answer, times this.
POINTER_GAIN = 6


@dataclass(frozen=True)
class Window:
    ids: Array
    shapes: Array
    offsets: Array
    """Each token's span in the document."""
    sentences: list[Span]
    """Each sentence's tokens. The last is its separator, which a pointer uses to say "none"."""


def windows(tokenizer: Tokenizer, text: str, spans: Sequence[Span]) -> list[Window]:
    first, separator = frame_tokens(tokenizer)
    plain = re.sub(r"\s", " ", straighten(text))
    quoted = bytearray(len(text))
    for start, end in quoted_spans(text):
        quoted[start:end] = bytes([QUOTED]) * (end - start)

    sentences = []
    for start, end in spans:
        encoding = tokenizer.encode(plain[start:end], add_special_tokens=False)
        # A word's token takes in the space before it.
        places = [(start + a + (b - a > 1 and plain[start + a] == " "), start + b) for a, b in encoding.offsets]
        tokens = [
            (token, quoted[min(a, end - 1)], a, b)
            for token, (a, b) in zip(encoding.ids[:MAX_SENTENCE_TOKENS], places, strict=False)
        ]
        ends_paragraph = end == len(text) or "\n" in text[end : end + 3]
        sentences.append([*tokens, (separator, PARAGRAPH_END if ends_paragraph else SENTENCE_END, end, end)])

    # Even windows, so that an article's last sentence is not read alone.
    count = -(-len(sentences) // MAX_WINDOW_SENTENCES)
    most = -(-len(sentences) // max(count, 1))
    groups: list[tuple[list[tuple[int, int, int, int]], list[Span]]] = []
    for tokens in sentences:
        if not groups or len(groups[-1][1]) == most or len(groups[-1][0]) + len(tokens) > MAX_WINDOW_TOKENS:
            groups.append(([(first, 0, 0, 0)], []))
        gathered, ranges = groups[-1]
        ranges.append((len(gathered), len(gathered) + len(tokens)))
        gathered.extend(tokens)
    tables = [(np.array(gathered), ranges) for gathered, ranges in groups]
    return [Window(table[:, 0], table[:, 1], table[:, 2:], ranges) for table, ranges in tables]
