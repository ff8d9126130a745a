from django.core import serializers, signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from webapp.accounts.roles import needs, signed_in
from webapp.errors import Refusal
from webapp.labels import checking, labelling
from webapp.labels.cards import cards
from webapp.labels.models import Check, Flag, Label
from webapp.posted import line, number
from webapp.searching.matches import sentences_by_ref
from webapp.searching.views import matches_of, search_context

relabels = needs("labels.add_label")
MOST_AT_ONCE = 200


@relabels
def card(request: HttpRequest, ref: str) -> HttpResponse:
    if not (found := cards(sentences_by_ref([ref]))):
        raise Http404
    return render(request, "labels/card.html", {"card": found[0]})


@relabels
@require_POST
def give(request: HttpRequest) -> HttpResponse:
    """Labels one sentence or several, and answers with what undoes it."""
    author, found = signed_in(request).username, sentences_by_ref(request.POST.getlist("ref")[:MOST_AT_ONCE])
    if not found:
        raise Refusal("That sentence is no longer in its article.")
    field, value, concept = (line(request, name) for name in ("field", "value", "concept"))
    labels = [labelling.new_label(each.article_id, each.text, field, value, author, concept) for each in found]
    if check_key := number(request, "check", required=False):
        checking.note_answer(check_key, author, found[0].ref, labels[0].value)
    replaced = serializers.serialize("json", filter(None, labelling.give(labels)))
    return JsonResponse(
        {"undo": signing.dumps([[each.pk for each in labels], replaced, check_key, found[0].ref], salt=author)}
    )


@relabels
@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    author = signed_in(request).username
    try:
        keys, replaced, check_key, ref = signing.loads(request.POST.get("undo", ""), salt=author)
    except (signing.BadSignature, ValueError):
        raise Refusal("That cannot be undone.") from None
    if check_key:
        checking.note_answer(check_key, author, ref, None)
    earlier = [each.object for each in serializers.deserialize("json", replaced)]
    labelling.take_back(Label.objects.filter(pk__in=keys), [each for each in earlier if isinstance(each, Label)])
    return JsonResponse({})


@require_POST
def flag(request: HttpRequest, ref: str) -> HttpResponse:
    for sentence in sentences_by_ref([ref]):
        Flag.objects.get_or_create(ref=ref, defaults={"article_id": sentence.article_id})
    return HttpResponse("Flagged for an editor")


@relabels
def checks(request: HttpRequest) -> HttpResponse:
    matches = matches_of(request)
    if request.method == "POST":
        return redirect(checking.draw(matches, line(request, "field"), number(request, "size")))
    context = {"fields": checking.CHECKED_FIELDS, "sizes": checking.SIZES, "checks": Check.objects.order_by("-id")[:50]}
    return render(request, "labels/checks.html", search_context(matches) | context)


@relabels
def check(request: HttpRequest, key: int) -> HttpResponse:
    drawn, person = get_object_or_404(Check, pk=key), signed_in(request).username
    left = [ref for ref in drawn.sample if ref not in drawn.answers.get(person, {})]
    open_cards = cards(sentences_by_ref(left), drawn.field) if checking.may_answer(drawn, person) else []
    # Whoever still has sentences to label is not shown how the model is doing.
    return render(
        request,
        "labels/check.html",
        {"check": drawn, "cards": open_cards, "report": not open_cards and checking.report(drawn)},
    )
