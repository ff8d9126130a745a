"""Stances as JSON, from all of a selection's matches."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES
from analysis.stances.grouping import Stance
from webapp.corpus.engines import engine
from webapp.curation.edition import Edition
from webapp.searching.matches import Matches, sentences
from webapp.searching.quotations import as_row
from webapp.searching.related import related_opinions
from webapp.stances.answers import Answers
from webapp.stances.shown import with_curation
from webapp.stances.subjects import subject_of

CHUNK = 64
CLAIM_OPINIONS = 150


def as_json(subject: str, stances: Sequence[Stance], rows: Mapping[int, dict[str, Any]]) -> dict[str, Any]:
    placed = {member for stance in stances for member in stance.members}
    return {
        "subject": subject,
        "stances": [
            {
                "label": getattr(stance, "name", "") or rows[stance.members[0]]["text"],
                "keywords": stance.keywords,
                "side": stance.side,
                "voices": stance.voices,
                "outlets": stance.outlets,
                "opinions": [rows[member] for member in stance.members],
            }
            for stance in stances
        ],
        "other": [row for key, row in rows.items() if key not in placed],
    }


def full_report(
    matches: Matches, quick: bool, progress: Callable[[int, int], object] = lambda done, total: None
) -> dict[str, Any]:
    subject, spec = subject_of(matches), SMALL_SIDES if quick else LARGE_SIDES
    ids = [key for page in engine().scan(matches.opinions) for key in page]
    if not ids and matches.reads_as_claim:
        # Nobody uses all of a claim's words.
        ids = list(related_opinions(matches, subject, CLAIM_OPINIONS))
    answers = Answers(subject, ids)
    unread = answers.unanswered(spec)
    for start in range(0, len(unread), CHUNK):
        answers.ask(spec, unread[start : start + CHUNK])
        progress(min(start + CHUNK, len(unread)), len(unread))
    stances, _ = with_curation(answers.subject, *answers.group([spec], check=False), Edition())
    rows = {sentence.pk: as_row(sentence) for sentence in sentences(ids)}
    return as_json(subject, [stance for stance in stances if not stance.hidden], rows)
