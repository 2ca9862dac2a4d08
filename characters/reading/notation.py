"""The one interface through which the reader and the writers reach a game."""

import re
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from typing import Any, ClassVar

from characters.reading.drafts import Draft, quoted
from characters.reading.limits import TooMany, Unreadable
from characters.reading.lines import Line
from characters.reading.tables import Columns, read_document
from characters.reading.verbatim import unseal
from rulebook.rules import Rules
from rulebook.table import Sheet, Shelf

_FIRST_LOOK = 200_000  # characters
_FIRST_COUNTS = (10_000, 100_000)
_COST_OF_A_LINE = 20
# By its opening and not by parsing it, since a paste may be cut short or have words around it.
_JSON = re.compile(r'^[ \t\[]*+\{\s*+"[^"\n]++" ?:|\A\s*+(?:\[\s*+){1,3}"[^"\n]*+"\s*+[,\]]', re.M)

Quote = Callable[[str], str]
"""Writes something that a user typed, so that it reads back the same."""


class Notation(ABC):
    """Methods that take a draft or a sheet type it as Any, so that each game can name its own."""

    sheet_type: ClassVar[type[Sheet]]
    game_name: ClassVar[str]
    example: ClassVar[str]
    advice: ClassVar[str]
    """What a sheet needs, for someone whose text had none."""
    columns: ClassVar[Columns]

    @abstractmethod
    def likeness(self, text: str) -> int:
        """From 0 to 5, how much the text looks like this game."""

    @abstractmethod
    def read(self, lines: list[Line]) -> list[Draft]: ...

    @abstractmethod
    def build(self, draft: Any, shelf: Shelf, rules: Rules) -> Sheet:
        """The draft's sheet, before the rulebook revises it. What had to be assumed is added to its doubts."""

    @abstractmethod
    def looks_like_hero(self, draft: Any) -> bool: ...

    @abstractmethod
    def as_json(self, draft: Any) -> dict[str, Any]: ...

    @abstractmethod
    def fields(self, sheet: Any, quote: Quote) -> list[tuple[str, str]]:
        """The sheet as (label, text), in order. A label may repeat, and a text may be empty."""

    def read_text(self, text: str) -> list[Draft]:
        """The characters in normalised text."""
        if _JSON.search(text):
            raise Unreadable("That is JSON, which can’t be read as characters. Paste them as text, or use CSV or xlsx.")
        self._count_the_opening(text)
        document = read_document(text, self.columns)
        sizes = list(accumulate(len(line.text) + _COST_OF_A_LINE for line in document.lines))
        if sizes and sizes[-1] > 2 * _FIRST_LOOK:
            # Most texts that are past a limit are past it early, and are refused without reading on.
            self._read_within_limits(document.lines[: bisect(sizes, _FIRST_LOOK)])
        drafts = self._read_within_limits(document.lines)
        for caption in document.captions if drafts else ():
            drafts[0].doubt(f"Beside the table, and left out: {quoted(unseal(caption))}")
        return drafts

    def _count_the_opening(self, text: str) -> None:
        """Refuse too many sheets or clichés from the first lines, before the rest is even cut up."""
        lines = text.split("\n")
        sizes = list(accumulate(len(line) + _COST_OF_A_LINE * bool(line) for line in lines))
        for size in _FIRST_COUNTS:
            if sizes[-1] <= 2 * size:
                return
            try:
                opening = "\n".join(lines[: bisect(sizes, size)])
                self._read_within_limits(read_document(opening, self.columns).lines)
            except TooMany:
                raise
            except Unreadable:
                return  # The cut itself may be at fault.

    def _read_within_limits(self, lines: list[Line]) -> list[Draft]:
        drafts = [unseal(draft) for draft in self.read(lines)]
        for draft in drafts:
            draft.check_limits()
        return drafts

    def _is_stat_line(self, line: str) -> bool:
        """Whether a line among an adventure's prose is nothing but stats. The reader itself would make do with less."""
        return False

    def _has_a_rating(self, line: str) -> bool:
        """Whether it has numbers such as the rest of a wrapped stat line would have."""
        return False

    def _stated_shelf(self, draft: Any) -> Shelf | None:
        """Where the draft belongs, if one of the game's own fields says so."""
        return None

    def as_several(self, draft: Any) -> str:
        """If the draft may really be a list of characters, text that reads as that list."""
        return ""

    def lines(self, sheet: Any, quote: Quote) -> list[str]:
        """The sheet as text, after its name and description."""
        return labelled(self.fields(sheet, quote))


def labelled(fields: list[tuple[str, str]]) -> list[str]:
    return [f"{label}: {text}" for label, text in fields if text]


def number(value: int | None) -> str:
    return "" if value is None else str(value)
