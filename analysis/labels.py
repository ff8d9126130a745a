"""The label names that every part of the product shares."""

KINDS = ("author", "mixed", "reported", "fact", "boilerplate")
OPINION_KINDS = ("author", "mixed", "reported")
TIMES = ("past", "present", "future")
TONES = ("negative", "neutral", "positive")
GENRES = ("factual", "editorial", "opinion")
NAME_TAGS = ("outside", "person begins", "person goes on", "other begins", "other goes on")

Span = tuple[int, int]

# The labels that have a head of their own over the whole sentence, with each head's classes.
SENTENCE_HEADS: dict[str, tuple[object, ...]] = {
    "kind": KINDS,
    "standalone": (False, True),
    "time": TIMES,
    "tone": TONES,
}
