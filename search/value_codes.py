"""Lets tantivy count a field that has many values by a number for each value.

Counting by the values themselves, it spells out every one in every segment, which takes ten times as long.
"""

from hashlib import blake2b

import tantivy

from search.schema import Record

CODED_FIELDS = {name: f"{name}_code" for name in ("concept", "concept_for", "concept_against", "quoted", "writer")}
SPELLINGS = "spellings"
"""A field whose terms are each a code and its value."""
_REMEMBERED = 100_000
_spellings: dict[int, str] = {}


def _code(value: str) -> int:
    # 52 bits, which JSON's numbers hold exactly.
    return int.from_bytes(blake2b(value.encode(), digest_size=7).digest()) >> 4


def with_codes(record: Record) -> dict[str, object]:
    coded: dict[str, object] = {**record}
    spellings = set()
    for name in CODED_FIELDS.keys() & record.keys():
        values = record[name] if isinstance(record[name], list) else [record[name]]
        codes = {_code(str(value)): value for value in values}  # type: ignore[union-attr]
        coded[CODED_FIELDS[name]] = list(codes)
        spellings |= {f"{code} {value}" for code, value in codes.items()}
    return coded | {SPELLINGS: sorted(spellings)}


def spelled(searcher: tantivy.Searcher, code: int) -> str:
    if (value := _spellings.get(code)) is None:
        if len(_spellings) > _REMEMBERED:
            _spellings.clear()
        (term, _), *_ = searcher.terms_with_prefix(SPELLINGS, f"{code} ")
        value = _spellings[code] = term.partition(" ")[2]
    return value
