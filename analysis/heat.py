"""How heated an opinion is, from signs that a reader can check."""

import re

STRONG_VALENCE = 0.9

_SWEARING = re.compile(
    r"\b(?:(?:god)?damn(?:ed|it)?|\w*fuck\w*|(?:bull|horse)?shit\w*|crap(?:py)?|ass(?:holes?)?|bitch\w*|bastards?"
    r"|pissed|wtf|(?:the|to|as) hell)\b|\b[a-z]\*{2,}",
    re.IGNORECASE,
)
# Initials are short, so shouting is one long word in capitals, or a run of words.
_CAPITALS = re.compile(r"\b(?:[A-Z]{6,}|[A-Z]{2,}(?: [A-Z]{2,}){2,}|NOT|NEVER|VERY)\b(?![-:])")
_WEIGHTS = {"strong feeling": 0.0, "capitals": 0.2, "exclamation": 0.2, "swearing": 0.3}


def signs_of_heat(sentence: str, valence: float) -> list[str]:
    present = (
        abs(valence) >= STRONG_VALENCE,
        _CAPITALS.search(sentence),
        re.search(r"!|\?\?", sentence),
        _SWEARING.search(sentence),
    )
    return [sign for sign, found in zip(_WEIGHTS, present, strict=True) if found]


def heat(sentence: str, valence: float) -> float:
    """From 0 to 1."""
    return 0.3 * abs(valence) + sum(_WEIGHTS[sign] for sign in signs_of_heat(sentence, valence))
