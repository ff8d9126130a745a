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

# What a hotel's reviewers speak of: Snippext's names for the categories, and ours for the reader.
HOTEL_CATEGORIES = {
    "general": "overall",
    "bathroom": "bathroom",
    "bed": "beds",
    "checkin": "check-in",
    "cleanliness": "cleanliness",
    "coffee": "coffee",
    "comfort": "comfort",
    "drink": "drinks",
    "facility": "facilities",
    "food": "food",
    "gym": "gym",
    "location": "location",
    "parking": "parking",
    "pool": "pool",
    "price": "price",
    "quietness": "noise",
    "room": "rooms",
    "safety": "safety",
    "size": "space",
    "staff": "staff",
    "style": "decor",
    "vibe": "atmosphere",
    "view": "view",
    "wifi": "wifi",
}
