"""The parser's list of what may come next, put as a Feng Shui player would."""

import re
from collections.abc import Iterable, Iterator

from rulebook.sentences._hints import NEXT, Hint

# The grammar has a score of numbers and skills, and these are the ones that most rules are about.
_USUAL = ("attack", "Defense", "damage", "Toughness", "Initiative", "Speed", "shot cost", "Up Checks", "Reload checks")
# Phrases that start with whose number it is, which the parser offers only word by word. Each follows another hint.
_AFTER = {
    "ignore impairment": ("your damage is doubled", "your damage is 10", "the opponent’s Toughness is at most 5"),
    "the shot": ("your wounds", "your Fortune", "your Marks of Death", "the opponent’s wounds", "your Toughness"),
    "attacking": ("you are impaired", "the opponent is impaired", "your last attack missed"),
}


def in_own_words(hints: Iterable[Hint]) -> tuple[Hint, ...]:
    found = {hint.text: hint for hint in _widened(hints)}.values()
    first = [hint for usual in _USUAL for hint in found if (hint.text, hint.heading) == (usual, NEXT)]
    return *first, *(hint for hint in found if hint not in first)


def _widened(hints: Iterable[Hint]) -> Iterator[Hint]:
    for hint in hints:
        yield hint._replace(text=re.sub(r"\bround", "sequence", hint.text))
        comma, text = re.split(r"(?=\w|$)", hint.text, maxsplit=1)
        for more in () if hint.is_about_another else _AFTER.get(text, ()):
            yield hint._replace(text=comma + more)
