"""Changes to the draft, each with an author and an undo, and never over somebody else's unseen work."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from webapp.curation.models import Change, Sheet
from webapp.errors import Refusal


class Conflict(Refusal):
    status = 409


def _locked(kind: str, name: str, seen: int | None) -> Sheet:
    sheet = Sheet.objects.select_for_update().get(pk=Sheet.objects.get_or_create(kind=kind, name=name)[0].pk)
    if seen is not None and seen != sheet.version:
        last = sheet.changes.first()
        what = (
            f"{last.author_name} changed this while you were working ({last.summary})" if last else "This has changed"
        )
        raise Conflict(f"{what}. Nothing of yours was saved: look at it as it is now, and try again.")
    return sheet


@transaction.atomic
def edit(kind: str, name: str, seen: int | None, author: User, summary: str, entries: Mapping[str, Any]) -> None:
    """Set entries in the draft; None removes one. `seen` is the version that the editor was looking at."""
    sheet = _locked(kind, name, seen)
    after = {key: value for key, value in entries.items() if sheet.draft.get(key) != value}
    if not after:
        return
    before = {key: sheet.draft.get(key) for key in after}
    sheet.changes.create(author=author, author_name=author.username, summary=summary, before=before, after=after)
    sheet.draft = {key: value for key, value in (sheet.draft | after).items() if value is not None}
    sheet.version += 1
    sheet.save()


@transaction.atomic
def undo(change: Change, author: User) -> None:
    """Like any change, an undo is a draft until it is published."""
    sheet = _locked(change.sheet.kind, change.sheet.name, None)
    if any(sheet.draft.get(key) != value for key, value in change.after.items()):
        raise Conflict(f"“{change.summary}” has been undone or changed since. Undo the later change first.")
    edit(sheet.kind, sheet.name, None, author, f"Undid: {change.summary}", change.before)
    Change.objects.filter(pk=change.pk).update(undone=True)


@transaction.atomic
def publish(seen: Mapping[int, int], publisher: User) -> None:
    """Publish the drafts of these sheets, given the version of each that the editor reviewed."""
    for sheet in Sheet.objects.filter(pk__in=seen).order_by("pk"):
        locked = _locked(sheet.kind, sheet.name, seen[sheet.pk])
        locked.published = locked.draft
        locked.save()
        locked.changes.filter(published=None).update(published=timezone.now(), published_by=publisher.username)
