"""Reads documents: splits them, labels each sentence, takes sides and embeds the opinions."""

from collections.abc import Sequence

import numpy as np

from analysis import articles, speakers
from analysis.concepts import People, mentions, target_of
from analysis.findings import Document, DocumentReading, SentenceReading
from analysis.labels import TIMES, TONES, Span
from analysis.language import ENGLISH, language_of
from analysis.models.embedder import embed
from analysis.models.reader import SentenceScores, score_sentences
from analysis.sentences import sentence_spans

MAX_SENTENCES = 50_000
MIXED_BAND = (0.35, 0.65)
# How far the side toward the main target counts in the sentence's tone.
TARGET_WEIGHT = 0.5
LEAD_CHARACTERS = 400


class Unreadable(Exception):
    """The document is past a limit."""


def read_documents(documents: Sequence[Document]) -> list[DocumentReading]:
    readings = [DocumentReading(language_of(document.text)) for document in documents]
    pairs = [(d, reading) for d, reading in zip(documents, readings, strict=True) if reading.language == ENGLISH]

    bodies = read_sentences([(document.text, _spans(document.text)) for document, _ in pairs])
    titles = score_sentences([_as_one_sentence(document.title) for document, _ in pairs])
    bylines = [speakers.byline(document.authors) for document, _ in pairs]
    signed = score_sentences([_as_one_sentence(line) for line in bylines])
    for (document, reading), body, title, line, names in zip(pairs, bodies, titles, bylines, signed, strict=True):
        reading.sentences = body
        reading.title = _sentence(document.title, (0, len(document.title)), title[0]) if title else None
        reading.author = speakers.sure_author(line, names[0]) if names else ""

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


def read_sentences(documents: Sequence[tuple[str, Sequence[Span]]]) -> list[list[SentenceReading]]:
    """Label texts that are already split."""
    results = []
    for (text, spans), scores in zip(documents, score_sentences(documents), strict=True):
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


def _spans(text: str) -> list[Span]:
    turn_ends = {start: end for start, end, _ in speakers.transcript_turns(text)}
    # A speaker's name is no part of what they said.
    for_splitting = list(text) if turn_ends else []
    for start, end in turn_ends.items():
        for_splitting[start:end] = "\n" * (end - start)
    spans = sentence_spans("".join(for_splitting) or text)
    if len(spans) > MAX_SENTENCES:
        raise Unreadable(f"it has {len(spans):,} sentences, and the limit is {MAX_SENTENCES:,}")
    return spans


def _as_one_sentence(line: str) -> tuple[str, list[Span]]:
    return line, [(0, len(line))] if line.strip() else []


def _sentence(text: str, span: Span, scores: SentenceScores) -> SentenceReading:
    author, mixed, reported, fact, boilerplate = scores.kind.tolist()
    opinion, plain = author + mixed / 2, fact + mixed / 2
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
