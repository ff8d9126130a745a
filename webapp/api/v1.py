from typing import Any

from django.http import HttpRequest
from ninja import NinjaAPI, Query
from ninja.errors import HttpError
from ninja.responses import Status, codes_4xx

from analysis.findings import Document
from analysis.reading import read_documents
from analysis.report import as_json
from webapp.api import schemas
from webapp.api.access import Rate, WithToken, as_a_reader
from webapp.api.manual import Manual
from webapp.explore.grid import concept_grid
from webapp.importing.documents import Remark, documents, storable
from webapp.importing.ingest import store_documents
from webapp.importing.rows import BadRow, InputFile, Row
from webapp.importing.storing import collection_named
from webapp.reviews import wishes
from webapp.reviews.entities import DETAIL_NAMES, about, entities_in, entity_named, graph_json, with_words
from webapp.searching import results
from webapp.searching.views import matches_of
from webapp.stances.reports import page_report
from webapp.stories.listing import list_stories

MAX_CONCEPTS = 200

api = NinjaAPI(
    title="Standpoints",
    version="1",
    urls_namespace="api",
    auth=[WithToken(), as_a_reader],
    throttle=Rate(),
    docs=Manual(),
)


def answers(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, codes_4xx | {422, 503}: schemas.Problem}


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


@api.get("/graph", response=answers(schemas.Graph))
def graph(request: HttpRequest, asked: Query[schemas.GraphOf]) -> Any:
    """An entity's opinion graph, with all its evidence."""
    return graph_json(entity_named(asked.entity, asked.collection), DETAIL_NAMES[asked.detail])


@api.get("/entities", response=answers(schemas.Entities))
def entities(request: HttpRequest, asked: Query[schemas.Wishes]) -> Any:
    """Ranked by what their reviewers say of the wishes; without any, the most reviewed first."""
    found = with_words(entities_in(asked.collection), asked.name)
    total, ranked = wishes.rank(found, wishes.wishes_in(asked.wish), results.page_slice(asked.page))
    listed = [about(each.entity) | {"wishes": [wish.as_json() for wish in each.wishes]} for each in ranked]
    return {"total": total, "page": asked.page, "entities": listed}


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
