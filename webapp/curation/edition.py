"""The editors' decisions as readers get them, or as the draft has them.

front sheet     "pin:STORY": when it expires, or "";  "order": pinned stories
story sheet     "title", "hidden", "lead": an article, "snippet:ARTICLE": a sentence's ref,
                "merged": the story it joined, "move:ARTICLE": [story, when]
stances sheet   see `webapp.curation.stances`
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from webapp.curation.models import Sheet

CURATE = "curation.curate"


def subject_sheet(subject: str) -> str:
    return subject.casefold()[:400]


class Edition:
    def __init__(self, draft: bool = False) -> None:
        self.is_draft = draft

    @classmethod
    def of(cls, request: HttpRequest) -> "Edition":
        """An editor who has turned the preview on sees the draft on every page."""
        return cls(bool(request.session.get("preview")) and request.user.has_perm(CURATE))

    def _sheets(self, **which: str) -> dict[str, dict[str, Any]]:
        return dict(Sheet.objects.filter(**which).values_list("name", "draft" if self.is_draft else "published"))

    @cached_property
    def _stories(self) -> dict[int, dict[str, Any]]:
        return {int(name): entries for name, entries in self._sheets(kind=Sheet.STORY).items()}

    @cached_property
    def _moves(self) -> dict[int, int]:
        moves = [
            (value[1], int(key.removeprefix("move:")), value[0])
            for entries in self._stories.values()
            for key, value in entries.items()
            if key.startswith("move:")
        ]
        return {article: story for _, article, story in sorted(moves)}

    def story(self, key: int) -> dict[str, Any]:
        return self._stories.get(key, {})

    def stances(self, subject: str) -> dict[str, Any]:
        return self._sheets(kind=Sheet.STANCES, name=subject_sheet(subject)).get(subject_sheet(subject), {})

    @cached_property
    def pins(self) -> dict[int, datetime | None]:
        """The pinned stories in order, each with its expiry."""
        front = self._sheets(kind=Sheet.FRONT).get("", {})
        ends = {
            int(key.removeprefix("pin:")): datetime.fromisoformat(value) if value else None
            for key, value in front.items()
            if key.startswith("pin:")
        }
        order = front.get("order", [])
        ordered = sorted(
            ends, key=lambda key: order.index(self.survivor(key)) if self.survivor(key) in order else len(order)
        )
        return {self.survivor(key): end for key in ordered if (end := ends[key]) is None or end > timezone.now()}

    def survivor(self, story: int) -> int:
        """The story that this one has become, after any merges."""
        passed = []
        while "merged" in self.story(story) and story not in passed:
            passed.append(story)
            story = self.story(story)["merged"]
        return min(passed[passed.index(story) :]) if story in passed else story

    def story_of(self, article: int, found: int | None, original: int | None = None) -> int | None:
        """Where an article belongs, given where the model put it. A wire copy goes with its original."""
        story = self._moves.get(original or article, found)
        return story and self.survivor(story)

    def merged_into(self, *stories: int) -> set[int]:
        """These stories, and every one that became one of them."""
        return {*stories} | {key for key in self._stories if self.survivor(key) in stories}

    def may_belong_to(self, stories: Iterable[int]) -> Q:
        """A filter for articles that takes in every member of these stories; `story_of` then decides."""
        sources = self.merged_into(*stories)
        moved = [article for article, story in self._moves.items() if story in sources]
        return Q(found_story__in=sources) | Q(pk__in=moved) | Q(original__in=moved)

    def title(self, story: int, found: str) -> str:
        return str(self.story(story).get("title", found))

    def regrouped(self) -> tuple[set[int], set[int]]:
        """The stories that were merged away, and the articles that were moved."""
        return {key for key, entries in self._stories.items() if "merged" in entries}, set(self._moves)
