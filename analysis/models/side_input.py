"""How an (opinion, subject) pair is put to a side model, in training and in service."""

from collections.abc import Sequence

from tokenizers import Tokenizer

from analysis.models.base_files import frame_tokens
from analysis.quotes import straighten

SIDES = (-1, 0, 1)
MAX_TOKENS = 128
MAX_SUBJECT_TOKENS = 40


def encode_pairs(tokenizer: Tokenizer, pairs: Sequence[tuple[str, str]]) -> list[list[int]]:
    first, separator = frame_tokens(tokenizer)

    def pieces(text: str, limit: int) -> list[int]:
        plain = " ".join(straighten(text[: limit * 16]).split())
        return list(tokenizer.encode(plain, add_special_tokens=False).ids[:limit])

    claims = {
        subject: pieces(f"The author supports {subject.rstrip('. ')}.", MAX_SUBJECT_TOKENS)
        for subject in {subject for _, subject in pairs}
    }
    rows = []
    for text, subject in pairs:
        room = MAX_TOKENS - len(claims[subject]) - 3
        rows.append([first, *pieces(text, room), separator, *claims[subject], separator])
    return rows
