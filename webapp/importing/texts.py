"""Files that hold one document: plain text, Markdown and subtitles."""

import re
from collections.abc import Callable
from html import unescape
from typing import Any

_FRONT_MATTER = re.compile(r"---\n(.*?)\n---\n", re.DOTALL)
_TIMING = re.compile(r"^.*\d:\d\d[.,]\d+\s*-->.*$", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^>]+)>")
_SPEAKER = re.compile(r"([A-Z][\w.'’ -]{0,40}): ")


def markdown(source: str) -> dict[str, Any]:
    from markdown_it import MarkdownIt

    from webapp.importing.pages import plain_text

    cells: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(source):
        cells = {name.lower(): value.strip(" \"'") for name, value in re.findall(r"^(\w+): +(.+)$", front[1], re.M)}
        source = source[front.end() :]
    if heading := re.match(r"\s*# +(.+)\n(?=\s*\S)", source):
        cells, source = {"title": heading[1].strip(" #")} | cells, source[heading.end() :]
    return cells | {"text": plain_text(MarkdownIt().enable("table").render(source))}


def subtitles(source: str) -> dict[str, Any]:
    """Cues joined into running text, with a `NAME:` line for each turn."""
    turns: list[list[str]] = []
    speaker = previous = None
    for cue in re.split(r"\n\s*\n", source):
        for line in _TIMING.split(cue, 1)[1].split("\n") if _TIMING.search(cue) else ():
            said = unescape(re.sub(r"</?[a-z\d][^<>]*>|\{\\[^}]*\}", "", _VOICE.sub(r"\1: ", line))).strip()
            # Rolling captions show each line twice.
            if not said or said == previous:
                continue
            previous, named = said, _SPEAKER.match(said := said.removeprefix(">> ").removeprefix("- "))
            if named and named[1] == speaker:
                said = said[named.end() :]
            elif named or said != previous or not turns:
                turns.append([])
                speaker = named and named[1]
            turns[-1].append(said)
    return {"text": "\n\n".join(" ".join(turn) for turn in turns)}


READERS: dict[str, Callable[[str], dict[str, Any]]] = {
    ".txt": lambda source: {"text": source},
    ".md": markdown,
    ".markdown": markdown,
    ".srt": subtitles,
    ".vtt": subtitles,
}
