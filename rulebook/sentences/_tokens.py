"""Text as the grammar sees it: words without their case or endings, numbers, signs and quoted names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

NUMBER, FACES, DICE, QUOTED, STRAY = "NUMBER", "FACES", "DICE", "QUOTED", "STRAY"
STOP = "."

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS, 1)}
_PLURALS = {word + ("es" if word == "six" else "s"): digits for word, digits in _IN_WORDS.items()}
_IRREGULAR = {
    **dict.fromkeys(("is", "are", "be"), "is"),
    **{"dice": "die", "ties": "tie", "foes": "foe", "an": "a", "has": "have", "vs": "against", "versus": "against"},
    **{word: word for word in ("as", "its", "his", "this")},
}
_MARKS = {"−": "-", "–": "-", "—": "-", "\u2010": "-", "\u2011": "-", "!": STOP, ":": ",", "&": "and"}
_TOKEN = re.compile(
    r"""
    ["“”„«](?P<double>[^"“”„«»]*)["“”»]
  | (?<!\w)['‘](?P<single>(?:[^'’]|['’](?=\w))+)['’](?!\w)
  | (?P<dice>[0-9]*d[0-9]+)\b
  | (?P<faces>[0-9]+)['’]?s\b
  | (?P<number>[0-9]+)
  | (?P<owns>['’]s\b)
  | (?P<are>['’]re\b)
  | (?P<negation>n['’]t\b)
  | (?P<word>vs\.|[^\W\d_]+?(?=n['’]t\b)|[^\W\d_]+(?:-[^\W\d_]+)*)
  | (?P<mark>\S)
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    kind: str  # a stem, a mark, or one of the capitalised kinds
    value: str
    start: int
    end: int
    may_end: bool = False  # a line break or a quoted full stop follows, so a sentence may end here


def stem(word: str) -> str:
    """One form for singular and plural, and for a verb whatever its subject."""
    word = word.casefold().replace("-", "").removesuffix(".") or word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "oes", "shes", "ches")):
        return word[:-2]
    return word if word.endswith(("ss", "us")) else word.removesuffix("s") or word


def words_of(text: str) -> Iterator[Word]:
    for found in _TOKEN.finditer(text):
        kind, value = _read(found.lastgroup or "", found[found.lastgroup or 0])
        gap = text[found.end() : found.end() + 80]
        may_end = kind == ";" or "\n" in gap[: len(gap) - len(gap.lstrip())] or (kind == QUOTED and value[-1:] in ".!")
        yield Word(kind, value, found.start(), found.end(), may_end)


def _read(group: str, text: str) -> tuple[str, str]:
    lower = text.casefold()
    match group:
        case "double" | "single":
            return QUOTED, " ".join(text.split())
        case "dice" | "faces" | "number":
            return group.upper(), lower
        case "owns":
            return "'s", text
        case "are":
            return stem("are"), "are"
        case "negation":
            return "not", text
        case "word" if lower in _IN_WORDS:
            return NUMBER, _IN_WORDS[lower]
        case "word" if lower in _PLURALS:
            return FACES, _PLURALS[lower]
        case "word":
            return stem(text), lower
    mark = _MARKS.get(text, text)
    return (mark if mark in ("+", "-", ",", ";", STOP, "and") else STRAY), text
