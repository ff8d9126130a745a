"""Reads a pasted text or address at once, and keeps it if asked."""

import re
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from analysis.findings import Document
from analysis.language import ENGLISH
from analysis.reading import read_documents
from webapp.accounts.middleware import is_local
from webapp.accounts.roles import adds_articles
from webapp.api.schemas import MAX_ANALYSED_CHARACTERS
from webapp.corpus.models import Article
from webapp.errors import Refusal
from webapp.importing.dates import MONTH_FIRST
from webapp.importing.documents import incoming
from webapp.importing.rows import Row
from webapp.importing.storing import Store, collection_named
from webapp.importing.views import collection_names
from webapp.jobs.queues import IMPORTS
from webapp.posted import line
from webapp.sources.following import PATIENCE, with_scheme
from webapp.sources.items import fetched_article
from webapp.stories.article_page import paragraphs

_ADDRESS = re.compile(r"(?:[a-z]+://|www\.)\S+", re.IGNORECASE)


def _article(cells: dict[str, Any]) -> Article:
    try:
        return incoming(Row("", cells), MONTH_FIRST, lambda remark: None).article
    except ValueError as error:
        raise Refusal(f"That cannot be read, because {error}.") from None


@adds_articles
def _keep(request: HttpRequest) -> HttpResponse:
    try:
        article = _article(signing.loads(request.POST["keep"], salt="paste"))
    except signing.BadSignature:
        raise Refusal("That form is out of date. Paste it again.") from None
    store = Store(collection_named(line(request, "collection", 100)))
    store.add([article])
    IMPORTS.nudge(most=1)
    return redirect("article", store.keys.pop())


def paste(request: HttpRequest) -> HttpResponse:
    # On an open site, strangers must not set the server fetching and reading.
    if not request.user.is_authenticated and not is_local(request):
        return redirect_to_login(request.path)
    if "keep" in request.POST:
        kept: HttpResponse = _keep(request)
        return kept
    if not (pasted := request.POST.get("pasted", "").replace("\r\n", "\n").strip()):
        return render(request, "sources/paste.html", {"limit": MAX_ANALYSED_CHARACTERS})
    cells = fetched_article(with_scheme(pasted), PATIENCE) if _ADDRESS.fullmatch(pasted) else {"text": pasted}
    article = _article(cells)
    if len(article.text) > MAX_ANALYSED_CHARACTERS:
        raise Refusal(
            f"Up to {MAX_ANALYSED_CHARACTERS:,} characters can be read at once. Import a longer text as a file."
        )
    (reading,) = read_documents([Document(article.text, article.title, article.authors)])
    context = {
        "article": article,
        "reading": reading,
        "unread_language": reading.language != ENGLISH,
        "paragraphs": paragraphs(article.text, reading.sentences),
        "signed": signing.dumps(cells, salt="paste", compress=True),
        "collections": collection_names(),
    }
    return render(request, "sources/pasted.html", context)
