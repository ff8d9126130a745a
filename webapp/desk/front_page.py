"""The desk's own page: pins and their order, the draft, and the history."""

from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from webapp.accounts.roles import signed_in
from webapp.corpus.models import Story
from webapp.corpus.placing import apply_curation
from webapp.curation import editing
from webapp.curation.edition import Edition
from webapp.curation.models import Change, Sheet
from webapp.desk.access import desk_page, save, version_of
from webapp.errors import Refusal
from webapp.posted import number, numbers
from webapp.searching.views import matches_of
from webapp.stories import front
from webapp.stories.cards import cards
from webapp.stories.views import asked_day

STORIES, HISTORY = 25, 40
MAX_PIN_HOURS = 24 * 365


def act(request: HttpRequest) -> None:
    draft = Edition(draft=True)
    match request.POST.get("action"):
        case "pin" | "unpin" as action:
            story = get_object_or_404(Story, pk=number(request, "story"))
            title, others = draft.title(story.pk, story.title), [key for key in draft.pins if key != story.pk]
            hours = min(number(request, "hours", required=False) or 0, MAX_PIN_HOURS)
            ends = (timezone.now() + timedelta(hours=hours)).isoformat() if hours else ""
            if action == "pin":
                save(
                    request,
                    Sheet.FRONT,
                    "",
                    f"Pinned “{title}”",
                    {f"pin:{story.pk}": ends, "order": [*others, story.pk]},
                )
            else:
                # A pin may have come to this story from one that was merged into it.
                entries = {f"pin:{key}": None for key in draft.merged_into(story.pk)}
                save(request, Sheet.FRONT, "", f"Unpinned “{title}”", entries)
        case "order":
            save(request, Sheet.FRONT, "", "Ordered the pinned stories", {"order": numbers(request, "story")})
        case "undo":
            editing.undo(get_object_or_404(Change, pk=number(request, "change")), signed_in(request))
            messages.success(request, "Undone. This is a draft until you publish it.")
        case "preview":
            request.session["preview"] = not request.session.get("preview")
        case "publish":
            _publish(request)
        case _:
            raise Refusal("There is no such action.")


def _publish(request: HttpRequest) -> None:
    seen = {key: number(request, f"version-{key}") for key in numbers(request, "sheet")}
    with transaction.atomic():
        before = Edition().regrouped()
        editing.publish(seen, signed_in(request))
        apply_curation(*before)
    request.session["preview"] = False
    messages.success(request, "Published." if seen else "Nothing was chosen, so nothing was published.")


@desk_page(act)
def desk(request: HttpRequest) -> HttpResponse:
    matches, draft = matches_of(request), Edition(draft=True)
    day = asked_day(request) or front.opening_day(matches.collections)
    listed = cards(
        front.front_stories(matches.collections, day, draft, with_pins=True)[: STORIES + len(draft.pins)],
        draft,
        pieces=0,
    )
    drafts: dict[Sheet, list[Change]] = {}
    for change in Change.objects.filter(published=None).select_related("sheet").order_by("id"):
        drafts.setdefault(change.sheet, []).append(change)
    older = request.GET.get("before", "")
    history = Change.objects.filter(id__lt=older) if older.isdecimal() and len(older) < 16 else Change.objects.all()
    context = {
        "selection": matches.selection,
        "day": day,
        "version": version_of(Sheet.FRONT, ""),
        "pinned": [(card, draft.pins[card.story.pk]) for card in listed if card.story.pk in draft.pins],
        "others": [
            (card, draft.story(card.story.pk).get("hidden")) for card in listed if card.story.pk not in draft.pins
        ],
        "drafts": drafts.items(),
        "history": list(history[:HISTORY]),
        "history_size": HISTORY,
    }
    return render(request, "desk/desk.html", context)
