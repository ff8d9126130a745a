"""A document's reading, in the form that the `analyze` command prints."""

from bisect import bisect_left
from typing import Any

from analysis.articles import paragraph_kind
from analysis.findings import Document, DocumentReading, SentenceReading
from analysis.sentences import paragraph_spans


def as_json(document: Document, reading: DocumentReading) -> dict[str, Any]:
    starts = [sentence.start for sentence in reading.sentences]
    paragraphs = [
        {"start": start, "end": end, "kind": paragraph_kind([(s.kind, len(s.text)) for s in inside])}
        for start, end in paragraph_spans(document.text)
        if (inside := reading.sentences[bisect_left(starts, start) : bisect_left(starts, end)])
    ]
    return {
        "language": reading.language,
        "genre": reading.genre or None,
        "opinionated": round(reading.opinionated, 3),
        "lean": round(reading.lean, 3),
        "snippets": [[snippet.start, snippet.end] for snippet in reading.snippets],
        "sentences": [_sentence(sentence) for sentence in reading.sentences],
        "paragraphs": paragraphs,
    }


def _sentence(sentence: SentenceReading) -> dict[str, Any]:
    return {
        "start": sentence.start,
        "end": sentence.end,
        "kind": sentence.kind,
        "opinion": round(sentence.opinion, 3),
        "standalone": sentence.standalone > 0.5,
        "time": sentence.time,
        "tone": sentence.tone,
        "speaker": sentence.speaker or None,
        "concepts": [mention.label for mention in sentence.concepts],
        "sides": {mention.label: mention.side for mention in sentence.concepts if mention.judged},
    }
