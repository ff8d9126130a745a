"""Quotation marks, treated alike whether straight or curly."""

import re

_STRAIGHT = dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'")
_MARK_OR_BREAK = re.compile(r'["\n]')


def straighten(text: str) -> str:
    """Replace curly marks one for one, so that offsets hold."""
    # Several times quicker than str.translate, on text that is not ASCII.
    for curly, straight in _STRAIGHT.items():
        text = text.replace(curly, straight)
    return text


def quoted_spans(text: str) -> list[tuple[int, int]]:
    """What stands between double quotation marks. A paragraph's end closes an open quotation."""
    text = straighten(text)
    spans = []
    opened = None
    free_from = 0
    for match in _MARK_OR_BREAK.finditer(text + "\n"):
        at = match.start()
        if match.group() == "\n":
            if opened is not None:
                spans.append((opened, at))
            opened, free_from = None, at + 1
        elif opened is not None:
            spans.append((opened, at + 1))
            opened, free_from = None, at + 1
        elif at == 0 or text[at - 1].isspace() or text[at - 1] in "([—–-:":
            opened = at
        elif text[at - 1] in ".,!?":
            # A closing mark alone: the text begins inside the quotation.
            spans.append((free_from, at + 1))
            free_from = at + 1
    return spans
