"""Whether a line of clichés carries on the character above it, or belongs to another."""

import re
from itertools import takewhile

from characters.reading.blocks import Block, Entry, could_be_name, is_titled
from characters.reading.drafts import quoted
from characters.reading.labels import Common
from characters.reading.lines import fold
from characters.reading.risus.cliches import read_listing
from characters.reading.risus.labels import Field
from characters.reading.risus.resources import is_resource

STARTING_DICE = 10
_NARROWEST_COLUMN = 18  # characters
_SAID_ONCE = (Field.HOOK, Field.TALE, Common.DETAIL)
_MAY_BE_OF_A_CLICHE = (Common.DESCRIPTION, Common.NOTES, Field.TOOLS)


def starts_anew(block: Block, gap: list[Entry], entry: Entry, has_name: bool) -> bool:
    last = block.stats[-1]
    if entry.line.column and not has_name:
        return False
    if has_name:
        if _may_be_wrapped(block, gap, entry):
            entry.doubt = f"{quoted(gap[0].text)} was read as the name of another character, not as part of a cliché."
        return True
    if entry.field is Field.CLICHES or any(other.field is Field.CLICHES for other in gap):
        return True
    if entry.field:
        return False
    apart = entry.line.after_blank or any(other.line.after_blank for other in gap)
    if apart and (last.head or not (is_single(entry) or is_single(last))):
        return True
    if not block.name and len(block.stats) == 1 and description_in(last.text) and is_single(entry):
        return True
    if _ends_at_labels(block, gap, entry):
        return True
    if (apart and not is_single(last)) or any(other.field in _SAID_ONCE for other in gap):
        entry.doubt = entry.doubt or f"{quoted(entry.text)} was read as more of this character, not as another."
    return False


def _ends_at_labels(block: Block, gap: list[Entry], entry: Entry) -> bool:
    """A sheet keeps its clichés together, and says each other thing once."""
    labelled = [at for at, other in enumerate(gap) if other.field in (*_SAID_ONCE, *_MAY_BE_OF_A_CLICHE)]
    if not labelled:
        return False
    is_lone_foe = not block.name and len(block.stats) == 1 and is_single(block.stats[0])
    if is_lone_foe and any(gap[at].field is not Field.TOOLS for at in labelled):
        return True
    once = [gap[at] for at in labelled if gap[at].field in _SAID_ONCE]
    if any(fold(other.label) in entry._labels_below for other in once):
        return True
    said = {other.field for other in takewhile(lambda other: not other.has_stats, block.entries)}
    is_described_twice = Common.DESCRIPTION in said and any(other.field is Common.DESCRIPTION for other in gap)
    below = gap if is_described_twice else gap[labelled[0] :]
    return any(other.is_plain and not other.continues and _may_name(other.text) for other in below)


def _may_name(text: str) -> bool:
    return could_be_name(text, opens_paragraph=False) and ": " not in text


def _may_be_wrapped(block: Block, gap: list[Entry], entry: Entry) -> bool:
    """Whether too little sets the words between two lines of clichés apart from them."""
    is_marked = any(not other.is_plain or other.line.bold or other.line.after_blank for other in gap)
    if is_marked or entry.field or entry.line.bullet or entry.line.after_blank or gap[-1].text.endswith("."):
        return False
    last = block.stats[-1]
    if re.search(r"[\d)\]][,;] .*[\d)\]]\.?$", last.text[-200:]):
        return False  # A list with commas would have one here too.
    above, below = [die for stats in block.stats for die in _dice(stats)], _dice(entry)
    signs = [
        below[:1] > above[-1:],
        sum(above) >= STARTING_DICE,
        len(below) > 1,
        has_room(gap[0].text, [*gap, entry][1].text, max(len(last.line.text), len(entry.line.text))),
    ]
    return sum(signs) < 2


def has_room(text: str, following: str, width: int) -> bool:
    """A line is wrapped only when it is full: this one had room for the next word, even in wide letters."""
    return len(f"{text} {following.partition(' ')[0]}") <= max(_NARROWEST_COLUMN, width * 0.7)


def description_in(text: str) -> str:
    """The prose in a bestiary's entry, such as “Stoat (2); Quick, and fond of eggs.”"""
    listing = read_listing(text) if re.search(r"[)\]][;.] ", text) else None
    if listing is None or len(listing.cliches) > 1 or listing.head or is_resource(listing.rest):
        return ""
    is_prose = listing.rest.endswith(".") or (
        listing.rest.count(" ") > 1 and not is_titled(listing.rest.replace(",", ""))
    )
    return listing.rest if is_prose else ""


def is_single(entry: Entry) -> bool:
    return len(_dice(entry)) == 1


def _dice(entry: Entry) -> list[int]:
    listing = read_listing(entry.text, sure=True)
    return [cliche.dice for cliche in listing.cliches] if listing else []
