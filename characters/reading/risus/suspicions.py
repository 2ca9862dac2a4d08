"""Readings that are the likeliest, but that a typing slip or a wrapped line would explain as well."""

import re
from collections.abc import Iterator

from characters.reading.blocks import Block, is_titled
from characters.reading.drafts import quoted
from characters.reading.risus.draft import ClicheDraft, Written
from rulebook.limits import CLICHES

_RUN_TOGETHER = re.compile(
    r"[)\]][,;] "  # Cook (two), Spy
    r"|[(\[][1-6][)\]]$"  # Cook (3)[2]
    r"|\b\d\d?\b(?: \w++)? \d\d?\b"  # Cook 12 Spy 11
    r"|^[A-Z][^,]*+, [A-Z]\w++$"  # Cook, Spy
)
_ABOUT_SOMEONE = re.compile(r"(?:He|She|They|It) (?!who |that )[a-z]")
_STATISTIC = re.compile(
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?|agility|stamina"
    r"|will(?:power)?|perception|initiative|speed|move(?:ment)?|attack|defen[cs]e|damage|armou?r(?: class)?|ac|luck"
    r"|mana|sanity|morale|size|level|rank|gold|silver|coins|credits|money|ammo|arrows|rations|.* (?:points?|tokens?)",
    re.I,
)
_FEW_DICE = re.compile(r"\b[1-6]d?\b")


def doubt_about_cliche(name: str) -> str:
    is_unbalanced = name.count("(") != name.count(")") or name.count("[") != name.count("]")
    if is_unbalanced or _RUN_TOGETHER.search(name):
        return f"{quoted(name)} was read as the name of one cliché. If it holds others, give each its dice."
    if _ABOUT_SOMEONE.match(name):
        return f"{quoted(name)} was read as a cliché, though it looks like part of a sentence."
    return ""


def doubt_about_unlabelled(name: str) -> str:
    if _STATISTIC.fullmatch(name):
        return f"{quoted(name)} was read as a cliché, though it sounds like a statistic or a possession."
    return ""


def doubts_about_numbers(cliches: list[ClicheDraft]) -> Iterator[str]:
    """A word and a bare number may be anything that a sheet counts, such as “Siblings: 3”."""
    has_dice = any(cliche.written is Written.AS_DICE for cliche in cliches)
    styles = [cliche.written for cliche in cliches]
    for at, cliche in enumerate(cliches):
        if cliche.tags or cliche.doubt or cliche.written is Written.AS_DICE:
            continue
        is_afterthought = styles[0] is Written.BARE and set(styles[at : at + CLICHES]) == {Written.AS_FIELD}
        if has_dice or is_afterthought:
            yield f"{quoted(cliche.name)} was read as a cliché, though its number isn’t written like the others."


def doubt_about_line_above_cliches(block: Block) -> str:
    """Words between the name and the clichés may belong to either, if they are capitalised or run on into them."""
    first = block.stats[0]
    at = next(at for at, entry in enumerate(block.entries) if entry is first)
    if not at or first.field or first.head or first.line.after_blank or first.line.bullet:
        return ""
    above = block.entries[at - 1]
    if not above.is_plain or above.continues or not above.text or above.text[-1] in '.!?"”':
        return ""
    if quoted(above.text) in block.entries[0].doubt:  # It was a rival for the name, which has been said.
        return ""
    holds_dice = any(entry.is_plain and _FEW_DICE.search(entry.text) for entry in block.entries[:at])
    if not (is_titled(above.text) or first.text[:1].islower() or holds_dice):
        return ""
    return f"{quoted(above.text)} was read as text, not as the name or as part of the clichés below it."
