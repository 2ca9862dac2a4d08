"""A pasted sheet that names an entry of the library gets it."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from campaigns.keys import new_key
from characters.reading import Reading
from characters.reading.drafts import quoted
from characters.reading.lines import items
from characters.reading.readings import revised
from rulebook._library import Library
from rulebook._listing import Listing
from rulebook._worded import WordedRule, name_key
from rulebook.table import Item, Sheet

_LABEL = re.compile(r"[^:,]{1,30}: ")


class Stocked(NamedTuple):
    reading: Reading
    names: list[str]  # of the entries that it got
    overruled: list[str]  # those of them that were pasted with other text or numbers


def stocked(library: Library, reading: Reading) -> Stocked:
    """A name may be a line's, or may have been set aside in the notes for having no numbers. Raises Unreadable."""
    if not library.entries:
        return Stocked(reading, [], [])
    sheet, doubts, notes = reading.sheet.copy(), list(reading.doubts), []
    got: dict[str, bool] = {}
    for listing in library.game._listings:
        for line in listing.lines(sheet):
            if entry := _named_whole(library, sheet, listing, line):
                doubts = [doubt for doubt in doubts if quoted(entry.name).casefold() not in doubt.casefold()]
                got[entry.name] = False
                library.tie(line, listing, entry)
            elif (entry := library.named(line.name, sheet)) and entry.is_weapon == listing.is_weapons:
                pasted = line.copy()
                library.tie(line, listing, entry)
                got[entry.name] = _said_otherwise(listing, pasted, line)
    for note in reading.notes.split("\n"):
        entries, rest = _named_in(library, sheet, note)
        for entry in entries:
            library.give(sheet, entry, new_key)
            got.setdefault(entry.name, False)
        if entries:
            cited = quoted(note)
            doubts = [doubt.replace(cited, quoted(rest)) for doubt in doubts if rest or cited not in doubt]
        if rest or not entries:
            notes.append(rest)
    if got:
        _put_in_order(library, sheet, reading)
        sheet = revised(sheet, library.game, library.rules)
        reading = replace(reading, sheet=sheet, doubts=doubts, notes="\n".join(notes))
    return Stocked(reading, list(got), [name for name, differs in got.items() if differs])


def _put_in_order(library: Library, sheet: Sheet, reading: Reading) -> None:
    """A weapon that was only named goes back to its place in the list, since the first is the one in hand."""
    if not (listing := library.listing(is_weapon=True)):
        return
    lines, as_read = listing.lines(sheet), {line.key: line.name for line in listing.lines(reading.sheet)}
    if len(lines) == len(as_read):
        return
    places = {name_key(name): at for at, name in reversed(list(enumerate(reading._draft._arms_listed)))}
    lines.sort(key=lambda line: places.get(name_key(as_read.get(line.key, line.name)), math.inf))
    unused = listing.line_type(key="")
    for line in lines:
        for name in line.PLAY:
            setattr(line, name, getattr(unused, name))


def _named_whole(library: Library, sheet: Sheet, listing: Listing, line: Item) -> WordedRule | None:
    """The 17 of “Glock 17” is read as its first number, but may be a part of its name."""
    [(_, number), *_] = listing.numbers_of(line)
    entry = library.named(f"{line.name} {number}", sheet)
    return entry if entry and entry.is_weapon == listing.is_weapons else None


def _said_otherwise(listing: Listing, pasted: Item, filled: Item) -> bool:
    said = ((name, getattr(pasted, name, None)) for name in (*listing.numbers, "text"))
    return any(value and value != getattr(filled, name) for name, value in said)


def _named_in(library: Library, sheet: Sheet, note: str) -> tuple[list[WordedRule], str]:
    """The entries in a list of names, and the line without them. A name inside a sentence is only prose."""
    if entry := library.named(note.rstrip("."), sheet):
        return [entry], ""
    label = found[0] if (found := _LABEL.match(note)) else ""
    named = [(item, library.named(item.rstrip("."), sheet)) for item in items(note.removeprefix(label))]
    entries, others = [entry for _, entry in named if entry], [item for item, entry in named if not entry]
    if not entries:
        return [], note
    return entries, label + ", ".join(others) if others else ""
