"""The stances on one subject, on the desk: name, merge and hide them, and move an opinion."""

import uuid
from typing import Any

from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from webapp.corpus.models import Article
from webapp.curation.edition import Edition, subject_sheet
from webapp.curation.models import Sheet
from webapp.desk.access import desk_page, save, version_of
from webapp.errors import Refusal
from webapp.posted import line, number
from webapp.searching.matches import sentences
from webapp.stances.debates import wait_for
from webapp.stances.models import Debate, Stage
from webapp.stances.shown import ShownGrouping, ShownStance, show, stored_grouping

LISTED = 40


def _shown(request: HttpRequest, key: str) -> ShownGrouping:
    grouping = stored_grouping(request.GET.get("grouping", ""))
    if grouping is None or grouping.debate_id != key:
        raise Http404
    return show(grouping, Edition(draft=True))


def _entry(sheet: dict[str, Any], *stances: ShownStance, **changes: Any) -> tuple[str, dict[str, Any]]:
    """The first stance as a sheet's entry that holds the opinions of them all, and any that they held before."""
    curated = [each.stance for each in stances if each.stance]
    earlier = [sheet[f"stance:{each.entry}"] for each in curated if each.entry]
    refs = {sentence.ref for sentence in sentences([key for each in stances for key in each.ids])}
    entry = {
        "side": curated[0].side,
        "sides": sorted({each.side for each in curated} | {side for each in earlier for side in each["sides"]}),
        "name": next((each.name for each in curated if each.name), ""),
        "hidden": curated[0].hidden,
        "members": sorted(refs.union(*(each["members"] for each in earlier))),
        "newest": Article.objects.aggregate(last=Max("id"))["last"],
        "edited": timezone.now().isoformat(),
    }
    return curated[0].entry or f"s{uuid.uuid4().hex[:8]}", entry | changes


def act(request: HttpRequest, key: str) -> None:
    shown = _shown(request, key)
    subject = shown.grouping.debate.subject
    sheet, by_key = Edition(draft=True).stances(subject), {each.key: each for each in shown.stances + shown.hidden}
    entries: dict[str, Any] = {}

    def chosen(field: str) -> ShownStance:
        if (found := by_key.get(line(request, field))) is None:
            raise Refusal("The stances have changed. Look at them as they are now, and try again.")
        return found

    def put(*stances: ShownStance, **changes: Any) -> str:
        name, entry = _entry(sheet, *stances, **changes)
        entries[f"stance:{name}"] = entry
        return name

    match request.POST.get("action"):
        case "name":
            put(chosen("stance"), name=line(request, "name"))
            summary = f"Named a stance “{line(request, 'name')}”"
        case "hide" | "show" as action:
            put(chosen("stance"), hidden=action == "hide")
            summary = f"{'Hid' if action == 'hide' else 'Showed'} the stance “{chosen('stance').title}”"
        case "merge" if chosen("stance") != chosen("target"):
            source, target = chosen("stance"), chosen("target")
            name = put(target, source)
            if gone := source.stance and source.stance.entry:
                entries[f"stance:{gone}"] = None
                entries |= {move: name for move, value in sheet.items() if move.startswith("move:") and value == gone}
            summary = f"Merged the stance “{source.title}” into “{target.title}”"
        case "move" if moved := sentences([number(request, "opinion")]):
            target_key = line(request, "target")
            entries[f"move:{moved[0].ref}"] = put(chosen("target")) if target_key else ""
            summary = (
                f"Moved “{moved[0].text[:60]}” to {f'“{by_key[target_key].title}”' if target_key else 'no stance'}"
            )
        case _:
            raise Refusal("That cannot be done to this stance.")
    save(request, Sheet.STANCES, subject_sheet(subject), f"{summary}, on {subject}", entries)


@desk_page(act)
def stances(request: HttpRequest, key: str) -> HttpResponse:
    if "grouping" not in request.GET:
        # The page keeps to one grouping, however the models' reading goes on.
        if (grouping := wait_for(get_object_or_404(Debate, pk=key), Stage.DRAFTED)) is None:
            raise Refusal("These stances are still being read. Try again in a moment.")
        return redirect(f"{request.path}?grouping={grouping.pk}")
    shown = _shown(request, key)
    subject, groups = shown.grouping.debate.subject, [*shown.stances, *shown.hidden, shown.other]
    listed = {each.key: each.ids if request.GET.get("all") == each.key else each.ids[:LISTED] for each in groups}
    found = {sentence.pk: sentence for sentence in sentences([key for keys in listed.values() for key in keys])}
    context = {
        "subject": subject,
        "shown": shown,
        "version": version_of(Sheet.STANCES, subject_sheet(subject)),
        "groups": [(each, [found[key] for key in listed[each.key] if key in found]) for each in groups],
    }
    return render(request, "desk/stances.html", context)
