"""Cut what was read into the preview's cards, and find the lines of the text that belong to each."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from characters.pasting._corrections import joined, without_headings
from characters.pasting._shelving import guess_shelves, headings_in
from characters.pasting._source import Source, Tick, digest, sheet_name
from characters.reading import Reading
from characters.reading.drafts import Draft, quoted
from characters.reading.labels import _reads_like_a_credit
from rulebook.table import Shelf

_MOST_SUGGESTED = 3
_MOST_LISTED = 200


@dataclass
class Found:
    """A character as read, with any that the GM joined to it."""

    id: str
    reading: Reading
    draft: Draft
    shelf: Shelf
    start: int | None
    lines: range = range(0)
    joined: dict[str, str] = field(default_factory=dict)
    """Their names, by id."""


def gather(readings: Sequence[Reading], source: Source, choices: Container[str]) -> list[Found]:
    starts = source.find([reading.sheet.name for reading in readings])
    headings = headings_in(source, starts)
    titles = {heading.text for heading in headings if not sheet_name(source.lines[heading.at])}
    shelves = guess_shelves([reading._draft for reading in readings], starts, headings, source.notation)
    times: Counter[str] = Counter()
    found: list[Found] = []
    for reading, start, shelf in zip(readings, starts, shelves, strict=True):
        name, draft = reading.sheet.name, without_headings(reading._draft, titles)
        times[name] += 1
        card_id = digest(name, str(times[name]))
        if found and f"join-{card_id}" in choices:
            found[-1].draft = joined(found[-1].draft, draft)
            found[-1].joined[card_id] = name
        else:
            found.append(Found(card_id, reading, draft, shelf, start))
    end = len(source.lines)
    for each in reversed(found):
        top = 0 if each is found[0] else end if each.start is None else each.start
        each.lines, end = range(top, end), top
    return found


def starts_offered(found: Found, source: Source, *, every: bool) -> list[Tick]:
    """The lines that are ticked, and then either every line, or the few names that the doubts point to."""
    doubts = " ".join(found.reading.doubts)
    if source.is_table or not (every or doubts):
        return [source.start_at(at) for at in found.lines if at in source.starts]
    is_name_in_doubt = not found.draft.name or quoted(found.draft.name) in doubts
    room = _MOST_LISTED if every else _MOST_SUGGESTED
    offered = []
    for at in found.lines:
        if at in source.starts:
            offered.append(source.start_at(at))
        elif room and at != found.start and source.lines[at] and (start := source.start_at(at)).text:
            is_cited = is_name_in_doubt or quoted(start.text) in doubts
            if every or (is_cited and start.is_likely_name and _has_numbers(source.lines[at + 1 : found.lines.stop])):
                offered.append(start)
                room -= 1
    return offered


def run_ons_offered(found: Found, source: Source) -> list[Tick]:
    """The lines that are ticked, and a doubted name or credit in mid-paragraph, which may be half a line."""
    doubts = " ".join(found.reading.doubts)

    def may_be_half(at: int) -> bool:
        text = source.lines[at].strip()
        is_name = at == found.start and text == found.draft.name
        return (is_name or _reads_like_a_credit(text)) and quoted(text) in doubts and all(source.lines[at - 1 : at + 2])

    return [source.run_on_at(at) for at in found.lines if at in source.run_ons or (at and doubts and may_be_half(at))]


def _has_numbers(lines: list[str]) -> bool:
    return any(char.isdecimal() for line in lines[:20] for char in line)
