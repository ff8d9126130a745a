from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.corpus.engines import engine
from webapp.searching.matches import Matches
from webapp.searching.quotations import quotations
from webapp.searching.selection import Selection
from webapp.voices.profile import nearest, positions, voice_selection

CLEAREST = 5


def voice(request: HttpRequest, role: str) -> HttpResponse:
    if not (name := request.GET.get("name", "").strip()):
        raise Http404
    collection = Selection.from_parameters(request.GET).collection
    matches = Matches(voice_selection(role, name, collection))
    held, found = positions(matches), engine().search(matches.opinions, CLEAREST)
    context = {
        "role": role,
        "name": name,
        "selection": matches.selection,
        "is_sample": matches.is_sample,
        "total": found.total,
        "positions": [(each, matches.selection.but(concept=(each.concept.key,)).url) for each in held],
        "nearest": nearest(role, name, held, collection),
        "quotations": [] if held else quotations(found.ids).values(),
    }
    return render(request, "voices/voice.html", context)
