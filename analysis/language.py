"""Tells the language that a reader was trained on from the others."""

import math
from functools import cache
from typing import Any

ENGLISH = "en"
# Log-likelihood by which another language must beat the expected one: a few words prove little.
_MARGIN = 15


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def language_of(text: str, expected: str = ENGLISH) -> str:
    ranking = _identifier().rank(text[:2000].lower())
    best, score = ranking[0]
    return str(best) if score - dict(ranking).get(expected, -math.inf) > _MARGIN else expected
