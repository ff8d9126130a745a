"""What reading a document yields."""

from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.labels import OPINION_KINDS


class Document(NamedTuple):
    text: str
    title: str = ""
    authors: str = ""
    outlet: str = ""


@dataclass
class Mention:
    """A concept that a sentence names. `side` is 0 unless the sentence judges it."""

    label: str
    is_person: bool = False
    judged: bool = False
    side: int = 0


@dataclass
class SentenceReading:
    start: int
    end: int
    text: str
    kind: str
    opinion: float
    """The chance that it is the author's own opinion."""
    reported: float
    """The chance that it is somebody else's."""
    standalone: float
    time: str
    tone: str = "neutral"
    valence: float = 0.0
    """From -1, surely negative, to 1."""
    speaker: str = ""
    concepts: list[Mention] = field(default_factory=list)
    vector: bytes = b""

    @property
    def is_opinion(self) -> bool:
        return self.kind in OPINION_KINDS


@dataclass
class DocumentReading:
    language: str
    sentences: list[SentenceReading] = field(default_factory=list)
    title: SentenceReading | None = None
    author: str = ""
    """Who wrote it, where the byline leaves no doubt."""
    genre: str = ""
    opinionated: float = 0.0
    lean: float = 0.0
    snippets: list[SentenceReading] = field(default_factory=list)
    vector: bytes = b""


def voice_names(outlet: str, author: str) -> tuple[str, ...]:
    """What a retrained reader's offsets are filed under."""
    return tuple(f"{role} {name}" for role, name in (("outlet", outlet), ("author", author)) if name)
