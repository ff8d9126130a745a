from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Query
from ninja.errors import HttpError
from ninja.responses import Status, codes_4xx

from analysis.findings import Document
from analysis.reading import read_documents
from analysis.report import as_json
from search.engine import EngineError
from search.parser import QueryError
from webapp.api import schemas
from webapp.api.access import Rate, WithToken, as_a_reader
from webapp.errors import Refusal
from webapp.explore.grid import concept_grid
from webapp.importing.documents import Remark, documents, storable
from webapp.importing.ingest import store_documents
from webapp.importing.rows import BadRow, InputFile, Row
from webapp.importing.storing import collection_named
from webapp.searching import results
from webapp.searching.views import matches_of
from webapp.stances.reports import page_report
from webapp.stories.listing import list_stories

MAX_CONCEPTS = 200

api = NinjaAPI(title="Standpoints", version="1", urls_namespace="api", auth=[WithToken(), as_a_reader], throttle=Rate())


def answers(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, codes_4xx | {422, 503}: schemas.Problem}


@api.exception_handler(Refusal)
@api.exception_handler(QueryError)
def refused(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(EngineError)
def down(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": "The search engine does not answer."}, status=503)


@api.get("/search", response=answers(schemas.SearchResult))
def search(request: HttpRequest, filters: Query[schemas.Filters]) -> Any:
    """Matching opinions, 25 to a page, with their facets."""
    return results.as_json(matches_of(request))


@api.get("/stances", response=answers(schemas.Stances))
def stances(request: HttpRequest, filters: Query[schemas.StanceFilters]) -> Any:
    """The stances that the search page shows. `page` pages through each stance's opinions."""
    return page_report(matches_of(request))


@api.get("/stories", response=answers(schemas.Stories))
def stories(request: HttpRequest, filters: Query[schemas.Scope]) -> Any:
    """The biggest first."""
    total, listed = list_stories(matches_of(request).collections, results.page_slice(filters.page))
    return {"total": total, "page": filters.page, "stories": listed}


@api.get("/concepts", response=answers(schemas.Concepts))
def concepts(request: HttpRequest, filters: Query[schemas.Filters]) -> Any:
    """The 200 commonest concepts of the matching opinions, with the sides taken toward each."""
    rows = concept_grid(matches_of(request), MAX_CONCEPTS, results.page_slice(filters.page))
    listed = [{"key": r.concept.key, "label": r.concept.label, "variants": r.concept.keys, **r.counts} for r in rows]
    return {"page": filters.page, "concepts": listed}


@api.post("/analyze", response=answers(schemas.Reading))
def analyze(request: HttpRequest, body: schemas.Text) -> Any:
    """Read one text, and store nothing. Offsets count code points."""
    document = Document(storable(body.text), storable(body.title))
    return as_json(document, read_documents([document])[0])


@api.post("/documents", response=answers(schemas.Stored, 202), auth=WithToken())
def add_documents(request: Any, body: schemas.Documents) -> Any:
    """Store documents, which the workers then read. It needs the token of an editor or an admin."""
    if not request.auth.has_perm("corpus.add_article"):
        raise HttpError(403, "This account may not add documents.")
    rows = [Row(f"document {number}", cells) for number, cells in enumerate(body.documents, 1)]
    problems: list[BadRow | Remark] = []
    good = list(documents(InputFile("The documents", lambda: iter(rows)), body.dates, problems.append))
    counts = store_documents(good, collection_named(storable(body.collection))) if good else {}
    stored = {name: counts.get(name, 0) for name in ("new", "corrected", "unchanged")}
    kinds = {"left_out": BadRow, "remarks": Remark}
    return Status(
        202, stored | {name: [each for each in problems if isinstance(each, kind)] for name, kind in kinds.items()}
    )
