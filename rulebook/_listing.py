"""How a game lets the campaign's library fill a list on its sheets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulebook._worded import WordedRule
from rulebook.table import Item, Sheet, _Talent


@dataclass(frozen=True)
class Listing:
    field: str
    line_type: type[Item]
    numbers: Mapping[str, str]  # the labels of the fields that an entry sets. Any other is its holder's own
    is_weapons: bool = False

    def lines(self, sheet: Sheet) -> list[Any]:
        lines: list[Any] = getattr(sheet, self.field)
        return lines

    def numbers_of(self, line: Item) -> tuple[tuple[str, Any], ...]:
        return tuple((name, getattr(line, name)) for name in self.numbers)

    def fill(self, line: Item, entry: WordedRule) -> None:
        line.name = entry.name
        for name, value in (dict(self.numbers_of(self.line_type(key=""))) | dict(entry.numbers)).items():
            setattr(line, name, value)
        if isinstance(line, _Talent):
            line.text, line.as_written = entry.about, False
