"""A recap's parts, and the plain text in which a GM edits them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Style(StrEnum):
    TITLE = "title"
    DATELINE = "dateline"
    HEADING = "heading"
    TEXT = "text"
    QUOTE = "quote"
    POINT = "point"


@dataclass(frozen=True)
class Passage:
    style: Style
    text: str  # plain: whoever writes it out escapes it


_MARKS = {Style.HEADING: "# ", Style.QUOTE: "> ", Style.POINT: "- "}
_AS_TYPED = "\\"  # before a line of text that only happens to start with a mark


def as_editable(passages: Iterable[Passage]) -> str:
    text, previous = "", None
    for passage in passages:
        for line in filter(None, map(str.strip, passage.text.splitlines())):
            mark = _MARKS.get(passage.style, _AS_TYPED * line.startswith((*_MARKS.values(), _AS_TYPED)))
            text += ("\n" if previous is passage.style is Style.POINT else "\n\n") + mark + line
            previous = passage.style
    return text.strip()


def from_editable(text: str) -> list[Passage]:
    return [_passage(line) for line in map(str.strip, text.splitlines()) if line]


def _passage(line: str) -> Passage:
    for style, mark in _MARKS.items():
        if line.startswith(mark):
            return Passage(style, line.removeprefix(mark).strip())
    return Passage(Style.TEXT, line.removeprefix(_AS_TYPED))
