"""A stored grouping with the editors' decisions laid over it, ready for a page."""

from dataclasses import dataclass, field

from analysis.stances.grouping import Stance, count_voices
from webapp.corpus.models import Sentence
from webapp.curation.edition import Edition
from webapp.curation.stances import CuratedStance, curate
from webapp.posted import is_key
from webapp.searching.matches import sentences
from webapp.searching.quotations import Quotation, quotations
from webapp.stances.answers import as_opinion
from webapp.stances.models import Grouping

OTHER = "other"


@dataclass
class ShownStance:
    key: str
    """Names it in a URL."""
    subject: str
    ids: list[int]
    stance: CuratedStance | None = None
    """None for the opinions in no stance."""
    headline: Quotation | None = None

    @property
    def side(self) -> int:
        return self.stance.side if self.stance else 0

    @property
    def title(self) -> str:
        """The editor's name for it, or the words that set it apart, or how its headline begins."""
        opening = " ".join(self.headline.sentence.text.split()[:5]) + "…" if self.headline else ""
        return (self.stance.name or ", ".join(self.stance.keywords) or opening) if self.stance else "In no stance"


@dataclass
class ShownGrouping:
    grouping: Grouping
    stances: list[ShownStance]
    other: ShownStance
    hidden: list[ShownStance] = field(default_factory=list)

    @property
    def sides(self) -> list[tuple[int, list[ShownStance], int]]:
        """For, against and neither: each with its stances and the number of opinions in them."""
        by_side = {side: [shown for shown in self.stances if shown.side == side] for side in (1, -1, 0)}
        return [(side, stances, sum(len(each.ids) for each in stances)) for side, stances in by_side.items()]

    @property
    def read(self) -> int:
        return sum(len(shown.ids) for shown in (*self.stances, self.other))

    @property
    def beyond(self) -> int:
        """The matches past the most that a page groups."""
        return self.grouping.debate.total - len(self.grouping.debate.opinions)

    @property
    def unread(self) -> int:
        return len(self.grouping.debate.opinions) - self.read


def with_curation(
    subject: str, found: list[Stance], other: list[int], edition: Edition
) -> tuple[list[CuratedStance], list[int]]:
    sheet = edition.stances(subject)
    if not sheet:
        return [CuratedStance(**vars(stance)) for stance in found], other
    present: dict[int, Sentence] = {s.pk: s for s in sentences([key for each in found for key in each.members] + other)}
    for stance in found:
        stance.members = [key for key in stance.members if key in present]
    refs = {key: sentence.ref for key, sentence in present.items()}
    stances, rest = curate(found, [key for key in other if key in present], refs, sheet)
    return count_voices(stances, {key: as_opinion(sentence) for key, sentence in present.items()}), rest


def show(grouping: Grouping, edition: Edition) -> ShownGrouping:
    subject = grouping.debate.subject
    stances, other = with_curation(subject, [Stance(**stored) for stored in grouping.stances], grouping.other, edition)
    quoted = quotations([stance.members[0] for stance in stances])
    shown = [
        ShownStance(
            f"{grouping.pk}.{each.entry or each.members[0]}", subject, each.members, each, quoted.get(each.members[0])
        )
        for each in stances
    ]
    hidden = [each for each in shown if each.stance and each.stance.hidden]
    # A hidden stance's opinions still count, among those in no stance.
    rest = ShownStance(f"{grouping.pk}.{OTHER}", subject, other + [key for each in hidden for key in each.ids])
    return ShownGrouping(grouping, [each for each in shown if each not in hidden], rest, hidden)


def stored_grouping(key: str) -> Grouping | None:
    if not is_key(key):
        return None
    return Grouping.objects.select_related("debate").filter(pk=key).first()


def chosen_stance(key: str, edition: Edition) -> ShownStance | None:
    """The stance of this key; after an edit, the one that now holds its headline."""
    stored, _, member = key.partition(".")
    if not (grouping := stored_grouping(stored)):
        return None
    shown = show(grouping, edition)
    return next(
        (each for each in (*shown.stances, shown.other) if each.key == key or member in map(str, each.ids)), None
    )
