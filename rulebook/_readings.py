"""How typed dice are read back to whoever types them, and what is asked when `11` could be faces or a total."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from rulebook.controls import Choice, Control, Group, Widget
from rulebook.refusal import Refusal

if TYPE_CHECKING:
    from rulebook.dice import Throw, Thrown


class TwoReadings(Refusal):
    """`spellings` say each of them in a way that can't be mistaken."""

    def __init__(self, *spellings: str) -> None:
        super().__init__(f"That can be read two ways. Pick one, or type “{'” or “'.join(spellings)}”.")
        self.spellings = spellings


@runtime_checkable
class ReadsBack(Protocol):
    """A throw that has more to say of its dice than a list of them."""

    def _read_back(self, thrown: Thrown) -> str:
        """What `read` made of the typing, in words that follow "Reads as"."""


def run_together(text: str, sides: int) -> str:
    """The faces, spaced out, if the text could be several with nothing between them."""
    digits = text.strip()
    return " ".join(digits) if sides < 10 and re.fullmatch(f"[1-{sides}]{{2,}}", digits) else ""


def read_as_meant(throw: Throw, text: str, meant: str, earlier: Thrown | None) -> Thrown:
    """`meant` is the spelling that was picked. One left over from other typing doesn't count."""
    try:
        return throw.read(text, earlier)
    except TwoReadings as doubt:
        if meant not in doubt.spellings:
            raise
        return throw.read(meant, earlier)


def typing_box(index: int, name: str, throw: Throw, text: str, meant: str, earlier: Thrown | None) -> Group:
    """The box for one throw, with what its text reads as so far."""
    label, hint = throw.prompt(earlier)
    label = f"{name} · {label}" if name else label
    reading, choices = "", []
    try:
        reading = f"Reads as {_in_words(throw, text, earlier)}"
    except TwoReadings as doubt:
        choices = [Choice(each, _in_words(throw, each, earlier)) for each in doubt.spellings]
    except Refusal:
        reading = hint if text else ""  # it may be half typed, so the complaint waits until it is sent
    box = Control(Widget.TEXT, f"faces.{index}", label, text, help=reading, placeholder=hint, focus=not index)
    which = Control(Widget.BUTTONS, f"meant.{index}", "Which do you mean?", meant, tuple(choices))
    return Group((box, which) if choices else (box,))


def _in_words(throw: Throw, text: str, earlier: Thrown | None) -> str:
    thrown = throw.read(text, earlier)
    if isinstance(throw, ReadsBack):
        return throw._read_back(thrown)
    return ", ".join(map(str, thrown.faces)) if thrown.total is None else f"a total of {thrown.total}"
