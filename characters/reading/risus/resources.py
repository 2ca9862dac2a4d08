"""Lucky Shots, Questing Dice, health dice and Animus: numbers that look like clichés and aren't."""

import re

from characters.reading.lines import items
from characters.reading.risus.draft import AttributeDraft, RisusDraft

_NAMES = {
    "lucky_shots": r"lucky ?shots?|coups? de (?:chance|bol)|glückstreffer",
    "questing_dice": r"quest(?:ing)? di[c]?e|d[eé]s de quête",
    "health": r"health(?: di[c]?e)?",
    "sidekick_dice": r"sidekick dice",
    "budget": r"dice budget|starting dice",
    "light": r"light animus|animus light",
    "dark": r"dark animus|animus dark",
}
_BOX = r"(?:\[[ xX_]?\]|\([ xX_]?\)|[☐□▢◻☑☒■○◯●❏❑]|(?-i:O)(?=[O ]|$))"
_AMOUNT = r"[(\[]? ?x?(?:\d{1,4} ?/ ?)?(?P<number>\d{1,4})(?!\d)(?: ?(?:dice|die|d6|d)\b)?(?: ?[)\]])?"
_AFTER = re.compile(
    rf"(?: ?\((?P<about>[^\W\d][^()]{{2,}}+)\))?[ :=\t–—-]*+(?:{_AMOUNT}|(?P<boxes>(?>(?:{_BOX} ?)+)))", re.I
)
_POOL_NAMES = {**_NAMES, "light": _NAMES["light"] + "|light", "dark": _NAMES["dark"] + "|dark"}
_NAME = re.compile(
    r"(?:animus[ :=\t(]*+(?=light|dark|\d))?(?:[(\[]?(?P<before>\d{1,3})[)\]]? ?x? )?(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _POOL_NAMES.items())
    + r")\b",
    re.I,
)
_OPENS_LINE = re.compile(
    rf"(?:{'|'.join(_NAMES.values())}|animus)(?: ?[:=\t(\[☐□○]| x?\d| [-–—] | O+\b|$)"
    rf"|[(\[]?\d{{1,3}}[)\]]? ?x? (?:{'|'.join(_NAMES.values())})(?! \w)"
    r"|animus (?:light|dark|\d)|(?:light|dark): ?\d\d?$"
    r"|(?:light|dark)[: (]{1,3}\d\d?\)?[ ,;/\t]{1,3}(?:light|dark)[: (]{1,3}\d",
    re.I,
)
_QUEST_FIRST = re.compile(r"^(questing dice)[ :–—-]++([^\W\d][^()\[\]]*+)([(\[]\d\d?[)\]])$", re.I)
_BETWEEN = re.compile(r"[ \t,;/.)]*+(?:and )?")
_ATTRIBUTE = re.compile(
    r"(?: ?[(\[](?P<kind>active|reactive|social)?[, ]{0,2}(?P<rating>\d\d?)?[)\]])?(?: (?P<bare>\d\d?))?$", re.I
)


def is_resource(text: str) -> bool:
    return _OPENS_LINE.match(text) is not None


def resource_named(name: str) -> str | None:
    """The draft's field for a cliché that is really a resource."""
    return next((key for key, words in _NAMES.items() if re.fullmatch(words, name, re.I)), None)


def take_resources(draft: RisusDraft, text: str) -> str:
    """Put each resource that the text starts with on the draft, and return the rest."""
    at = 0
    text = _QUEST_FIRST.sub(r"\1 \3 \2", text)
    while name := _NAME.match(text, at):
        key = next(key for key in _NAMES if name[key])
        amount = None if name["before"] else _AFTER.match(text, name.end())
        if amount:
            boxes = len(re.findall(_BOX, amount["boxes"] or ""))
            setattr(draft, key, boxes or int(amount["number"]))
        elif name["before"]:
            setattr(draft, key, int(name["before"]))
        else:
            break
        between = _BETWEEN.match(text, (amount or name).end())
        at = between.end() if between else len(text)
        if key == "questing_dice":
            draft.quest = (amount and amount["about"]) or draft.quest
            if not draft.quest and not is_resource(text[at : at + 60]):
                draft.quest, at = _unwrapped(text[at:]), len(text)
        elif amount and amount["about"]:
            draft.set_aside(text[name.start() : amount.end()], "Partly understood")
    return text[at:].strip()


def _unwrapped(text: str) -> str:
    text = text.strip(" :–—-")
    return text[1:-1] if text[:1] == "(" and text[-1:] == ")" else text


def read_attributes(text: str, *, dark: bool) -> list[AttributeDraft]:
    attributes = []
    for item in items(text):
        if found := _ATTRIBUTE.search(item, max(1, len(item) - 30)):
            rating = found["rating"] or found["bare"]
            kind = (found["kind"] or "").lower()
            attributes.append(AttributeDraft(item[: found.start()], dark, kind, int(rating) if rating else None))
    return attributes
