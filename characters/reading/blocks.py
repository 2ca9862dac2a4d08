"""Cut a run of lines into one block for each character, and find each one's name."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from itertools import pairwise, takewhile

from characters.reading._names import (
    Choice,
    Look,
    could_be_name,
    is_titled,
    likeliest_name,
    name_and_remark,
    opens_sentence,
)
from characters.reading.drafts import quoted
from characters.reading.labels import Common
from characters.reading.limits import check_count
from characters.reading.lines import Line, fold

__all__ = ["Block", "Entry", "StartsAnew", "could_be_name", "is_titled", "opens_sentence", "split_blocks"]


@dataclass(slots=True)
class Entry:
    """A line, and what it appears to be."""

    line: Line
    text: str
    """The line without its label or head."""
    field: Enum | None = None
    label: str = ""
    continues: bool = False
    """It certainly belongs under the label above it."""
    has_stats: bool = False
    """It holds what makes a character of this game."""
    head: str = ""
    """A name on the same line as the stats."""
    doubt: str = ""
    _labels_below: frozenset[str] = frozenset()
    """For stats, the folded labels of the lines straight after them."""

    @property
    def is_plain(self) -> bool:
        return self.field is None and not self.has_stats


@dataclass(slots=True)
class Block:
    name: str = ""
    entries: list[Entry] = field(default_factory=list)
    stats: list[Entry] = field(default_factory=list)
    strays: list[Entry] = field(default_factory=list)
    """Lines that came before the name."""


StartsAnew = Callable[[Block, list[Entry], Entry, bool], bool]
"""Given the block so far, the lines since its last stats, the next stats and whether there is a likely
name between them: do those stats belong to another character?"""


def split_blocks(entries: list[Entry], starts_anew: StartsAnew) -> list[Block]:
    blocks = [Block()]
    gap: list[Entry] = []
    headings = Counter(entry.text for entry in entries if entry.line.heading)
    repeated = {text for text, count in headings.items() if count > 1}
    looks, level = _how_names_are_set(entries) if headings else ({}, 0)
    for at, entry in enumerate(entries):
        if entry.field is Common.NAME and entry.text and _closes_nameless(blocks[-1], entry):
            blocks[-1].name = entry.text
        elif entry.field is Common.NAME and entry.text:
            _begin(blocks, entry.text, gap)
            gap = []
        elif entry.has_stats:
            entry._labels_below = _labels_from(entries, at + 1)
            choose = partial(likeliest_name, [*gap, entry], looks=looks.get(at, ()), repeated=repeated, level=level)
            _place(blocks, gap, entry, starts_anew, choose)
            gap = []
        else:
            gap.append(entry)
    blocks[-1].entries += gap
    return _without_empty(blocks)


def _labels_from(entries: list[Entry], start: int) -> frozenset[str]:
    run = takewhile(lambda entry: not entry.has_stats and not entry.line.after_blank, entries[start : start + 8])
    return frozenset(fold(entry.label) for entry in run if entry.label)


def _how_names_are_set(entries: list[Entry]) -> tuple[dict[int, list[Look | None]], int]:
    """For each line of stats, the looks of the names before and after its own. And the lowest heading that names."""
    stats = [at for at, entry in enumerate(entries) if entry.has_stats]
    named, level = {}, 0
    for above, at in pairwise([-1, *stats]):
        gap = entries[above + 1 : at]
        if name := likeliest_name(gap, is_due=False):
            named[at], level = name.look, max(level, gap[name.at].line.heading)
    looks = [None, *named.values(), None]
    return {at: [before, after] for at, before, after in zip(named, looks, looks[2:], strict=False)}, level


def _closes_nameless(block: Block, entry: Entry) -> bool:
    """A name given after the stats, in the same paragraph."""
    return bool(block.stats) and not block.name and not entry.line.after_blank


def _place(
    blocks: list[Block], gap: list[Entry], entry: Entry, starts_anew: StartsAnew, choose: Callable[..., Choice | None]
) -> None:
    block = blocks[-1]
    if entry.head:
        _begin(blocks, entry.head, gap)
    elif block.name and not block.stats:
        block.entries += gap
    else:
        choice = choose(is_due=not block.stats)
        if block.stats and not starts_anew(block, gap, entry, choice is not None):
            block.entries += gap
        elif choice := choice or choose(is_due=True):
            named = gap[choice.at]
            name, remark = name_and_remark(named)
            _begin(blocks, name, gap[: choice.at])
            doubt = named.doubt or _side_by_side(named, entry) or choice.doubt
            blocks[-1].entries += [Entry(named.line, remark, doubt=doubt), *gap[choice.at + 1 :]]
        else:
            opening = _opening(gap) if block.stats else 0
            _begin(blocks, "", gap[:opening])
            blocks[-1].entries += gap[opening:]
    blocks[-1].entries.append(entry)
    blocks[-1].stats.append(entry)


def _side_by_side(name: Entry, stats: Entry) -> str:
    if "\t" in name.text and "\t" in stats.text:
        return f"{quoted(name.text)} was read as one character. Paste characters that stand side by side one at a time."
    return ""


def _opening(gap: list[Entry]) -> int:
    """Where the last paragraph of the gap starts, if it describes the stats that follow."""
    starts = (at for at, entry in enumerate(gap) if entry.line.after_blank)
    return next((at for at in starts if gap[at].field in (Common.DESCRIPTION, Common.NAME)), len(gap))


def _begin(blocks: list[Block], name: str, before: list[Entry]) -> None:
    last = blocks[-1]
    if last.name or last.stats:
        last.entries += before
        blocks.append(Block(name))
        check_count(len(blocks) - 1)
    else:
        last.name = name
        last.strays += before


def _without_empty(blocks: list[Block]) -> list[Block]:
    """A name with no stats isn't a character: its text goes to a neighbour."""
    kept: list[Block] = []
    strays: list[Entry] = []
    for block in blocks:
        if block.stats:
            kept.append(block)
        elif kept and not kept[-1].name and block is blocks[-1]:
            kept[-1].name = block.name
            kept[-1].entries += block.entries
        else:
            named = [Entry(Line(block.name), block.name)] if block.name else []
            (kept[-1].strays if kept else strays).extend([*block.strays, *named, *block.entries])
    if kept:
        kept[0].strays[:0] = strays
    check_count(len(kept))
    return kept
