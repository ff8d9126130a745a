"""One story on the desk: its title, its lead and snippets, and which articles belong to it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from analysis.models.embedder import as_matrix
from webapp.corpus.models import Article, Sentence, Story
from webapp.curation.edition import Edition
from webapp.curation.models import Sheet
from webapp.desk.access import desk_page, save, version_of
from webapp.errors import Refusal
from webapp.posted import line, number, numbers
from webapp.searching.matches import Matches, sentences_by_ref
from webapp.stances.debates import request_debate
from webapp.stories.cards import Card, cards, story_selection

NEARBY_DAYS, NEARBY = 10, 30
# Stories that editors split off are numbered from here, clear of those named after an article.
FIRST_SPLIT_ID = 10**11


@transaction.atomic
def act(request: HttpRequest, key: int) -> None:
    draft = Edition(draft=True)
    story = get_object_or_404(Story, pk=key)
    members = {article.pk: article for card in cards([key], draft, pieces=0) for article in card.articles}
    title = draft.title(key, story.title)
    entries: dict[str, Any]

    def member(article: int) -> Article:
        if article not in members:
            raise Refusal("That article is no longer in this story.")
        return members[article]

    match request.POST.get("action"):
        case "title":
            summary, entries = (
                f"Retitled “{title}” as “{line(request, 'title') or story.title}”",
                {"title": line(request, "title") or None},
            )
        case "hide" | "show" as action:
            summary, entries = (
                f"{'Hid' if action == 'hide' else 'Showed'} “{title}”",
                {"hidden": action == "hide" or None},
            )
        case "lead":
            lead = member(number(request, "article"))
            summary, entries = f"Made “{lead}” the lead", {"lead": lead.pk}
        case "snippet":
            if not (found := sentences_by_ref([line(request, "sentence")])):
                raise Refusal("That sentence is no longer in the article.")
            article = member(found[0].article_id)
            summary, entries = f"Chose a snippet for “{article}”", {f"snippet:{article.pk}": found[0].ref}
        case "merge":
            target = _other_story(request, story, draft)
            summary, entries = f"Merged “{title}” into “{draft.title(target.pk, target.title)}”", {"merged": target.pk}
        case "move" | "split" as action:
            if not (moving := [member(article) for article in numbers(request, "article")]):
                raise Refusal("Tick the articles first.")
            target = _other_story(request, story, draft) if action == "move" else _new_story(story, moving[0])
            where = f"“{draft.title(target.pk, target.title)}”" if action == "move" else "a new story"
            summary = f"Moved {len(moving)} of the articles of “{title}” to {where}"
            entries = {f"move:{article.pk}": [target.pk, timezone.now().isoformat()] for article in moving}
        case _:
            raise Refusal("There is no such action.")
    save(request, Sheet.STORY, str(key), summary, entries)


def _other_story(request: HttpRequest, story: Story, draft: Edition) -> Story:
    key = draft.survivor(number(request, "number", required=False) or number(request, "story"))
    target = Story.objects.filter(pk=key, collection=story.collection_id).exclude(pk=story.pk).first()
    if target is None:
        raise Refusal("Choose another story of the same collection.")
    return target


def _new_story(source: Story, first: Article) -> Story:
    last = Story.objects.filter(pk__gte=FIRST_SPLIT_ID).order_by("-pk").first()
    return Story.objects.create(
        pk=last.pk + 1 if last else FIRST_SPLIT_ID, collection=source.collection, title=str(first)
    )


def _nearby(card: Card, draft: Edition) -> list[tuple[int, str]]:
    """Stories to merge with or move to: those of the same days, the most similar first."""
    days = [article.day for article in card.articles if article.day]
    reach = timedelta(NEARBY_DAYS)
    when = Q(day__range=(min(days) - reach, max(days) + reach)) if days else Q(day=None)
    near = Article.objects.filter(when, collection=card.story.collection_id, story__isnull=False).exclude(vector=b"")
    rows = list(near.order_by("-id").values_list("pk", "found_story", "vector")[:3000])
    own = as_matrix(bytes(article.vector) for article in card.articles).sum(0)
    by_likeness = (as_matrix(bytes(vector) for _, _, vector in rows) @ own).argsort()[::-1]
    keys = dict.fromkeys(draft.story_of(*rows[place][:2]) for place in by_likeness)
    wanted = [key for key in keys if key and key != card.story.pk][:NEARBY]
    titles = dict(Story.objects.filter(pk__in=wanted).values_list("pk", "title"))
    return [(key, draft.title(key, titles[key])) for key in wanted if key in titles]


@desk_page(act)
def story(request: HttpRequest, key: int) -> HttpResponse:
    draft = Edition(draft=True)
    if (survivor := draft.survivor(key)) != key:
        return redirect("desk-story", survivor)
    if not (told := cards([key], draft)):
        return redirect("desk")
    card, sheet = told[0], draft.story(key)
    choices: dict[int, list[Sentence]] = {article.pk: [] for article in card.articles}
    # The lead is shown by a fact, and any other piece by its author's opinion.
    fitting = Q(article=card.lead, kind="fact") | Q(
        kind__in=("author", "mixed"), article__genre__in=("opinion", "editorial")
    )
    for sentence in Sentence.objects.filter(fitting, article__in=choices).defer("vector", "concepts"):
        choices[sentence.article_id].append(sentence)
    context = {
        "card": card,
        "sheet": sheet,
        "version": version_of(Sheet.STORY, str(key)),
        "rows": [(article, choices[article.pk], sheet.get(f"snippet:{article.pk}")) for article in card.articles],
        "nearby": _nearby(card, draft),
        "debate": request_debate(Matches(story_selection(card.story))),
    }
    return render(request, "desk/story.html", context)
