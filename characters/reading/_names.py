"""Which of the lines above a character's stats is its name, and how sure that is."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from characters.reading.drafts import quoted
from characters.reading.labels import _DETAIL_AFTER_NAME, Common
from characters.reading.lines import Line, fold

if TYPE_CHECKING:
    from characters.reading.blocks import Entry

_SECTION = re.compile(
    r"(?>(?:(?:the|my|our|some|sample|example|major|minor|other|new|risus|feng shui(?: 2)?|pre ?gen\w*+) )*)"
    r"(?:bestiary|monsters|creatures|(?:player )?characters|npcs|pcs|foes|enemies|villains|heroes|cast|"
    r"dramatis personae|character sheets?|personnages|pnjs|risus)"
    r"|(?:shot|sequence|round|turn|scene|fight|session|chapter|act|part) \d++"
)
_SENTENCE_OPENER = re.compile(
    r"(?:he|she|they|it|we|you|i|his|her|their|its|this|these|there|here|if|when|while|once|after|"
    r"because|but|however|also|see|roll|treat|use|each|any)\b(?!-)",
    re.I,
)
_PARTICLES = frozenset(
    re.findall(
        r"\w+",
        "a an and at by for from in of on or the to with aka de del della der des di du el et la le les "
        "und van von al bin ibn ben mac x",
    )
)
_NAME_END = re.compile(r": | [-–—] |—")
_ABBREVIATION = re.compile(r"(?:\b(?:Jr|Sr|Esq|Inc|Ph\.D|[A-Z]))\.$")
_WORDS_IN_A_SENTENCE = 6
_HEADING = 20
_SET_APART = 8


class Look(NamedTuple):
    """How a name is set. The names in one text tend to be set alike."""

    bold: bool
    bullet: bool
    opens_paragraph: bool

    @classmethod
    def of(cls, line: Line) -> "Look":
        return cls(bool(line.bold), line.bullet, line.after_blank and not line.bold)


class Choice(NamedTuple):
    at: int
    doubt: str
    look: Look | None
    """None for a heading, or for a name that nothing sets apart."""


def likeliest_name(
    gap: "list[Entry]",
    *,
    is_due: bool,
    looks: Collection[Look | None] = (),
    repeated: Collection[str] = (),
    level: int = 0,
) -> Choice | None:
    """`gap` runs from the last stats down to the next. Where a name `is_due`, it needs no capitals.

    `looks` are those of the neighbours' names, and `repeated` are the headings that the text has more than once.
    The heading nearest to `level` is the likeliest, so with none it is the highest.
    """
    scores: dict[int, int] = {}
    top_heading = 0
    for at, entry in enumerate(gap):
        if is_due and entry.field is Common.DESCRIPTION and scores:
            break
        if entry.is_plain and not entry.continues and (score := _score(gap, at, is_due, level)) > 0:
            is_subheading = entry.text in repeated and 0 < top_heading < entry.line.heading
            if not is_subheading:
                scores[at] = score
                top_heading = top_heading or entry.line.heading
    if not scores:
        return None
    alike = [at for at in scores if _SET_APART <= scores[at] < _HEADING and Look.of(gap[at].line) in looks]
    if alike and max(scores.values()) > _HEADING:  # The heading stands over several characters.
        scores = {at: scores[at] for at in alike}
    first_item = next((entry for above, entry in pairwise(gap) if entry.continues and not above.text), None)
    highest = max(scores.values())
    best, *equals = (at for at in scores if scores[at] == highest)
    for at in equals:
        # Of two equals, the later is nearer the stats, but a paragraph's first line leads it, unless that is
        # one more item of a list.
        if gap[at].line.after_blank or (first_item and _is_like(first_item, gap[best])):
            best = at
    look = Look.of(gap[best].line) if _SET_APART <= scores[best] < _HEADING else None
    return Choice(best, _doubt(gap, scores, best), look)


def _is_like(item: "Entry", entry: "Entry") -> bool:
    return is_titled(item.text) and Look.of(item.line) == Look.of(entry.line)


def _score(gap: "list[Entry]", at: int, is_due: bool, level: int) -> int:
    line = gap[at].line
    name, remark = name_and_remark(gap[at])
    if _SECTION.fullmatch(fold(name)):
        return 0
    titled = is_titled(name)
    if line.heading:
        return _HEADING + 7 - abs(line.heading - level) + 6 * (titled and not level)
    if not could_be_name(name, opens_paragraph=line.after_blank) or (remark and not line.after_blank):
        return 0
    if not titled and not is_due and not line.after_blank:
        return 0
    signs = 4 * line.after_blank + 3 * titled + 4 * bool(line.bold)
    return 2 + signs - 3 * bool(remark) - line.bullet - 4 * (name.endswith(".") or _opens_prose(gap, at, name))


def _opens_prose(gap: "list[Entry]", at: int, name: str) -> bool:
    """Whether it is the first line of a wrapped paragraph."""
    below = gap[at + 1] if at + 1 < len(gap) else None
    if below is None or not below.is_plain or below.line.after_blank or is_titled(name.replace(",", "")):
        return False
    return below.text[:1].islower() or _is_wordy(name)


def _is_wordy(name: str) -> bool:
    return len(name.partition("(")[0].split()) >= _WORDS_IN_A_SENTENCE and not is_titled(name.replace(",", ""))


def _doubt(gap: "list[Entry]", scores: dict[int, int], best: int) -> str:
    name, line = name_and_remark(gap[best])[0], gap[best].line
    for at, score in scores.items():
        rival = gap[at].line
        is_equal = score == scores[best] and (at > best or at == best - 1)
        if is_equal or (at > best and line.heading and (rival.heading or rival.bold == rival.text)):
            return f"{quoted(name)} was read as the name, not {quoted(gap[at].text)}."
    if not line.heading and _is_wordy(name):
        return f"{quoted(name)} was read as the name, though it looks like part of a sentence."
    is_labelled = any(entry.field for entry in gap[best + 1 : best + 2])
    if not (line.after_blank or line.bold or is_titled(name) or is_labelled):
        return f"{quoted(name)} was read as the name of a character, not as part of the text above it."
    has_colon = ": " in _DETAIL_AFTER_NAME.split(name)[0]
    if has_colon and not line.heading and not is_labelled and gap[-1].has_stats and best == len(gap) - 2:
        return f"All of {quoted(name)} was read as the name."
    return ""


def name_and_remark(entry: "Entry") -> tuple[str, str]:
    text, bold = entry.text.replace("\t", " ").rstrip(": "), entry.line.bold
    if bold and text.startswith(bold) and len(text.split()) > len(bold.split()) + 3:
        return bold.rstrip(":,. "), text[len(bold) :].lstrip(":,-–— ")
    found = _NAME_END.search(text)
    if found and not entry.line.heading and _is_remark(text[found.end() :]):
        return text[: found.start()].strip(), text[found.end() :].strip()
    return text, ""


def _is_remark(text: str) -> bool:
    return text.endswith(".") or not is_titled(text.replace(",", ""))


def could_be_name(text: str, *, opens_paragraph: bool = True) -> bool:
    words = text.split(maxsplit=14)
    if not 0 < len(words) <= 14 or not any(char.isalnum() for char in text):
        return False
    if text[0] in '("“«' and text[-1] in ')"”»':
        return False
    if is_titled(text):
        return text[-1] not in ",;" and (text[-1] != "." or len(words) <= 3 or bool(_ABBREVIATION.search(text)))
    if text[0].islower() and not (opens_paragraph and len(words) <= 5):
        return False
    return len(words) <= 9 and text[-1] not in ".,;!?…" and not opens_sentence(text)


def is_titled(text: str) -> bool:
    """Whether it is capitalised like a name: particles aside, and whatever follows a comma."""
    words = re.findall(r"[^\W\d_][\w'’-]*+", re.split(r"[,(]", text[:2_000], maxsplit=1)[0])
    return bool(words) and not words[0].islower() and not any(w.islower() and w not in _PARTICLES for w in words)


def opens_sentence(text: str) -> bool:
    return _SENTENCE_OPENER.match(text) is not None
