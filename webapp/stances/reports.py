"""Stances as JSON, from all of a selection's matches."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES
from analysis.stances.grouping import Stance
from webapp.corpus.engines import engine
from webapp.searching.matches import Matches, sentences
from webapp.searching.quotations import as_row
from webapp.stances.answers import Answers
from webapp.stances.subjects import subject_of

CHUNK = 64


def as_json(subject: str, stances: Sequence[Stance], rows: Mapping[int, dict[str, Any]]) -> dict[str, Any]:
    placed = {member for stance in stances for member in stance.members}
    return {
        "subject": subject,
        "stances": [
            {
                "label": rows[stance.members[0]]["text"],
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
    answers = Answers(subject, ids)
    unread = answers.unanswered(spec)
    for start in range(0, len(unread), CHUNK):
        answers.ask(spec, unread[start : start + CHUNK])
        progress(min(start + CHUNK, len(unread)), len(unread))
    stances, _ = answers.group(spec, check=False)
    return as_json(subject, [Stance(**each) for each in stances], {each.pk: as_row(each) for each in sentences(ids)})
