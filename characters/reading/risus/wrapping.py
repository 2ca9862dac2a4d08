"""Mend lists of clichés that a PDF or an e-mail wrapped in the middle of a name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, takewhile

from characters.reading.blocks import Entry, is_titled
from characters.reading.drafts import quoted
from characters.reading.labels import _reads_like_a_credit
from characters.reading.limits import TooMany
from characters.reading.risus._boundaries import STARTING_DICE, description_in, has_room
from characters.reading.risus.cliches import SEPARATOR, read_listing
from characters.reading.risus.labels import LISTS, Field
from characters.reading.risus.ratings import BRACKETED, TAGS
from characters.reading.verbatim import unseal
from rulebook.limits import CLICHES

_LINKING = "of|the|with|who|that|and|from|for|in|to|a|an|de|du|des|la|le|et|und|der|von|mit"
_ENDS_LINKED = re.compile(rf"(?: (?!(?-i:A)$)(?:{_LINKING})|[^\W\d]-)$", re.I)
_STARTS_LINKED = re.compile(r"(?:of|with|who|and|from) ", re.I)
_ENDS_IN_UNRATED_ITEM = re.compile(r"\d(?:d\d{0,2})?[,;] [A-ZÀ-Þ][^\d,;.:]*+$")
_LONGEST_WRAP = 3
_LONGEST_LIST = 20
_NAME_AND_MORE = re.compile(r"[^:]{1,80}?(?:: | [-–—] )(.++)")
_FULL_LINE = 40


def unwrap(entries: list[Entry]) -> list[Entry]:
    entries = [_credit_or_cliche(entries, at) for at in range(len(entries))]
    mended: list[Entry] = []
    at = 0
    while at < len(entries):
        end = at + 1
        ratings = _count_ratings(entries[at], 0)
        has_dice_first = entries[at].field in (None, *LISTS) and _starts_a_list_with_dice_first(entries[at])
        while reach := (_reach_with_dice_first if has_dice_first else _reach)(entries, end - 1):
            end += reach
            ratings = _count_ratings(entries[end - 1], ratings)
        mended.append(_joined(entries[at:end]))
        at = end
    return mended


def _credit_or_cliche(entries: list[Entry], at: int) -> Entry:
    """“Created by Mad” over “Scientists (4)” is a credit only if it wouldn't otherwise be half a cliché."""
    entry, text = entries[at], entries[at].line.text
    if not entry.label or entry.line.column or not _reads_like_a_credit(text) or at + 1 == len(entries):
        return entry
    below = entries[at + 1]
    if below.field or below.line.bullet or below.line.after_blank or not BRACKETED.search(below.text):
        return entry
    above, unlabelled = entries[max(0, at - _LONGEST_LIST) : at], Entry(entry.line, text)
    around = [*above, unlabelled, *entries[at + 1 : at + _LONGEST_LIST]]
    if _reach(around, len(above)) or (above and _reach(around, len(above) - 1) > 1):
        return unlabelled
    # Someone's full name, on a line that isn't the widest.
    is_a_byline = " " in entry.text and any(len(other.line.text) > len(text) for other in around)
    if not is_a_byline and not has_room(text, below.text, len(below.text)):
        entry.doubt = f"{quoted(text)} was read as a credit, not as the start of a cliché."
    return entry


def _count_ratings(entry: Entry, so_far: int) -> int:
    """Not every rating is a cliché, so only a list far past the limit is refused before it is read."""
    count = so_far + (len(BRACKETED.findall(entry.text)) if entry.field in (None, *LISTS) else 0)
    if count > 3 * CLICHES:
        raise TooMany(f"{quoted(unseal(entry.text))} lists too many clichés: the limit is {CLICHES} on a sheet.")
    return count


def is_unfinished(text: str) -> bool:
    return _ENDS_LINKED.search(text[-10:]) is not None


def _reach(entries: list[Entry], at: int) -> int:
    """How many of the following lines carry on this one."""
    entry = entries[at]
    if entry.field not in (None, *LISTS) or not entry.text or entry.line.heading or entry.line.column:
        return 0
    for distance, later in enumerate(entries[at + 1 : at + 1 + _LONGEST_WRAP], start=1):
        line = later.line
        if later.field or line.bullet or line.heading or line.column:
            return 0
        if line.after_blank and entry.field is None and not BRACKETED.search(entry.text):
            return 0
        if line.after_blank and distance > 1:
            return 0
        if distance == 1 and not line.after_blank and _is_bare_list_cut(entry.text, later.text):
            return 1
        if BRACKETED.search(later.text):
            return distance if _is_cut(entries, at, at + distance) else 0
    return 0


def _starts_a_list_with_dice_first(entry: Entry) -> bool:
    found = BRACKETED.match(entry.text)
    return bool(found and not entry.line.column and re.match(r" [^\W\d]", entry.text[found.end() :]))


def _reach_with_dice_first(entries: list[Entry], at: int) -> int:
    """In “(4) Cook, (3) Spy”, a line that doesn't start with its dice carries on the one above."""
    text = entries[at].text
    for distance, later in enumerate(entries[at + 1 : at + 1 + _LONGEST_WRAP], start=1):
        if later.field or later.line.bullet or later.line.after_blank or later.line.column or ": " in later.text:
            return 0
        if BRACKETED.match(later.text) or (later.line.indent > entries[at].line.indent and not entries[at].field):
            return 0
        if BRACKETED.search(later.text) or BRACKETED.search(text[-8:], 1):
            return distance
        if _runs_on(text, later.text):
            later.doubt = f"{quoted(later.text)} was read as the end of a cliché, not as a remark on it."
            return distance
    return 0


def _runs_on(text: str, following: str) -> bool:
    return following[:1].islower() and not (following.endswith(".") or re.search(r": | [-–—] |\.$", text))


def _is_bare_list_cut(text: str, following: str) -> bool:
    if BRACKETED.search(text) or BRACKETED.search(following) or not _ENDS_IN_UNRATED_ITEM.search(text[-100:]):
        return False
    rest = read_listing(following) if read_listing(text, sure=True) else None
    return rest is not None and not rest.head


def _is_cut(entries: list[Entry], at: int, rated_at: int) -> bool:
    text, following = entries[at].text, entries[at + 1].text
    ratings = list(BRACKETED.finditer(text))
    if ratings:
        return ratings[0].start() > 0 and _has_loose_end(text, ratings, following) and _reads_on(entries, at, rated_at)
    if entries[at].field:
        return read_listing(text) is None and text[-1] not in ".:)"
    if rated_at == at + 1 and _starts_with_its_rating(following):
        return True
    if text[-1] in ".!?:)" or not text[0].isupper():
        return False
    if rated_at == at + 1 and _is_name_and_half_a_cliche(entries[at], following):
        return True
    above = entries[at - 1] if at and not entries[at].line.after_blank else None
    in_list = above is not None and (above.field in LISTS or bool(BRACKETED.search(above.text)))
    if above and above.field is Field.CLICHES and not above.text:
        return True
    if rated_at > at + 1 and not in_list:
        return False
    if in_list and is_titled(text.replace(",", "")) and _is_under_label(entries, at):
        return True
    if in_list and _is_within_one_sheet(entries, at):
        entries[at].doubt = f"{quoted(text)} was read as the start of a cliché, not as the name of another character."
        return True
    if is_unfinished(text) or (in_list and _STARTS_LINKED.match(following)):
        return True
    if above is None or not following[0].islower() or not entries[rated_at].text[0].islower():
        return False
    return (in_list and above.text[:1].isupper()) or _others_are_capitalised(entries, rated_at)


def _reads_on(entries: list[Entry], at: int, rated_at: int) -> bool:
    """Whether the words from one line's last rating to the next rating could be the name of one cliché."""
    text, rated = entries[at].text, entries[rated_at].text
    if description_in(text) and (description_in(rated) or rated_at > at + 1) and rated[0].isupper():
        return False
    between = pairwise(entry.text for entry in entries[at + 1 : rated_at + 1])
    return not any(line.endswith(".") or has_room(line, below, len(text)) for line, below in between)


def _is_name_and_half_a_cliche(entry: Entry, following: str) -> bool:
    """After “Name:”, words that fill the line run on into the next. Fewer are an epithet."""
    found = _NAME_AND_MORE.fullmatch(entry.text)
    if found is None or not found[1][0].isupper() or ": " in following:
        return False
    if following[0].islower():
        return True
    if len(entry.text) < _FULL_LINE or has_room(entry.text, following, len(following)) or not is_titled(found[1]):
        return False
    entry.doubt = f"{quoted(found[1])} was read as the start of a cliché, not as part of the name."
    return True


def _is_under_label(entries: list[Entry], at: int) -> bool:
    """Where sheets label their clichés, a new character would have the label too."""
    for entry in reversed(entries[max(0, at - _LONGEST_LIST) : at]):
        if entry.field or entry.line.after_blank:
            return entry.field is Field.CLICHES
    return False


def _is_within_one_sheet(entries: list[Entry], at: int) -> bool:
    """Whether the dice around this line run downwards and add up to those of one new character."""

    def dice_in(lines: Iterable[Entry]) -> list[list[int]]:
        listed = takewhile(lambda entry: entry.field is None and BRACKETED.search(entry.text), lines)
        return [[int(rating["dice"] or 1) for rating in BRACKETED.finditer(entry.text)] for entry in listed]

    if entries[at].line.bold or is_unfinished(entries[at].text):
        return False
    above = dice_in(reversed(entries[max(0, at - STARTING_DICE) : at]))[::-1]
    below = dice_in(takewhile(lambda entry: not entry.line.after_blank, entries[at + 1 : at + STARTING_DICE]))
    dice = [count for line in above + below for count in line]
    return bool(below) and len(dice) > 2 and sum(dice) == STARTING_DICE and dice == sorted(dice, reverse=True)


def _has_loose_end(text: str, ratings: list[re.Match[str]], following: str) -> bool:
    tail = TAGS.sub("", text[ratings[-1].end() :])
    separator = SEPARATOR.match(tail)
    piece = tail[separator.end() if separator else 0 :].strip()
    if tail.startswith(".") or piece[-1:] in (".", ")", "!", "]", "☐") or re.search(r"\w: ", following[:60]):
        return False
    if not piece:
        return bool(separator) or following.startswith(("and ", ", "))
    if _starts_with_its_rating(following):
        return True
    if len(ratings) > 1:
        return bool(separator) or piece[0].isupper()
    return bool(separator) and (piece[0].isupper() or text[0].islower() or following[0].islower())


def _starts_with_its_rating(text: str) -> bool:
    """Whether a rating at the start belongs to the line above, and not to the words after it."""
    ratings = list(BRACKETED.finditer(text))
    if not ratings or ratings[0].start() > 0:
        return False
    after = text[ratings[0].end() :]
    return not after or bool(SEPARATOR.match(after.lstrip("\t"))) or ratings[-1].end() >= len(text.rstrip(".,"))


def _others_are_capitalised(entries: list[Entry], at: int) -> bool:
    listing = read_listing(entries[at].text)
    names = [cliche.name for cliche in listing.cliches[1:]] if listing else []
    names += [e.text for e in entries[at + 1 : at + 2] if not e.line.after_blank and BRACKETED.search(e.text)]
    return any(name[:1].isupper() for name in names)


def _joined(group: list[Entry]) -> Entry:
    first = group[0]
    if len(group) == 1:
        return first
    parts = [first.text]
    for entry in group[1:]:
        if not re.search(r"[^\W\d]-$", parts[-1][-2:]):
            parts.append(" ")
        elif entry.text[0].islower():
            word = parts[-1].split()[-1] + entry.text.split()[0]
            first.doubt = f"{quoted(word)} was split over two lines, and was read without its hyphen."
            parts[-1] = parts[-1][:-1]
        parts.append(entry.text)
    first.doubt = next((entry.doubt for entry in group if entry.doubt), "")
    first.line = replace(first.line, links=tuple(link for entry in group for link in entry.line.links))
    first.text = "".join(parts)
    return first
