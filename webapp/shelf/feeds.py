"""The Atom feed of a saved search: its newest opinions."""

import re
from datetime import UTC, datetime, time

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from webapp.corpus.engines import engine
from webapp.searching.display import citation
from webapp.searching.matches import Matches, sentences
from webapp.searching.selection import Selection
from webapp.shelf.models import SavedSearch

ENTRIES = 50


def _for_xml(text: str) -> str:
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)


@login_not_required
def feed(request: HttpRequest, token: str) -> HttpResponse:
    saved = get_object_or_404(SavedSearch, token=token, user__is_active=True)
    matches, absolute = Matches(Selection.from_parameters(QueryDict(saved.query_string))), request.build_absolute_uri
    atom = Atom1Feed(
        _for_xml(f"Standpoints: {saved}"),
        absolute(matches.selection.url),
        "",
        feed_url=absolute(),
        author_name="Standpoints",
    )
    for sentence in sentences(engine().search(matches.opinions, ENTRIES, order="id").keys):
        day = sentence.article.day
        atom.add_item(
            _for_xml(sentence.text),
            absolute(sentence.get_absolute_url()),
            # Readers show a summary as HTML.
            escape(_for_xml(citation(sentence))),
            unique_id=f"urn:standpoints:opinion:{sentence.ref}",
            pubdate=datetime.combine(day, time(), UTC) if day else None,
            updateddate=sentence.article.stored,
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)
