"""Whose words a sentence is: a quoted speaker's, a transcript's speaker's, or the author's."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from analysis.concepts import MAX_LABEL_CHARACTERS, People, target_of, tidy
from analysis.findings import SentenceReading
from analysis.models.reader import SentenceScores
from analysis.quotes import quoted_spans

SPEAKER_CHANCE = 0.5
MAX_BYLINE_NAMES = 2
CARRIED_SENTENCES = 2

_REFERS_BACK = re.compile(r"(?:the|he|she|they|it)\b", re.IGNORECASE)
# "Supporters" says little without "of the bill".
_OF_WHAT = re.compile(r" of(?: [\w-]+){1,4}?(?=[,.]| (?:sa(?:y|id|ys)|argued?|ha(?:ve|s|d))\b)")
_OWNS = re.compile(r"['’]s [\"“]?[a-z]")
_TURN = re.compile(
    r"^[ \t]*([A-Z][\w.'’-]{0,30}(?: [A-Z][\w.'’-]{0,30}){0,3})(?:, [^:\n]{1,50}| \([^)\n]{1,40}\))?:[ \t]+(?=\S)", re.M
)


def name_speakers(text: str, sentences: Sequence[SentenceReading], scores: Sequence[SentenceScores]) -> None:
    """Set the speaker of each reported opinion, by the fullest name in the document."""
    names = [name for each in scores for name in each.names]
    name_starts = [name.start for name in names]
    people = People()
    people.meet(tidy(text[name.start : name.end]) for name in names if name.is_person)
    quoted = bytearray(len(text))
    for start, end in quoted_spans(text):
        quoted[start:end] = b"\1" * (end - start)

    last, since = "", 0
    for sentence, each in zip(sentences, scores, strict=True):
        since += 1
        if sentence.kind != "reported":
            continue
        # A sentence that names no one outside its quotation marks goes on with whoever spoke last.
        goes_on = since <= CARRIED_SENTENCES and not any(n.is_person and not quoted[n.start] for n in each.names)
        if each.speaker and each.speaker.chance > SPEAKER_CHANCE:
            start, end, _ = each.speaker
            nearest = bisect_right(name_starts, end - 1) - 1
            named = nearest >= 0 and names[nearest].end > start
            if named and names[nearest].is_person and names[nearest].end >= end - 2:
                start, end = names[nearest][:2]
            if not named and (rest := _OF_WHAT.match(text, end)):
                end = rest.end()
            refers_back = not named and _REFERS_BACK.match(text, start)
            # Neither what a sentence judges, nor the owner in "Trump's strategy", is thereby its speaker.
            target = target_of(each)
            is_judged = not named and target is not None and target[0] < end and start < target[1]
            if not (quoted[start] or is_judged or _OWNS.match(text, end)) and not (refers_back and goes_on and last):
                sentence.speaker = people.fullest(tidy(text[start:end]))[:MAX_LABEL_CHARACTERS]
        if goes_on and not sentence.speaker:
            sentence.speaker = last
        last, since = sentence.speaker, 0


def transcript_turns(text: str) -> list[tuple[int, int, str]]:
    """The `NAME:` marks of a transcript, as (start, end, speaker); none for any other text."""
    marks = list(_TURN.finditer(text))
    counts = Counter(mark.group(1) for mark in marks)
    # People take turns. A report's "UPDATE:" or "RELATED:" lines are few, and far apart.
    dense = len(counts) >= 2 and len(marks) * 1500 >= len(text)
    opens_text = bool(marks) and not text[: marks[0].start()].strip()
    if not dense or not (opens_text or sum(count > 1 for count in counts.values()) >= 2):
        return []
    people = People()
    speakers = [name.title() if name.isupper() else name for name in (mark.group(1) for mark in marks)]
    people.meet(speakers)
    return [(mark.start(), mark.end(), people.fullest(name)) for mark, name in zip(marks, speakers, strict=True)]


def give_turns(turns: list[tuple[int, int, str]], sentences: Sequence[SentenceReading]) -> None:
    """What a transcript's speaker thinks is reported opinion, not the publisher's own."""
    starts = [start for start, _, _ in turns]
    for sentence in sentences:
        turn = bisect_right(starts, sentence.start) - 1
        if turn >= 0 and sentence.is_opinion:
            sentence.kind, sentence.speaker = "reported", turns[turn][2]
            sentence.opinion, sentence.reported = 0.0, min(1.0, sentence.reported + sentence.opinion)


def byline(authors: str) -> str:
    """The authors as a line for the reader model, which tells people from desks and papers."""
    return f"By {authors}." if 0 < len(authors) <= 2 * MAX_LABEL_CHARACTERS else ""


def sure_author(line: str, scores: SentenceScores) -> str:
    """One or two named people. A longer list was usually scraped from the page's sidebar."""
    people = [tidy(line[name.start : name.end]) for name in scores.names if name.is_person]
    if len(re.split(r",|;| and ", line)) > MAX_BYLINE_NAMES:
        return ""
    return " and ".join(dict.fromkeys(person for person in people if " " in person))
