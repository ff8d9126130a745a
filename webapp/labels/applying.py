"""Writes people's labels over the models' answers, which are kept beside them in `found` for an undo."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple

from analysis.articles import factual_snippets, own_sides
from analysis.concepts import concept_key
from analysis.findings import Mention, SentenceReading
from analysis.labels import GENRES, TONES
from analysis.models.embedder import embed
from webapp.corpus.concepts import concept_named, mentions_of
from webapp.corpus.models import Article, Sentence
from webapp.labels.models import FIELDS, Label

_LABELLED = ("kind", "opinion", "reported", "standalone", "time", "tone", "valence", "speaker", "concepts")
_OF_ARTICLE = ("genre", "opinionated", "snippet_ids")


def side_number(value: str) -> int:
    return (FIELDS["side"] or ()).index(value) - 1


def apply_labels(articles: Iterable[int]) -> None:
    for article in Article.objects.filter(pk__in=articles).only("found", *_OF_ARTICLE):
        by_ref = defaultdict(list)
        for label in article.labels.all():
            by_ref[label.ref].append(label)
        sentences = list(article.sentences.all())
        for sentence in sentences:
            if sentence.found or sentence.ref in by_ref:
                _relabel(sentence, by_ref[sentence.ref])
        _sum_up(article, sentences, by_ref[""])


def _relabel(sentence: Sentence, labels: Sequence[Label]) -> None:
    found = sentence.found or {name: getattr(sentence, name) for name in _LABELLED}
    for name, value in found.items():
        setattr(sentence, name, value)
    for label in labels:
        _set(sentence, label)
    if sentence.kind != "reported":
        sentence.speaker = ""
    if not sentence.is_opinion:
        sentence.tone, sentence.valence = "neutral", 0
    elif not sentence.vector:
        (sentence.vector,) = embed([sentence.text])
    sentence.found = found if labels else None
    sentence.save()


def _set(sentence: Sentence, label: Label) -> None:
    match label.field:
        case "kind":
            sentence.kind, sentence.reported = label.value, float(label.value == "reported")
            sentence.opinion = {"author": 1, "mixed": 0.5}.get(label.value, 0)
        case "standalone":
            sentence.standalone = float(label.value == "yes")
        case "tone":
            sentence.tone, sentence.valence = label.value, TONES.index(label.value) - 1
        case "side":
            concept = concept_named(label.concept)
            same = [each for each in mentions_of(sentence) if concept_key(each.label) in concept.keys]
            others = [each for each in mentions_of(sentence) if each not in same]
            name, is_person = (same[0].label, same[0].is_person) if same else (label.concept, False)
            sentence.concepts = [
                astuple(each) for each in (*others, Mention(name, is_person, True, side_number(label.value)))
            ]
        case _:
            setattr(sentence, label.field, label.value)


def _sum_up(article: Article, sentences: Sequence[Sentence], genres: Sequence[Label]) -> None:
    found = article.found or {name: getattr(article, name) for name in _OF_ARTICLE}
    genre = genres[-1].value if genres else found["genre"]
    readings = [
        SentenceReading(
            s.start, s.end, s.text, s.kind, s.opinion, s.reported, s.standalone, s.time, concepts=mentions_of(s)
        )
        for s in sentences
    ]
    keys = {sentence.start: sentence.pk for sentence in sentences}
    facts = [keys[each.start] for each in factual_snippets(readings)]
    own = [s.pk for s in sorted(sentences, key=lambda s: -s.opinion - s.standalone) if s.kind in ("author", "mixed")]
    claims = [key for key in found["snippet_ids"] if key in own] or own[:1]
    Article.objects.filter(pk=article.pk).update(
        found=found,
        genre=genre,
        opinionated=GENRES.index(genre) / 2 if genres else found["opinionated"],
        snippet_ids=claims if claims and genre != "factual" else facts,
        fact_id=facts[0] if facts else None,
        sides=own_sides(readings),
        opinions=sum(each.is_opinion and not each.repeated for each in sentences),
    )
