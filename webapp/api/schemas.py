"""What the API takes and gives."""

from datetime import date
from typing import Any, Literal

from ninja import Field, Schema

from search.parser import MAX_CHARACTERS
from webapp.searching.selection import MAX_PAGE, MAX_SUBJECT_CHARACTERS, MAX_VALUES

MAX_ANALYSED_CHARACTERS = 100_000
MAX_DOCUMENTS = 500


def _several() -> Any:
    return Field(default_factory=list, max_length=MAX_VALUES)


class Scope(Schema):
    collection: str = ""
    page: int = Field(1, ge=1, le=MAX_PAGE)


class Filters(Scope):
    q: str = Field("", max_length=MAX_CHARACTERS, description="As typed in the search box.")
    story: list[int] = _several()
    topic: list[int] = _several()
    concept: list[str] = _several()
    sentiment: list[Literal["positive", "neutral", "negative"]] = _several()
    time: list[Literal["past", "present", "future"]] = _several()
    kind: list[Literal["author", "mixed", "reported"]] = _several()
    source: list[str] = _several()
    column: list[str] = _several()
    since: date = Field(None)  # type: ignore[assignment]
    until: date = Field(None)  # type: ignore[assignment]


class StanceFilters(Filters):
    subject: str = Field("", max_length=MAX_SUBJECT_CHARACTERS, description="By default, the words of `q`.")


class Problem(Schema):
    detail: Any


class Opinion(Schema):
    id: int
    text: str
    article: str
    title: str
    source: str
    published: str | None
    url: str
    outlet: str
    kind: str
    speaker: str
    author: str
    tone: str
    time: str
    start: int
    end: int


class FoundOpinion(Opinion):
    also_in: list[str]


class FacetValue(Schema):
    value: int | str
    label: str
    count: int


class Page(Schema):
    total: int
    page: int


class SearchResult(Page):
    undated: int
    facets: dict[str, list[FacetValue]]
    opinions: list[FoundOpinion]


class Stance(Schema):
    label: str
    keywords: list[str]
    side: int
    size: int
    voices: int
    outlets: int
    opinions: list[Opinion]


class Stances(Page):
    subject: str
    read: int = Field(description="How many of the matches the stances rest on.")
    final: bool = Field(description="False while a closer reading is under way; ask again for it.")
    stances: list[Stance]
    other: list[Opinion]


class Story(Schema):
    id: int
    title: str
    outlets: int
    articles: list[str]


class Stories(Page):
    stories: list[Story]


class Concept(Schema):
    key: str
    label: str
    variants: list[str]
    positive: int
    neutral: int
    negative: int


class Concepts(Schema):
    page: int
    concepts: list[Concept]


class Text(Schema):
    text: str = Field(min_length=1, max_length=MAX_ANALYSED_CHARACTERS)
    title: str = Field("", max_length=5000)


class ReadSentence(Schema):
    start: int
    end: int
    kind: str
    opinion: float
    standalone: bool
    time: str
    tone: str
    speaker: str | None
    concepts: list[str]
    sides: dict[str, int]


class Paragraph(Schema):
    start: int
    end: int
    kind: str


class Reading(Schema):
    language: str
    genre: str | None
    opinionated: float
    lean: float
    snippets: list[list[int]]
    sentences: list[ReadSentence]
    paragraphs: list[Paragraph]


class Documents(Schema):
    collection: str = Field("default", min_length=1, max_length=100)
    dates: Literal["day-first", "month-first"] | None = None
    documents: list[dict[str, Any]] = Field(
        max_length=MAX_DOCUMENTS, description="With the fields that `ingest` reads."
    )


class RowProblem(Schema):
    place: str
    cause: str


class Stored(Schema):
    new: int
    corrected: int
    unchanged: int
    left_out: list[RowProblem]
    remarks: list[RowProblem]


class GraphOf(Schema):
    entity: str = Field(max_length=500, description="Its name, or words that only its name has.")
    collection: str = ""
    detail: Literal["coarse", "usual", "fine"] = "usual"


class Wishes(Scope):
    wish: str = Field("", description="Opinion phrases with commas between, as in “quiet room, near the beach”.")
    name: str = Field("", max_length=500, description="Words of the entity's name.")


class Evidence(Schema):
    text: str
    article: str
    start: int
    end: int
    spans: list[list[int]]
    reason_spans: list[list[int]]
    published: str | None
    rating: float | None
    cut_off: bool


class Node(Schema):
    id: int
    label: str
    sentiment: str
    category: str
    reviews: int
    rating: float | None
    contradicted_by: int | None
    wordings: list[str]
    evidence: list[Evidence]


class Edge(Schema):
    source: int = Field(description="The node that is the reason.")
    target: int
    reason: str
    opinion: str
    support: int
    evidence: list[Evidence]


class Entity(Schema):
    entity: str
    reviews: int
    rating: float | None
    small_sample: bool


class Graph(Entity):
    cut_off: int
    unread: int
    current: bool = Field(description="False while reviews that have arrived are not in it yet.")
    nodes: list[Node]
    edges: list[Edge]


class Granted(Schema):
    wish: str
    label: str | None
    reviews: int
    contradicting: int
    evidence: list[Evidence]


class RankedEntity(Entity):
    wishes: list[Granted]


class Entities(Page):
    entities: list[RankedEntity]
