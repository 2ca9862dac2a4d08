"""Guess who in a paste is a hero and who is a foe."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from characters.pasting._source import Source, sheet_name
from characters.reading.drafts import Draft
from characters.reading.lines import fold
from characters.reading.notation import Notation
from rulebook.table import Shelf

_LARGEST_PARTY = 8
_HEADING = re.compile(
    r"(?:(?:the|our|my) )?(?:(?P<heroes>heroes|party|pcs|players|player characters)"
    r"|foes|enemies|villains|monsters|creatures|bestiary|npcs|opponents|antagonists)"
)
_TYPE = re.compile(
    r"(?:type|kind|role|side|shelf) (?:(?P<heroes>hero|pc|player|player character|party)"
    r"|foe|enemy|villain|monster|npc|bestiary)"
)


@dataclass(frozen=True)
class Heading:
    at: int
    text: str
    shelf: Shelf | None
    """None for a worksheet whose name says neither."""


def headings_in(source: Source, starts: Sequence[int | None]) -> list[Heading]:
    filled = [(at, line) for at, line in enumerate(source.lines) if line.strip("-=,;\t ")]
    names, found = set(starts), []
    for (at, line), (below, _) in pairwise(filled):
        if name := sheet_name(line):
            found.append(Heading(at, name, _shelf_in(_HEADING, name)))
        # With anything else under it, “Enemies” is part of someone's sheet.
        elif at not in names and (below in names or source.is_table) and (shelf := _shelf_in(_HEADING, line)):
            found.append(Heading(at, line.strip('#*_=,;:"\t '), shelf))
    return found


def guess_shelves(
    drafts: Sequence[Draft], starts: Sequence[int | None], headings: Sequence[Heading], notation: Notation
) -> list[Shelf]:
    """What a character's fields or the heading above say, with foe winning over hero. Failing that, how it looks."""
    # A lone “Heroes” doesn't say where they end, and a foe in the party is on every player's phone.
    headings = headings if any(heading.shelf is not Shelf.PARTY for heading in headings) else []
    ahead, above = list(reversed(headings)), None
    stated = []
    for draft, start in zip(drafts, starts, strict=True):
        while ahead and start is not None and ahead[-1].at < start:
            above = ahead.pop().shelf
        labelled = next(filter(None, (_shelf_in(_TYPE, note) for note in draft.notes)), None)
        signs = {notation._stated_shelf(draft), labelled, above}
        stated.append(next((shelf for shelf in (Shelf.BESTIARY, Shelf.PARTY) if shelf in signs), None))
    unstated = [draft for draft, shelf in zip(drafts, stated, strict=True) if shelf is None]
    looks = iter(_by_looks([notation.looks_like_hero(draft) for draft in unstated]))
    return [shelf or next(looks) for shelf in stated]


def _by_looks(like_heroes: list[bool]) -> list[Shelf]:
    """A long bestiary has foes built like heroes, so there only a few together at one end are taken for a party."""
    count = sum(like_heroes)
    is_a_party = 2 <= count <= _LARGEST_PARTY and (all(like_heroes[:count]) or all(like_heroes[-count:]))
    trusted = is_a_party or len(like_heroes) <= _LARGEST_PARTY
    return [Shelf.PARTY if trusted and like_hero else Shelf.BESTIARY for like_hero in like_heroes]


def _shelf_in(words: re.Pattern[str], text: str) -> Shelf | None:
    found = words.fullmatch(fold(text)) if len(text) < 80 else None
    return found and (Shelf.PARTY if found["heroes"] else Shelf.BESTIARY)
