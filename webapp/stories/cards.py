"""A story as the front page tells it: what happened, and who takes which stance."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from analysis.keywords import keywords
from analysis.models.embedder import as_matrix, unit_rows
from analysis.variety import varied_order
from search.query import OneOf, all_of, equals
from webapp.corpus.concepts import Variants, favour, variants
from webapp.corpus.engines import engine
from webapp.corpus.models import Article, Sentence, State, Story
from webapp.corpus.placing import headline_of
from webapp.curation.edition import Edition
from webapp.fetching.pictures import want_pictures
from webapp.searching.matches import Matches, sentences, sentences_by_ref
from webapp.searching.quotations import Quotation, quotations
from webapp.searching.selection import Selection
from webapp.stances.subjects import disputed_concepts

PIECES = 3
PICTURES = 5
QUOTED_CANDIDATES = 3
MAX_CANDIDATES = 30
# Below this much favour either way, a piece is shown without a side.
CLEAR_FAVOUR = 0.3


@dataclass
class Piece:
    article: Article
    claim: Quotation | None
    side: int = 0


@dataclass
class Card:
    story: Story
    title: str
    articles: list[Article]
    """Without wire copies, the newest first."""
    subject: Variants | None = None
    lead: Article | None = None
    summary: Sentence | None = None
    pieces: list[Piece] = field(default_factory=list)
    quoted: list[Piece] = field(default_factory=list)
    """What people in the news say, for a side that no columnist takes."""

    @property
    def outlets(self) -> int:
        return len({article.outlet for article in self.articles} - {""})

    @property
    def opinions(self) -> int:
        return sum(article.opinions for article in self.articles)

    @property
    def telling_words(self) -> str:
        """Words to search for the story by, elsewhere."""
        found = keywords([[article.title for article in self.articles]], "")[0]
        return " ".join(found[:2]) or (self.subject.label if self.subject else self.title)

    @property
    def illustrated(self) -> list[Article]:
        return [each for each in dict.fromkeys([self.lead, *self.articles]) if each and each.picture_url]

    @property
    def pictures(self) -> list[Article]:
        """The articles whose picture we have a copy of, the lead first."""
        return [article for article in self.illustrated if article.picture_id][:PICTURES]


def story_selection(story: Story) -> Selection:
    return Selection(story=(story.pk,), collection=story.collection.name if story.collection.is_sample else "")


def cards(keys: Sequence[int], edition: Edition, until: date | None = None, pieces: int = PIECES) -> list[Card]:
    """The stories as they stood on a day. One with no articles is left out."""
    members = defaultdict(list)
    candidates = Article.objects.filter(edition.may_belong_to(keys)).defer("text", "extra", "terms")
    for article in candidates.order_by("-day", "-id"):
        # Asked for originals, SQLite would go through all of them.
        if article.original_id is None and not (until and article.day and article.day > until):
            members[edition.story_of(article.pk, article.found_story)].append(article)
    stories = Story.objects.select_related("collection").in_bulk(keys)
    made = [
        Card(stories[key], edition.title(key, headline_of(members[key])), members[key])
        for key in keys
        if key in stories and members[key]
    ]
    subjects = variants(_subject_key(card.story) for card in made)
    for card in made:
        card.subject = subjects[card.story.subject] if card.story.subject else None
        chosen = [article for article in card.articles if article.pk == edition.story(card.story.pk).get("lead")]
        card.lead = chosen[0] if chosen else _plainest(card.articles)
    _add_quotations(made, edition, pieces)
    want_pictures(article for card in made for article in card.illustrated[:PICTURES])
    return made


def _subject_key(story: Story) -> str:
    """Found when first needed, and forgotten when the story changes."""
    if story.subject is None:
        story.subject = next((each.key for each in disputed_concepts(Matches(story_selection(story)))), "")
        if not story.articles.filter(state__lt=State.READY).exists():
            Story.objects.filter(pk=story.pk, size=story.size).update(subject=story.subject)
    return story.subject


def _plainest(articles: Sequence[Article]) -> Article:
    """The report that is most factual, most typical of the story, and recent."""
    read = [article for article in articles if article.vector]
    if not read:
        return articles[0]
    vectors = as_matrix(bytes(article.vector) for article in read)
    typical = vectors @ unit_rows(vectors.mean(0))
    newest = read[0].day

    def merit(place: int) -> float:
        article = read[place]
        age = (newest - article.day).days if newest and article.day else 0
        return float(
            typical[place] - article.opinionated - 0.3 * article.title_opinion - 0.05 * age - (not article.fact_id)
        )

    return read[max(range(len(read)), key=merit)]


def _add_quotations(made: Sequence[Card], edition: Edition, most: int) -> None:
    picks = {
        int(key.removeprefix("snippet:")): ref
        for card in made
        for key, ref in edition.story(card.story.pk).items()
        if key.startswith("snippet:")
    }
    chosen = {sentence.article_id: sentence for sentence in sentences_by_ref(list(picks.values()))}
    facts = {
        each.pk: each for each in sentences([card.lead.fact_id for card in made if card.lead and card.lead.fact_id])
    }
    arguing = {
        card.story.pk: [each for each in card.articles if each.genre in ("opinion", "editorial") and each.snippet_ids][
            :MAX_CANDIDATES
        ]
        for card in made
    }
    claim_ids = {
        each.pk: chosen[each.pk].pk if each.pk in chosen and chosen[each.pk].is_opinion else each.snippet_ids[0]
        for articles in arguing.values()
        for each in articles
    }
    claims = quotations(list(claim_ids.values()))
    for card in made:
        if card.lead:
            picked = chosen.get(card.lead.pk)
            card.summary = picked if picked and not picked.is_opinion else facts.get(card.lead.fact_id or 0)
        found = [(each, claims.get(claim_ids[each.pk])) for each in arguing[card.story.pk]]
        pieces = [
            Piece(each, claim, side_of(each, card.subject)) for each, claim in found if claim and claim.sentence.vector
        ]
        order = varied_order(
            [piece.article.opinionated + 0.3 * abs(piece.side) + (piece.article.pk in chosen) for piece in pieces],
            [bytes(piece.claim.sentence.vector) for piece in pieces if piece.claim],
            [piece.side for piece in pieces],
            weight=1.0,
        )
        card.pieces = [pieces[place] for place in order[:most]]


def with_quoted_sides(made: list[Card]) -> list[Card]:
    wanted = {}
    for card in made:
        for side, field_name in ((1, "concept_for"), (-1, "concept_against")):
            if card.subject and len(card.pieces) < PIECES and side not in [piece.side for piece in card.pieces]:
                inside = equals("article", *(article.pk for article in card.articles))
                query = all_of([inside, equals("kind", "reported"), OneOf(field_name, card.subject.keys)])
                wanted[card.story.pk, side] = engine().search(query, QUOTED_CANDIDATES).ids
    found = quotations([key for keys in wanted.values() for key in keys])
    for card in made:
        for side in (1, -1):
            named = [
                found[key]
                for key in wanted.get((card.story.pk, side), [])
                if key in found and found[key].sentence.speaker
            ]
            card.quoted += [Piece(each.sentence.article, each, side) for each in named[:1]]
    return made


def side_of(article: Article, subject: Variants | None) -> int:
    lean = favour(article, subject.keys) if subject else 0
    return (lean > CLEAR_FAVOUR) - (lean < -CLEAR_FAVOUR)


def read_next(article: Article, edition: Edition, most: int = 4) -> tuple[Card | None, list[Piece]]:
    """The article's story, and its other pieces: those of another stance first, then plain reports."""
    story = edition.story_of(article.pk, article.found_story, article.original_id)
    card = next(iter(cards([story], edition, pieces=MAX_CANDIDATES)), None) if story else None
    if card is None:
        return None, []
    own = side_of(article, card.subject)
    pieces = sorted(card.pieces, key=lambda piece: (piece.side * own, -abs(piece.side)))
    reports = [Piece(each, None) for each in card.articles if each not in [piece.article for piece in pieces]]
    return card, [each for each in pieces + reports if each.article.pk not in (article.pk, article.original_id)][:most]
