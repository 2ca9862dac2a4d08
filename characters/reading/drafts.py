"""What the reader understood of one character, before the rulebook has seen it."""

from dataclasses import dataclass, field

from characters.reading.limits import Unreadable, check_name
from rulebook.limits import SHEET_ROWS, TEXT_LENGTH

_MAX_DOUBTS = 20


@dataclass(slots=True)
class Counter:
    name: str
    value: int


@dataclass(slots=True)
class _Taken:
    """An advancement."""

    name: str
    session: int | None = None


@dataclass(slots=True)
class Draft:
    name: str = ""
    description: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    advancements: list[_Taken] = field(default_factory=list, kw_only=True)
    _arms_listed: list[str] = field(default_factory=list, kw_only=True, compare=False)
    """The names of its weapons as they came, with any that had no numbers."""

    def doubt(self, message: str) -> None:
        if len(self.doubts) < _MAX_DOUBTS and message not in self.doubts:
            self.doubts.append(message)
        elif len(self.doubts) == _MAX_DOUBTS:
            self.doubts.append("There is more in doubt than can be listed: look through the notes.")

    def set_aside(self, text: str, why: str = "Not understood") -> None:
        """Keep text that has no place on the sheet, and say so."""
        self.notes.append(text)
        self.doubt(f"{why}, so kept in the notes: {quoted(text)}")

    def check_limits(self) -> None:
        check_name(self.name)
        if len(self.advancements) > SHEET_ROWS:
            raise Unreadable(f"{quoted(self.name)} has more than {SHEET_ROWS} advancements, the limit.")
        for text in (self.description, self.notes):
            self.check_text("\n".join(text))

    def check_text(self, text: str) -> None:
        if len(text) > TEXT_LENGTH:
            raise Unreadable(
                f"The text around {quoted(self.name or text)} is longer than {TEXT_LENGTH:,} characters, "
                "the limit for a description or notes."
            )


def quoted(text: str) -> str:
    """Text to cite in a message, cut between words so that a sealed word stays whole."""
    words = text.split(maxsplit=12)
    return "“" + " ".join(words[:12]) + ("…”" if len(words) > 12 else "”")
