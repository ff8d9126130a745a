"""A stored grouping, made ready for a page."""

from dataclasses import dataclass, field

from analysis.stances.grouping import LEAD, Stance
from webapp.searching.quotations import Quotation, quotations
from webapp.stances.models import Grouping

OTHER = "other"


@dataclass
class ShownStance:
    key: str
    """Names it in a URL."""
    subject: str
    ids: list[int]
    stance: Stance | None = None
    """None for the opinions in no stance."""
    leads: list[Quotation] = field(default_factory=list)


@dataclass
class ShownGrouping:
    grouping: Grouping
    stances: list[ShownStance]
    other: ShownStance

    def on_side(self, side: int) -> list[ShownStance]:
        return [shown for shown in self.stances if shown.stance and shown.stance.side == side]

    @property
    def sides(self) -> list[tuple[int, list[ShownStance], int]]:
        """For, against and neither: each with its stances and the number of opinions in them."""
        return [(side, self.on_side(side), sum(len(each.ids) for each in self.on_side(side))) for side in (1, -1, 0)]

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


def show(grouping: Grouping) -> ShownGrouping:
    subject = grouping.debate.subject
    stances = [Stance(**stored) for stored in grouping.stances]
    quoted = quotations([key for stance in stances for key in stance.members[:LEAD]])
    shown = [
        ShownStance(
            f"{grouping.pk}.{number}",
            subject,
            each.members,
            each,
            [quoted[key] for key in each.members[:LEAD] if key in quoted],
        )
        for number, each in enumerate(stances)
    ]
    return ShownGrouping(grouping, shown, ShownStance(f"{grouping.pk}.{OTHER}", subject, grouping.other))


def stored_grouping(key: str) -> Grouping | None:
    if not (key.isascii() and key.isdigit() and len(key) < 16):
        return None
    return Grouping.objects.select_related("debate").filter(pk=key).first()


def chosen_stance(key: str) -> ShownStance | None:
    if not (grouping := stored_grouping(key.partition(".")[0])):
        return None
    shown = show(grouping)
    return next((each for each in (*shown.stances, shown.other) if each.key == key), None)
