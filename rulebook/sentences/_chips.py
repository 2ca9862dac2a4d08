"""The chips under a rule that is being written: a few of each kind, none of which leads to a dead end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from rulebook.sentences._dead_ends import LATER, Finisher
from rulebook.sentences._hints import ANY_NAME, NEXT, Hint, joined
from rulebook.sentences._tokens import STOP, Word

OPEN_GROUPS = 3  # besides the words that go on with the phrase in hand
ROW = 6
LONG_ROW = 16  # for what is picked from a list, such as a moment
MOST_NAMES = 30
MOST_WORDS = 60  # each chip costs a reading of its sentence
_NEVER_STUCK = ("when", "if", "unless", "you may", "spend")  # and the dearest to finish


class Edit(NamedTuple):
    label: str
    text: str  # the whole rule, once it is made


class Group(NamedTuple):
    heading: str
    edits: Sequence[Edit]  # none while it is closed
    has_more: bool


@dataclass(frozen=True)
class Names:
    """What a campaign has that goes between quotes."""

    counters: Sequence[str] = ()
    conditions: Sequence[str] = ()
    parts: Sequence[str] = ()  # clichés or weapons

    def after(self, words: Sequence[Word]) -> Sequence[str]:
        before, last = (["", ""] + [word.kind for word in words])[-2:]
        if last in ("with", "using") or (before, last) == ("die", "of"):
            return self.parts
        if last in ("become", "being") or (last == "is" and before in ("you", "opponent", "ally", "enemy")):
            return self.conditions
        return () if last == "remind" else self.counters


def chips_after(text: str, begun: str, finisher: Finisher, names: Names, opened: str = "") -> list[Group]:
    """`begun` is the start of the next word, if it has been typed. The group headed `opened` is given whole."""
    words, _ = finisher.language.last_sentence(text)
    if len(words) > MOST_WORDS:
        return []
    sentence = text[words[0].start :] if words else ""
    hints = _named(finisher.language.hints(text), names.after(words))
    groups: list[Group] = []
    for heading, some in groupby((hint for hint in hints if _starts_with(hint, begun)), lambda hint: hint.heading):
        edits = (_edit(text, hint) for hint in _alive(some, sentence, finisher))
        is_open = bool(begun) or sum(group.heading != NEXT for group in groups) < OPEN_GROUPS
        room = (LONG_ROW if heading in (NEXT, "When", "If") else ROW) * is_open
        if found := list(edits if heading == opened else islice(edits, room + 1)):
            has_more = heading != opened and len(found) > room
            groups.append(Group(heading, found[:room] if has_more else found, has_more))
    return groups


def _named(hints: Iterable[Hint], names: Sequence[str]) -> Iterator[Hint]:
    for hint in hints:
        if hint.text == ANY_NAME and hint.heading == NEXT:
            usable = [name for name in names if not set(name) & set('"“”„«»')]
            yield hint
            yield from (hint._replace(text=f'"{name}"') for name in usable[:MOST_NAMES])
        else:
            yield hint


def _starts_with(hint: Hint, begun: str) -> bool:
    return hint.text.lstrip(", ").casefold().startswith(begun.casefold().replace("“", '"'))


def _alive(hints: Iterable[Hint], sentence: str, finisher: Finisher) -> Iterator[Hint]:
    for hint in hints:
        text = joined(sentence, hint.text)
        if hint.text == STOP:
            yield from [hint] * finisher.reads(sentence)
        elif hint.is_effect and finisher.reads(text):
            yield hint
        elif hint.is_effect:
            later = LATER.replace("your", "their") if hint.is_about_another else LATER
            yield from [hint._replace(text=f"{hint.text} {later}")] * finisher.reads(f"{text} {later}")
        elif hint.text.removeprefix(", ") in _NEVER_STUCK or finisher.can_finish(text, hint.goes_on):
            yield hint


def _edit(text: str, hint: Hint) -> Edit:
    label = {STOP: "Full stop", ",": "Comma", ANY_NAME: "Type your own…"}.get(hint.text, hint.text.removeprefix(", "))
    return Edit(label + "…" * hint.goes_on, joined(text, hint.text))
