"""Decide what each line of a Risus text is: a label, clichés, a resource or prose."""

import re
from dataclasses import replace

from characters.reading.blocks import Entry, could_be_name, is_titled
from characters.reading.drafts import quoted
from characters.reading.labels import Common, split_label
from characters.reading.lines import Line, fold
from characters.reading.risus._boundaries import description_in, is_single, starts_anew
from characters.reading.risus.cliches import Listing, read_listing
from characters.reading.risus.labels import INNER_LABEL, LABELS, LISTS, NO_CLICHES, Field
from characters.reading.risus.ratings import BRACKETED
from characters.reading.risus.resources import is_resource
from characters.reading.risus.wrapping import is_unfinished, unwrap

__all__ = ["entries_of", "starts_anew"]

_HOLD_RATINGS = (Field.TOOLS, Field.HOOK, Field.SIDEKICK, Field.LIGHT_ATTRIBUTES, Field.DARK_ATTRIBUTES)
_NEXT_IN_BRACKETS = re.compile(r"(?<=[\d][)\]][)\]])[,;]? (?:and )?(?=[A-Z][^()\[\]]*+[(\[][^\W\d])")
_DETAIL = re.compile(
    r"(?:age|page|p\.|chapter|part|level|room|scene|act|total:?) \d++(?: dice)?(?:$|[:.] | [-–—] )", re.I
)


def entries_of(lines: list[Line]) -> list[Entry]:
    entries = unwrap([_labelled(part) for line in lines for part in _parts(line)])
    alone = len(entries) == 1
    listings = [
        read_listing(entry.text, sure=alone or entry.field is not None) if entry.field in (None, *LISTS) else None
        for entry in entries
    ]
    _claim_lines_under_labels(entries, listings)
    for at, entry in enumerate(entries):
        if entry.field is Field.CLICHES and entry.text == NO_CLICHES:
            entry.has_stats = True
        elif (listing := listings[at]) and entry.field is None and not _lists_cliches(entries, listings, at):
            listings[at] = None
        elif listing:
            entry.has_stats = True
            _settle_head(entries, listings, at)
    _claim_indented_glosses(entries, listings)
    _claim_wrapped_descriptions(entries)
    return [part for entry in entries for part in _name_apart(entry)]


def _claim_indented_glosses(entries: list[Entry], listings: list[Listing | None]) -> None:
    """What is indented under a cliché explains it, however much it looks like a name."""
    cliche: Line | None = None
    for entry, listing in zip(entries, listings, strict=True):
        if cliche and entry.is_plain and not entry.line.after_blank and entry.line.indent > cliche.indent:
            entry.continues = True
        else:
            cliche = entry.line if listing and len(listing.cliches) == 1 and not entry.head else None


def _claim_wrapped_descriptions(entries: list[Entry]) -> None:
    is_open = False
    for entry in entries:
        goes_on = is_open and entry.is_plain and not entry.line.after_blank
        entry.continues |= goes_on
        is_open = bool(goes_on or (entry.has_stats and description_in(entry.text))) and entry.text[-1:].isalpha()


def _parts(line: Line) -> list[Line]:
    if line.column:
        return [line]
    parts = INNER_LABEL.split(line.text)
    if len(parts) > 1 and ":" not in parts[0] and split_label(line.text, LABELS):
        parts[:2] = [" ".join(parts[:2])]  # One label of two words: “Secondary Clichés”.
    texts = [text.strip() for part in parts for text in _NEXT_IN_BRACKETS.split(part)]
    if len(texts) == 1:
        return [line]
    first = texts[0] if BRACKETED.search(texts[0]) or ":" in texts[0] else texts[0].rstrip(",;.-–— ")
    return [replace(line, text=first), *(Line(text.rstrip(",;")) for text in texts[1:])]


def _labelled(line: Line) -> Entry:
    if line.column:
        return Entry(line, line.text, LABELS.get(fold(line.column), Common.DETAIL), line.column)
    if is_resource(line.text):
        return Entry(line, line.text, Field.RESOURCE)
    if found := split_label(line.text, LABELS):
        field, label, value = found
        if value or not line.after_blank or field is not Common.DETAIL or line.heading or ":" in line.text:
            return Entry(line, value, field, label)
    if loose := re.match(r"(clich[eé] ?#?\d\d?) ?: ?|(clich[eé]s|klischees) (?=\w)", line.text, re.I):
        return Entry(
            line, line.text[loose.end() :], Field.MORE_CLICHES if loose[1] else Field.CLICHES, loose[1] or loose[2]
        )
    return Entry(line, line.text)


def _claim_lines_under_labels(entries: list[Entry], listings: list[Listing | None]) -> None:
    """Under “Tools:”, “Sword (1)” is a tool, and under “Hook:”, “Afraid Of Dogs” isn't a name."""
    label: Entry | None = None
    for at, entry in enumerate(entries):
        above = entries[at - 1]
        if entry.field is not None:
            label = entry if entry.field not in (*LISTS, Field.RESOURCE) else None
        elif label is None or entry.line.heading:
            label = None
        elif label.field is Common.NAME:
            if not label.text and above is label and not listings[at]:
                label.text, entry.text = entry.text, ""
            label = None
        elif _belongs_under(label, above, entry, listings[at]):
            entry.continues, listings[at] = True, None
        elif listings[at] or entry.line.after_blank:
            label = None


def _belongs_under(label: Entry, above: Entry, entry: Entry, listing: Listing | None) -> bool:
    line = entry.line
    if above is label and not label.text:
        return not listing or label.field in _HOLD_RATINGS
    if line.after_blank:
        return False
    if listing is None:
        return (line.bullet and above.continues) or is_unfinished(above.text)
    if is_unfinished(above.text) or (listing.bare and label.field is Field.TOOLS and not label.text):
        return True
    if label.field not in _HOLD_RATINGS:
        return listing.bare and len(listing.cliches) == 1 and not is_titled(entry.text)
    in_list = above.continues and not label.text and above.line.bullet == line.bullet
    return (in_list and label.field is not Field.HOOK) or above.text.endswith(",") or entry.text[0].islower()


def _lists_cliches(entries: list[Entry], listings: list[Listing | None], at: int) -> bool:
    """Tell a cliché from a name or a remark that happens to hold a number: Unit 7, Grog (34)."""
    entry, listing = entries[at], listings[at]
    if listing is None or (listing.bare and _DETAIL.match(entry.text)) or _DETAIL.fullmatch(entry.text):
        return False
    if len(listing.cliches) > 1 or listing.head:
        return True
    above = entries[at - 1] if at else None
    if above and (above.field in LISTS or above.has_stats) and not entry.line.after_blank:
        earlier = listings[at - 1]
        if listing.bare and earlier and not earlier.bare:
            return is_titled(entry.text) and not listing.cliches[0].gloss and not _leads(entries, listings, at)
        return True
    if not _leads(entries, listings, at):
        return not listing.bare or is_titled(entry.text) or not listing.cliches[0].gloss
    if above and not entry.line.after_blank and not listing.bare:
        return True
    if not listing.bare:
        entry.doubt = f"{quoted(entry.text)} was read as a name, not as a cliché."
    return False


def _leads(entries: list[Entry], listings: list[Listing | None], at: int) -> bool:
    """Whether what follows is a sheet that this line would be the name of."""
    entry, listing = entries[at], listings[at]
    ahead = range(at + 1, min(len(entries), at + 4))
    following = next((i for i in ahead if listings[i] or entries[i].field), None)
    if listing is None or following is None or any(entries[i].line.heading for i in range(at + 1, following)):
        return False
    if any(entries[i].line.after_blank and could_be_name(entries[i].text) for i in range(at + 1, following)):
        return False
    other = listings[following]
    if entries[following].field is Field.CLICHES:
        return True
    if entries[following].field is Common.DESCRIPTION and any(
        later.field is Field.CLICHES for later in entries[following : following + 8]
    ):
        return True
    if other is None and listing.bare and (entry.line.after_blank or entries[following].field is Common.DESCRIPTION):
        return _has_dice_below_labels(entries, listings, following)
    if other is None or other.head:
        return False
    if entry.line.heading or (entry.line.after_blank and re.search(r"\(\d\d dice\)$", entry.text)):
        return not entries[following].line.heading
    stem = entry.text.rstrip("0123456789")
    is_next_of_a_series = any(e.text.rstrip("0123456789") == stem for e in entries[max(0, at - 20) : at])
    if not listing.bare or not (entry.line.after_blank or len(other.cliches) > 1 or is_next_of_a_series):
        return False
    return not other.bare or len(other.cliches) > 1 or listing.cliches[0].dice > 6


def _has_dice_below_labels(entries: list[Entry], listings: list[Listing | None], start: int) -> bool:
    """Whether clichés in brackets come before anything else that could be their name."""
    for entry, listing in zip(entries[start : start + 8], listings[start : start + 8], strict=True):
        if listing:
            return not listing.bare and not listing.head
        if entry.field is Common.NAME or (entry.is_plain and not entry.continues and could_be_name(entry.text)):
            break
    return False


def _settle_head(entries: list[Entry], listings: list[Listing | None], at: int) -> None:
    """In “Wizard: Fire (3)”, the head is a character unless the line is one of a list of clichés."""
    entry, listing = entries[at], listings[at]
    if listing is None or entry.field is not None:
        return
    bold = entry.line.bold
    if not listing.head and bold and listing.cliches[0].name.startswith(bold + " ") and len(listing.cliches) > 1:
        entry.head, entry.text = bold.rstrip(".,"), entry.text[len(bold) :].strip()
    elif not listing.head and _lacks_a_name(entries, at):
        _take_name_before_comma(entry, listing)
    if not listing.head or not could_be_name(listing.head):
        return
    above = entries[at - 1] if at and not entry.line.after_blank else None
    below = listings[at + 1] if at + 1 < len(entries) and not entries[at + 1].line.after_blank else None
    if above and (above.field is Common.NAME or (above.field in LISTS and not above.text)):
        return
    among_cliches = above and (not above.head if above.has_stats else above.is_plain and below and not below.head)
    if among_cliches and len(listing.cliches) == 1:
        return
    entry.head = listing.head
    if above and above.has_stats and not above.head:
        entry.doubt = f"{quoted(entry.head)} was read as the name of another character, not as a label."
    joint = listing.joint.strip(" ")
    entry.text = entry.text[entry.text.find(joint, len(listing.head)) + len(joint) :].strip()
    if listing.joint == " (":
        entry.text = re.sub(r"(?<=[)\]\d]) ?[)\]](?=[^()\[\]]*+$)", "", entry.text, count=1)


def _lacks_a_name(entries: list[Entry], at: int) -> bool:
    """Whether nothing above this line could be the name of its clichés."""
    if not at:
        return True
    above = entries[at - 1]
    return bool(above.head) or (entries[at].line.after_blank and above.has_stats and not is_single(above))


def _take_name_before_comma(entry: Entry, listing: Listing) -> None:
    """“Tim, Wizard (4)” is most often a name and a cliché, but “Tall, Dark Stranger (4)” looks the same."""
    name, *others = listing.cliches[0].name.split(", ")
    if len(others) != 1 or not entry.text.startswith(name + ", ") or re.search(r"[(\[]", name):
        return
    if is_titled(name) and others[0][:1].isupper() and " and " not in others[0]:
        entry.head, entry.text = name, entry.text[len(name) + 2 :]
        entry.doubt = f"{quoted(name)} was read as the character’s name, not as part of a cliché."


def _name_apart(entry: Entry) -> list[Entry]:
    """“Name: Bram, Poacher (4)” and “NPC: Bram - Poacher (4)” hold a name and clichés."""
    if entry.field is not Common.NAME or entry.line.column or not BRACKETED.search(entry.text):
        return [entry]
    found = re.search(r", |: | [-–—] |\t", entry.text)
    if found and read_listing(entry.text[found.end() :]):
        return [Entry(entry.line, entry.text[found.end() :], has_stats=True, head=entry.text[: found.start()])]
    return [entry]
