"""Asks for the debates that readers are likely to open next, for the workers to do when idle."""

from webapp.curation.edition import Edition
from webapp.searching.matches import Matches
from webapp.searching.selection import Selection
from webapp.stances.debates import request_debate
from webapp.stances.subjects import disputed_concepts
from webapp.stories import front
from webapp.stories.cards import cards, story_selection

STORIES, CONCEPTS = 5, 3


def read_ahead() -> None:
    everything = Matches(Selection())
    top = front.front_stories(everything.collections, front.opening_day(everything.collections), Edition(), True)
    # Making the cards also asks for their pictures.
    selections = [story_selection(card.story) for card in cards(top[: front.STORIES], Edition())[:STORIES]]
    selections += [Selection(concept=(concept.key,)) for concept in disputed_concepts(everything)[:CONCEPTS]]
    for selection in selections:
        request_debate(Matches(selection), read_ahead=True)
