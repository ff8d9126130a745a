from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from analysis.labels import TONES
from analysis.reviews.graph import DETAILS, USUAL
from webapp.errors import Refusal
from webapp.importing.sample import SAMPLE_NAME
from webapp.posted import is_key
from webapp.reviews import overview, wishes
from webapp.reviews.entities import entities_in, with_words
from webapp.reviews.evidence import Sources, evidence_at
from webapp.reviews.models import Entity, Node, Review
from webapp.searching.results import page_slice
from webapp.searching.selection import Selection
from webapp.searching.views import pages

MAX_COMPARED = 4
WORDINGS_SHOWN, MERGE_CHOICES, ALL_REASONS = 30, 200, 12


def _about(entity: Entity) -> dict[str, Any]:
    selection = Selection(collection=SAMPLE_NAME if entity.is_sample else "")
    return {"entity": entity, "is_sample": entity.is_sample, "selection": selection}


def _entity(key: int) -> Entity:
    return get_object_or_404(Entity.objects.defer("findable"), pk=key)


def _detail(request: HttpRequest) -> int:
    return {str(detail): detail for detail in DETAILS}.get(request.GET.get("detail", ""), USUAL)


def entities(request: HttpRequest) -> HttpResponse:
    selection = Selection.from_parameters(request.GET)
    found = with_words(entities_in(selection.collection), request.GET.get("name", ""))
    wanted = wishes.wishes_in(request.GET.get("wish", ""))
    total, ranked = wishes.rank(found, wanted, page_slice(selection.page))
    context = {
        "selection": selection.scope,
        "is_sample": any(row.entity.is_sample for row in ranked),
        "total": total,
        "wishes": wanted,
        "rows": ranked,
        "unmined": Review.objects.filter(waiting=True).count(),
        "pages": pages(selection, total),
    }
    return render(request, "reviews/entities.html", context)


def _graph(entity: Entity, detail: int) -> dict[str, Any]:
    rows = overview.drawn(entity, detail)
    total = entity.nodes.filter(detail=detail).count()
    return {"detail": detail, "rows": rows, "node_count": total, "chart": overview.graph_chart(rows)}


def entity(request: HttpRequest, key: int) -> HttpResponse:
    shown = _entity(key)
    if "HX-Request" in request.headers:
        return render(request, "reviews/graph.html", _about(shown) | _graph(shown, _detail(request)))
    disputes = overview.disputes(shown)
    sources = Sources(node.evidence[0] for pair in disputes for node in pair)
    context = {
        "summary": overview.summary(shown),
        "disputes": [[(node, sources.evidence(node.evidence[:1])) for node in pair] for pair in disputes],
        "costly": overview.costly_complaints(shown),
        "unmined": shown.reviews.filter(waiting=True).count(),
    }
    return render(request, "reviews/entity.html", _about(shown) | _graph(shown, _detail(request)) | context)


def entity_of(request: HttpRequest, article: int) -> HttpResponse:
    return redirect(get_object_or_404(Entity, reviews=article))


def node_named(entity: Entity, detail: int, name: str) -> Node:
    """The node that now holds this "sentiment:wording"."""
    sentiment, _, wording = name.replace("\0", "").partition(":")
    nodes = entity.nodes.filter(detail=detail, sentiment=sentiment)
    if node := nodes.filter(wording=wording).first():
        return node
    if key := next((key for key, held in nodes.values_list("pk", "wordings") if wording in held), None):
        return get_object_or_404(nodes, pk=key)
    raise Http404


def evidence(request: HttpRequest, key: int) -> HttpResponse:
    shown, detail, selection = _entity(key), _detail(request), Selection.from_parameters(request.GET)
    node = node_named(shown, detail, request.GET.get("opinion", ""))
    reason = node_named(shown, detail, request.GET["reason"]) if "reason" in request.GET else None
    edge = reason and get_object_or_404(shown.edges, detail=detail, opinion=node.place, reason=reason.place)
    places, alike = (edge or node).evidence, overview.nodes_of(shown, detail)
    context = {
        "node": node,
        "reason": reason,
        "edge": edge,
        "rival": alike.filter(place=node.rival).first() if node.rival is not None else None,
        "reasons": overview.explained(shown, detail, [node], ALL_REASONS)[0].reasons,
        "wordings": sorted(node.wordings.items(), key=lambda pair: (-pair[1], pair[0]))[:WORDINGS_SHOWN],
        "found": evidence_at(places[page_slice(selection.page)]),
        "pages": pages(selection, len(places)),
        "tones": TONES,
        "can_merge": detail == USUAL and request.user.has_perm("reviews.add_correction"),
        "alike": alike.filter(sentiment=node.sentiment).exclude(pk=node.pk)[:MERGE_CHOICES],
    }
    return render(request, "reviews/evidence.html", _about(shown) | context)


def compare(request: HttpRequest) -> HttpResponse:
    keys = list(dict.fromkeys(request.GET.getlist("entity")))
    if not 2 <= len(keys) <= MAX_COMPARED or not all(map(is_key, keys)):
        raise Refusal(f"Tick two to {MAX_COMPARED} entities to compare them.")
    chosen = [_entity(int(key)) for key in keys]
    context = {
        "entities": [(each, overview.summary(each)) for each in chosen],
        "rows": overview.side_by_side(chosen),
    }
    return render(request, "reviews/compare.html", _about(chosen[0]) | context)
