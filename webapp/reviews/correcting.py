"""An admin's corrections to an entity's graph."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from analysis.labels import TONES
from analysis.reviews.graph import USUAL
from analysis.reviews.mining import plain
from webapp.accounts.roles import needs, signed_in
from webapp.errors import Refusal
from webapp.jobs.queues import IMPORTS
from webapp.posted import line, number, posted
from webapp.reviews import work
from webapp.reviews.building import ref_of
from webapp.reviews.evidence import evidence_at
from webapp.reviews.models import Correction, Entity
from webapp.reviews.views import node_named

Kind = Correction.Kind
MAX_WORDING = 2000


@require_POST
@needs("reviews.add_correction")
def correct(request: HttpRequest, key: int) -> HttpResponse:
    entity = get_object_or_404(Entity, pk=key)
    kind = posted(request, "kind", forms.ChoiceField(choices=Kind))
    fields = (
        _of_phrase(request, entity, kind) if kind in (Kind.REWORD, Kind.STRIKE) else _of_nodes(request, entity, kind)
    )
    with transaction.atomic():
        made = entity.corrections.create(kind=kind, author=signed_in(request).username, **fields)
        work.outdate(Entity.objects.filter(pk=key))
    rebuild_now(Entity.objects.filter(pk=key))
    messages.success(request, f"Saved: {made}. To undo it, delete it under Admin → Corrections.")
    return redirect(entity)


def rebuild_now(entities: QuerySet[Entity]) -> None:
    """So that the next page shows the change. If reviews are still waiting, a worker goes on."""
    work.step(entities)
    IMPORTS.nudge(most=1)


def _of_phrase(request: HttpRequest, entity: Entity, kind: str) -> dict[str, Any]:
    review = get_object_or_404(entity.reviews, pk=number(request, "review"))
    found = evidence_at([(review.pk, number(request, "place"))])
    if not found or found[0].phrase.saying.wording != line(request, "wording", MAX_WORDING):
        raise Refusal("That review has changed since the page was loaded. Reload it and try again.")
    article, phrase = found[0].article, found[0].phrase
    fields = {"article": article, "ref": ref_of(article, phrase), "wording": phrase.saying.wording}
    if kind == Kind.STRIKE:
        return fields
    if not (opinion := plain(line(request, "opinion"))):
        raise Refusal("A phrase needs an opinion, such as “very noisy”.")
    sentiment = posted(request, "sentiment", forms.ChoiceField(choices={tone: tone for tone in TONES}))
    return fields | {"saying": [opinion, plain(line(request, "aspect")), sentiment]}


def _of_nodes(request: HttpRequest, entity: Entity, kind: str) -> dict[str, Any]:
    names = [line(request, name, MAX_WORDING) for name in (("node",) if kind == Kind.SPLIT else ("node", "other"))]
    nodes = [node_named(entity, USUAL, name) for name in names]
    if kind == Kind.MERGE and nodes[0].sentiment != nodes[1].sentiment:
        raise Refusal("Only opinions of one sentiment can be merged. Correct the phrases' sentiment first.")
    return dict(zip(("wording", "other"), (name.partition(":")[2] for name in names), strict=False))
