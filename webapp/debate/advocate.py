"""The devil's advocate: the strongest real quotations against a claim, and for it."""

from analysis.models.side_input import SIDES
from analysis.sentences import is_spliced
from analysis.stances.grouping import wording
from webapp.searching.quotations import Quotation, quotations
from webapp.stances.answers import Answers
from webapp.stances.models import Debate

CANDIDATES = 60
SHOWN = 5
SURE = 0.6


def strongest(debate: Debate) -> dict[int, list[Quotation]]:
    """For each side, the quotations that are surest, nearest the claim and clear alone; one a voice."""
    answers = Answers(debate.subject, debate.opinions)
    chances = answers.best()
    chosen: dict[int, list[int]] = {}
    for side in (-1, 1):
        merit = {
            key: chances[key][SIDES.index(side)] + 0.2 * opinion.standalone - 0.4 * place / CANDIDATES
            for place, (key, opinion) in enumerate(answers.opinions.items())
            if key in chances and chances[key][SIDES.index(side)] > SURE and not is_spliced(opinion.text)
        }
        chosen[side], heard = [], set[str]()
        for key in sorted(merit, key=merit.__getitem__, reverse=True):
            marks = {answers.opinions[key].voice, wording(answers.opinions[key].text)}
            if len(chosen[side]) < SHOWN and not marks & heard:
                chosen[side].append(key)
                heard |= marks
    return {side: list(quotations(keys).values()) for side, keys in chosen.items()}
