"""Stances as JSON, from all of a selection's matches."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from analysis.models.catalog import LARGE_SIDES, SMALL_SIDES
from analysis.stances.grouping import Stance
from webapp.corpus.engines import engine
from webapp.curation.edition import Edition
from webapp.searching.matches import Matches, sentences
from webapp.searching.quotations import as_row
from webapp.searching.related import related_opinions
from webapp.searching.results import page_slice
from webapp.stances.answers import Answers, final_stage
from webapp.stances.debates import request_debate, wait_for
from webapp.stances.models import Stage
from webapp.stances.shown import show, with_curation
from webapp.stances.subjects import subject_of

CHUNK = 64
CLAIM_OPINIONS = 150


def as_json(
    subject: str, stances: Sequence[Stance], rows: Mapping[int, dict[str, Any]], part: slice = slice(None)
) -> dict[str, Any]:
    placed = {member for stance in stances for member in stance.members}
    return {
        "subject": subject,
        "stances": [
            {
                "label": getattr(stance, "name", "") or rows[stance.members[0]]["text"],
                "keywords": stance.keywords,
                "side": stance.side,
                "size": len(stance.members),
                "voices": stance.voices,
                "outlets": stance.outlets,
                "opinions": [rows[member] for member in stance.members[part]],
            }
            for stance in stances
        ],
        "other": [row for key, row in rows.items() if key not in placed][part],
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


def page_report(matches: Matches) -> dict[str, Any]:
    """The best grouping so far, as the search page has it."""
    debate, page = request_debate(matches), matches.selection.page
    grouping = debate and wait_for(debate, Stage.DRAFTED)
    about = {"total": engine().count(matches.opinions), "page": page, "read": 0, "final": not debate}
    if not grouping:
        return about | as_json(subject_of(matches), [], {})
    shown = show(grouping, Edition())
    rows = {each.pk: as_row(each) for each in sentences([key for s in (*shown.stances, shown.other) for key in s.ids])}
    stances = [
        replace(each.stance, members=[key for key in each.ids if key in rows])
        for each in shown.stances
        if each.stance and each.headline
    ]
    about |= {"read": shown.read, "final": grouping.stage >= final_stage()}
    return about | as_json(grouping.debate.subject, stances, rows, page_slice(page))
