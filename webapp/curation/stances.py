"""Lays an editor's stances over the ones that the models found.

A sheet's entry "stance:ID" holds `side`, `name`, `hidden`, `members` (the refs of the opinions that it
had when it was edited) and `newest` (the last article there was then). "move:REF" holds the ID of the
stance that an opinion was put in, or "" for none. Nothing refers to a cluster, so all of it survives
new articles and new models.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.stances.grouping import Stance
from webapp.corpus.models import IDS_PER_ARTICLE


@dataclass
class CuratedStance(Stance):
    entry: str = ""
    """The ID of the editor's stance, if it is one."""
    name: str = ""
    hidden: bool = False


def curate(
    found: Sequence[Stance], other: Sequence[int], refs: Mapping[int, str], sheet: Mapping[str, Any]
) -> tuple[list[CuratedStance], list[int]]:
    entries = {key.removeprefix("stance:"): value for key, value in sheet.items() if key.startswith("stance:")}
    home = {
        ref: key for key, entry in sorted(entries.items(), key=lambda e: e[1]["edited"]) for ref in entry["members"]
    }
    moves = {key.removeprefix("move:"): value for key, value in sheet.items() if key.startswith("move:")}
    home |= {ref: key for ref, key in moves.items() if key in entries or not key}
    edited = {
        key: CuratedStance(e["side"], [], entry=key, name=e["name"], hidden=e["hidden"]) for key, e in entries.items()
    }

    untouched, rest = [], list[int]()
    for stance in found:
        heir = edited.get(_heir(stance, refs, home, entries)) or CuratedStance(stance.side, [])
        if not heir.entry:
            untouched.append(heir)
        heir.keywords = heir.keywords or stance.keywords
        heir.members += [
            member for member in stance.members if home.get(refs[member], heir.entry or None) == (heir.entry or None)
        ]
    placed = {member for stance in (*edited.values(), *untouched) for member in stance.members}
    for member in [member for stance in found for member in stance.members] + list(other):
        if member not in placed:
            target = edited.get(home.get(refs[member], ""))
            (target.members if target else rest).append(member)
    return [stance for stance in (*edited.values(), *untouched) if stance.members], rest


def _heir(stance: Stance, refs: Mapping[int, str], home: Mapping[str, str], entries: Mapping[str, Any]) -> str:
    """The editor's stance that most of this one's older opinions were in. Its newer ones follow them there."""
    held = Counter(home[refs[member]] for member in stance.members if home.get(refs[member]))
    for key, count in held.most_common(1):
        older = sum(member // IDS_PER_ARTICLE <= entries[key]["newest"] for member in stance.members)
        if 2 * count >= older and entries[key]["side"] in (stance.side, *entries[key]["sides"]):
            return key
    return ""
