"""Reads documents: splits them, labels each sentence, takes sides and embeds the opinions."""

from collections.abc import Sequence

import numpy as np

from analysis import articles, speakers
from analysis.concepts import People, mentions, target_of
from analysis.findings import Document, DocumentReading, SentenceReading, voice_names
from analysis.labels import KINDS, TIMES, TONES, Span
from analysis.language import language_of
from analysis.models.catalog import READER, ModelSpec
from analysis.models.embedder import embed
from analysis.models.reader import Passage, SentenceScores, as_one_sentence, score_sentences
from analysis.sentences import sentence_spans

MAX_SENTENCES = 50_000
# How often people call a sentence subjective when the reader calls it mixed.
MIXED_IS_OPINION = 0.35
MIXED_BAND = (0.26, 0.6)
# A quoted view taken for the author's own, or for a fact, does more harm than the reverse.
KIND_WEIGHTS = np.array([5 if kind == "reported" else 1 for kind in KINDS])
# How far the side toward the main target counts in the sentence's tone.
TARGET_WEIGHT = 0.5
LEAD_CHARACTERS = 400


class Unreadable(Exception):
    """The document is past a limit."""


def read_documents(documents: Sequence[Document], reader: ModelSpec = READER) -> list[DocumentReading]:
    readings = [DocumentReading(language_of(document.text, reader.language)) for document in documents]
    pairs = [
        (d, reading) for d, reading in zip(documents, readings, strict=True) if reading.language == reader.language
    ]

    bylines = [speakers.byline(document.authors) for document, _ in pairs]
    titles = score_sentences([as_one_sentence(document.title) for document, _ in pairs], reader)
    signed = score_sentences([as_one_sentence(line) for line in bylines], reader)
    for (document, reading), title, line, names in zip(pairs, titles, bylines, signed, strict=True):
        reading.title = _sentence(document.title, (0, len(document.title)), title[0]) if title else None
        reading.author = speakers.sure_author(line, names[0]) if names else ""
    passages = [Passage(d.text, spans_of(d.text), voice_names(d.outlet, reading.author)) for d, reading in pairs]
    for (_, reading), body in zip(pairs, read_sentences(passages, reader), strict=True):
        reading.sentences = body

    opinions = [s for _, r in pairs for s in [*r.sentences, r.title] if s and (s.is_opinion or s is r.title)]
    for sentence, vector in zip(opinions, embed([sentence.text for sentence in opinions]), strict=True):
        sentence.vector = vector
    for (_, reading), vector in zip(pairs, lead_vectors([document for document, _ in pairs]), strict=True):
        reading.vector = vector
        articles.judge(reading)
    return readings


def lead_vectors(documents: Sequence[Document]) -> list[bytes]:
    """What each document is about, from its title and opening."""
    return embed([f"{document.title}. {document.text[:LEAD_CHARACTERS]}" for document in documents])


def read_sentences(documents: Sequence[Passage], reader: ModelSpec = READER) -> list[list[SentenceReading]]:
    """Label texts that are already split."""
    results = []
    for (text, spans, _), scores in zip(documents, score_sentences(documents, reader), strict=True):
        sentences = [_sentence(text, span, each) for span, each in zip(spans, scores, strict=True)]
        speakers.name_speakers(text, sentences, scores)
        speakers.give_turns(speakers.transcript_turns(text), sentences)
        people = People()
        for sentence, each in zip(sentences, scores, strict=True):
            if sentence.kind != "boilerplate":
                sentence.concepts = mentions(text, each, people, sentence.is_opinion)
            if sentence.is_opinion:
                _set_tone(sentence, each)
        results.append(sentences)
    return results


def spans_of(text: str) -> list[Span]:
    turn_ends = {start: end for start, end, _ in speakers.transcript_turns(text)}
    # A speaker's name is no part of what they said.
    for_splitting = list(text) if turn_ends else []
    for start, end in turn_ends.items():
        for_splitting[start:end] = "\n" * (end - start)
    spans = sentence_spans("".join(for_splitting) or text)
    if len(spans) > MAX_SENTENCES:
        raise Unreadable(f"it has {len(spans):,} sentences, and the limit is {MAX_SENTENCES:,}")
    return spans


def _sentence(text: str, span: Span, scores: SentenceScores) -> SentenceReading:
    author, mixed, reported, fact, boilerplate = (scores.kind * KIND_WEIGHTS / (scores.kind @ KIND_WEIGHTS)).tolist()
    opinion, plain = author + MIXED_IS_OPINION * mixed, fact + (1 - MIXED_IS_OPINION) * mixed
    if boilerplate > max(opinion, plain, reported):
        kind = "boilerplate"
    elif reported > max(opinion, plain):
        kind = "reported"
    else:
        share = opinion / (opinion + plain)
        kind = "fact" if share < MIXED_BAND[0] else "mixed" if share < MIXED_BAND[1] else "author"
    start, end = span
    time = TIMES[scores.time.argmax()]
    return SentenceReading(start, end, text[start:end], kind, opinion, reported, scores.standalone, time)


def _set_tone(sentence: SentenceReading, scores: SentenceScores) -> None:
    tone = scores.tone
    if target := target_of(scores):
        tone = (1 - TARGET_WEIGHT) * tone + TARGET_WEIGHT * scores.side_toward(*target)
    sentence.tone = TONES[np.argmax(tone)]
    sentence.valence = float(tone[2] - tone[0])
