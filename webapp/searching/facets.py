"""The counts beside a search's results, and the chips that undo a choice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.formats import date_format

from search.engine import ALL_VALUES, Counts, Results
from search.query import all_of
from webapp.corpus import concepts
from webapp.corpus.engines import engine
from webapp.corpus.models import Story
from webapp.curation.edition import Edition
from webapp.searching.matches import Matches
from webapp.searching.selection import Selection
from webapp.topics.models import Topic

SHOWN = 8
JUDGED = 100
COLUMN_VALUES = 1000
KIND_NAMES = {"author": "Author’s opinion", "reported": "Reported opinion", "mixed": "Mixed with fact"}
TIME_NAMES = {"past": "The past", "present": "The present", "future": "The future"}
TONE_NAMES = {"positive": "Positive", "neutral": "Neutral", "negative": "Negative"}
SIDE_NAMES = {"positive": "For", "neutral": "Neither", "negative": "Against"}


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str
    count: int
    toggled: Selection
    chosen: bool


@dataclass(frozen=True)
class Facet:
    name: str
    heading: str
    choices: list[Choice]


@dataclass(frozen=True)
class Overview:
    total: int
    facets: list[Facet]
    days: dict[str, Counts]
    """For each sentiment, the opinions on each day."""

    @property
    def undated(self) -> int:
        return self.total - sum(count for counts in self.days.values() for _, count in counts)


def sentiment_names(matches: Matches) -> dict[str, str]:
    return SIDE_NAMES if matches.concepts else TONE_NAMES


def sentiment_heading(matches: Matches) -> str:
    return f"Side toward {matches.concepts[-1].label}" if matches.concepts else "Tone of the sentence"


def story_titles(keys: Sequence[int]) -> dict[int, str]:
    edition = Edition()
    return {
        key: edition.title(key, title) for key, title in Story.objects.filter(pk__in=keys).values_list("pk", "title")
    }


def concept_counts(matches: Matches, counts: Counts, most: int) -> list[tuple[concepts.Variants, int]]:
    """The commonest concepts, with variants joined."""
    variants = concepts.variants(key for key, _ in counts)
    joined: Counter[concepts.Variants] = Counter()
    for key, count in counts:
        joined[variants[key]] += count
    commonest = [each for each, _ in joined.most_common() if not each.blocked][:most]
    # An opinion can name two variants, or a phrase that it does not judge, so these are counted afresh.
    unsure = [each for each in commonest if len(each.keys) > 1 or each.is_phrase]
    exact = dict(joined) | dict(
        zip(unsure, engine().counts(matches.opinions, [each.query for each in unsure]), strict=True)
    )
    return sorted(((each, exact[each]) for each in commonest), key=lambda pair: (-pair[1], pair[0].key))


def judged_concepts(matches: Matches) -> dict[concepts.Variants, tuple[int, int]]:
    """The concepts most judged, with the opinions for and against each."""
    sides = engine().search(matches.opinions, facets={"concept_for": JUDGED, "concept_against": JUDGED}).facets
    variants = concepts.variants(key for counts in sides.values() for key, _ in counts)
    praise, blame = Counter[concepts.Variants](), Counter[concepts.Variants]()
    for tally, counts in ((praise, sides["concept_for"]), (blame, sides["concept_against"])):
        for key, count in counts:
            tally[variants[key]] += count
    return {concept: (praise[concept], blame[concept]) for concept in praise | blame if not concept.blocked}


def _by_sentiment(matches: Matches) -> dict[str, Results]:
    queries = {name: all_of([matches.opinions, matches.sentiments[name]]) for name in TONE_NAMES}
    return {name: engine().search(query, facets={"day": ALL_VALUES}) for name, query in queries.items()}


def days_by_sentiment(matches: Matches) -> dict[str, Counts]:
    return {name: found.facets["day"] for name, found in _by_sentiment(matches).items()}


def overview(matches: Matches, shown: int = SHOWN) -> Overview:
    sizes = {"story": shown, "concept": 4 * shown, "time": 3, "outlet": shown, "kind": 3}
    columns = sorted(
        {name for each in matches.collections for name, few in each.columns.items() if few or name == "entity"}
    )
    found = engine().search(matches.opinions, facets=sizes | ({"column": COLUMN_VALUES} if columns else {}))
    by_sentiment = _by_sentiment(matches)
    titles = story_titles([key for key, _ in found.facets["story"]])
    named = concept_counts(matches, found.facets["concept"], shown + len(matches.concepts))

    def facet(name: str, heading: str, counts: Counts, labels: dict[Any, str]) -> Facet:
        selection = matches.selection
        choices = [
            Choice(
                value,
                str(labels.get(value, value)),
                count,
                selection.toggled(name, value),
                value in getattr(selection, name),
            )
            for value, count in counts
            if count
        ]
        return Facet(name, heading, choices)

    facets = [
        facet("story", "Story", found.facets["story"], titles),
        facet("concept", "Concept", [(c.key, count) for c, count in named], {c.key: c.label for c, _ in named}),
        facet(
            "sentiment",
            sentiment_heading(matches),
            [(n, r.total) for n, r in by_sentiment.items()],
            sentiment_names(matches),
        ),
        facet("time", "Speaks of", found.facets["time"], TIME_NAMES),
        facet("source", "Source", found.facets["outlet"], {}),
        facet("kind", "Kind", found.facets["kind"], KIND_NAMES),
    ]
    for column in columns:
        counts = [pair for pair in found.facets["column"] if pair[0].startswith(f"{column}=")][:shown]
        facets.append(facet("column", column, counts, {value: value.partition("=")[2] for value, _ in counts}))
    return Overview(found.total, facets, {name: results.facets["day"] for name, results in by_sentiment.items()})


def chips(matches: Matches) -> list[tuple[str, str]]:
    """The label of each choice made, and the URL without it."""
    chosen = matches.selection
    toward = f" {matches.concepts[-1].label}" if matches.concepts else " tone"
    labels: dict[str, dict[Any, str]] = {
        "story": {key: f"Story: {title}" for key, title in story_titles(chosen.story).items()},
        "concept": {key: f"Concept: {each.label}" for key, each in zip(chosen.concept, matches.concepts, strict=True)},
        "sentiment": {
            key: name.replace("Neither", "No side on") + toward for key, name in sentiment_names(matches).items()
        },
        "time": {key: f"About {name.lower()}" for key, name in TIME_NAMES.items()},
        "topic": {
            key: f"Topic: {name}" for key, name in Topic.objects.filter(pk__in=chosen.topic).values_list("pk", "name")
        },
        "column": {value: value.replace("=", ": ", 1) for value in chosen.column},
        "source": {},
        "author": {},
        "speaker": {},
        "kind": KIND_NAMES,
    }
    found = [
        (names.get(value, str(value)), chosen.toggled(name, value).url)
        for name, names in labels.items()
        for value in getattr(chosen, name)
    ]
    days = [f"{word} {date_format(day)}" for word, day in (("From", chosen.since), ("until", chosen.until)) if day]
    if days:
        found.append((" ".join(days), chosen.but(since=None, until=None).url))
    if chosen.undated:
        found.append(("Undated", chosen.but(undated=False).url))
    if chosen.collection:
        found.append((f"Collection: {chosen.collection}", chosen.but(collection="").url))
    return found
