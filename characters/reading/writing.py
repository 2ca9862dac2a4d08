"""Write sheets as text or CSV that reads back unchanged.

Each is written plainly and read back. Only if that changes something is it written again, with its odd
texts, or at last with all of them, between verbatim marks.
"""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.cells import as_text
from characters.reading.limits import Unreadable
from characters.reading.lines import normalise
from characters.reading.notation import Notation, Quote, labelled
from characters.reading.notations import notation_of
from characters.reading.readings import unrevised
from characters.reading.verbatim import if_odd, mark
from rulebook._advancing import described
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.table import Sheet


@dataclass(frozen=True, slots=True)
class Writable:
    sheet: Sheet
    description: str = ""
    notes: str = ""


def write_sheet(game: Game, sheet: Sheet, description: str = "", notes: str = "") -> str:
    notation, writable = notation_of(game), Writable(sheet, description, notes)
    quote = _plainest(notation, writable, lambda quote: _text(notation, writable, quote))
    return _text(notation, writable, quote)


def understood(game: Game, sheet: Sheet) -> list[str]:
    """Everything on a sheet but its name, to be looked at and not read back."""
    return notation_of(game).lines(sheet, str) + labelled(_closing(Writable(sheet), str))


def write_csv(game: Game, writables: Iterable[Writable]) -> str:
    """A row for each character, with only the columns that someone uses."""
    notation = notation_of(game)
    return _csv([_safe_row(notation, writable) for writable in writables])


def _safe_row(notation: Notation, writable: Writable) -> dict[str, str]:
    quote = _plainest(notation, writable, lambda quote: _csv([_row(notation, writable, quote)]))
    return _row(notation, writable, quote)


def _plainest(notation: Notation, writable: Writable, write: Callable[[Quote], str]) -> Quote:
    wanted = _row(notation, writable, _always)
    for quote in (str, if_odd):
        try:
            drafts = notation.read_text(normalise(write(quote)))
            readings = [unrevised(draft, notation, writable.sheet.shelf, Rules()) for draft in drafts]
        except Unreadable:
            continue
        rows = [_row(notation, Writable(r.sheet, r.description, r.notes), _always) for r in readings]
        if rows == [wanted] and not readings[0].doubts:
            return quote
    return _always


def _always(text: str) -> str:
    return text and mark(text)


def _text(notation: Notation, writable: Writable, quote: Quote) -> str:
    lines = [
        quote(writable.sheet.name),
        *labelled([("Description", quote(writable.description))]),
        *notation.lines(writable.sheet, quote),
        *labelled(_closing(writable, quote)),
    ]
    return "\n".join(lines) + "\n"


def _closing(writable: Writable, quote: Quote) -> list[tuple[str, str]]:
    counters = ", ".join(f"{quote(name)} {value}" for name, value in writable.sheet.counters.items())
    taken = [described(each, quote) for each in writable.sheet.advancements] or [""]
    return [("Counters", counters), *(("Advancement taken", each) for each in taken), ("Notes", quote(writable.notes))]


def _row(notation: Notation, writable: Writable, quote: Quote) -> dict[str, str]:
    row = {"Name": quote(writable.sheet.name)}
    fields = [*notation.fields(writable.sheet, quote), ("Description", quote(writable.description))]
    for label, text in fields + _closing(writable, quote):
        row[label] = f"{row[label]}\n{text}" if label in row else text
    return row


def _csv(rows: list[dict[str, str]]) -> str:
    headers = [header for header in rows[0] if any(row[header] for row in rows)] if rows else ["Name"]
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(headers)
    writer.writerows([as_text(row[header]) for header in headers] for row in rows)
    return out.getvalue()
