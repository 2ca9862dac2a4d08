"""The labels that sheets of any game use, and how a label is told from its value."""

import re
from collections.abc import Mapping
from enum import Enum, auto

from characters.reading.lines import fold


class Common(Enum):
    NAME = auto()
    DESCRIPTION = auto()
    NOTES = auto()
    COUNTER = auto()
    DETAIL = auto()
    """Something that a sheet has no field for, such as an age. It goes in the notes, label and all."""


def spellings(field: Enum, words: str) -> dict[str, Enum]:
    return {word.strip(): field for word in words.split(",")}


# In order of preference, for a table that has more than one of them.
NAME_LABELS = (
    *("name", "character name", "char name", "full name", "npc name", "monster name", "foe name"),
    *("nom", "nombre", "nome", "naam", "names", "character", "personnage", "charakter", "personaje"),
    *("npc", "pc", "pnj", "nsc", "gmc", "monster", "foe", "enemy", "villain", "hero", "who"),
)

# A bare “Advancement” usually heads what a character may take, and not what they have.
_ADVANCEMENTS = ("advancement taken", "advancements taken")

COMMON_LABELS: dict[str, Enum] = {
    **dict.fromkeys(NAME_LABELS[:16], Common.NAME),
    **dict.fromkeys(("npc", "pc", "pnj", "nsc", "gmc", "monster"), Common.NAME),
    **spellings(
        Common.DESCRIPTION,
        "description, desc, descr, beschreibung, descripcion, descrizione, descricao, appearance, "
        "physical description, character description, aussehen, apparence, concept, looks",
    ),
    **spellings(Common.COUNTER, "counter, counters"),
    **spellings(Common.NOTES, "notes, note, gm notes, notizen, remarques, notas, comments, comment"),
    **spellings(
        Common.DETAIL,
        "age, alter, height, weight, sex, gender, race, species, class, level, player, played by, joueur, "
        "spieler, quote, quotes, motto, personality, goal, goals, motivation, tactics, habitat, treasure, loot, "
        "source, page, chapter, xp, experience, occupation, alias, aka, archetype, juncture, wealth, faction, "
        "languages, money, gold, cash, special, born, hair, eyes, campaign, setting, relationships, "
        "number appearing, no appearing, location, alignment, hp, hit points, armor, armour, author, date",
    ),
    **dict.fromkeys(_ADVANCEMENTS, Common.DETAIL),
}

_DETAILS = "|".join(label for label, field in COMMON_LABELS.items() if field is Common.DETAIL)
# After a bare space the label could be the end of the name, as in “Solid Gold: The Robot”.
_DETAIL_AFTER_NAME = re.compile(rf"(?:[,;] |\t| [-–—/] | (?=player|age|archetype))(?=(?:{_DETAILS}) ?:)", re.I)
_LABEL_END = re.compile(r" ?[:=\t] ?| [-–—] ")
_CREDIT = re.compile(
    r"((?=[A-Z])(?i:(?:submitted|contributed|created|written|posted|designed|converted|adapted|illustrated|drawn"
    r"|played|sent in|art|artwork) by|by|thanks to|copyright)|©):? ((?:© )?(?:\d{4} )?[A-Z@][^()\[\]]{0,60}+)(?<! \d)"
)


def _reads_like_a_credit(text: str) -> bool:
    """With no colon to mark it as one."""
    return ":" not in text and _CREDIT.fullmatch(text) is not None


def split_label(text: str, labels: Mapping[str, Enum]) -> tuple[Enum, str, str] | None:
    """The field, the label as written and the value, if the text starts with a known label."""
    if credit := _CREDIT.fullmatch(text):
        return Common.DETAIL, credit[1], credit[2]
    found = _LABEL_END.search(text, 0, 60)
    label, value = (text[: found.start()], text[found.end() :]) if found else (text, "")
    if len(label) > 60:
        return None
    # A remark may follow the label, as in "Clichés (10 dice):".
    bare = re.sub(r"\([^()]*+\)$", "", label) if found and found[0].strip() == ":" else label
    field = labels.get(fold(label)) or labels.get(fold(bare))
    return None if field is None else (field, label, value.lstrip(":\t "))
