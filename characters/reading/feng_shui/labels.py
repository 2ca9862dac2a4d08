"""The labels of a Feng Shui stat block, and the words for kinds of character."""

import re
from enum import Enum, auto

from characters.reading.labels import COMMON_LABELS, Common, spellings
from characters.reading.lines import fold
from rulebook.feng_shui.sheet import Kind


class Field(Enum):
    WEAPONS = auto()
    DAMAGE = auto()
    SKILLS = auto()
    SCHTICKS = auto()
    NAMED_ATTACK = auto()
    KIND = auto()
    SECTION = auto()
    """A heading such as “Featured Foes”, which gives the kind of those under it."""
    STATS = auto()
    VEHICLE = auto()


# Details that have a field of their own, by the field's name.
_BACKGROUND = {
    "archetype": "archetype",
    **dict.fromkeys(("melodramatic hook", "melodramatic hooks", "hook"), "hook"),
    **dict.fromkeys(("attuned sites", "attuned site", "attuned to", "attunement", "attunements"), "sites"),
    **dict.fromkeys(("feng shui sites", "feng shui site", "attuned feng shui sites"), "sites"),
}

LABELS: dict[str, Enum] = {
    **COMMON_LABELS,
    **dict.fromkeys(_BACKGROUND, Common.DETAIL),
    **spellings(
        Common.DETAIL,
        "background, gear, equipment, vehicle, vehicles, resistance, resistances, "
        "wounds, wound points, marks of death, advancement, awesoming up",
    ),
    **spellings(Field.WEAPONS, "weapons, weapon, armes, arme, waffen, attacks, wpn, wpns, armed with"),
    **spellings(Field.DAMAGE, "damage, dmg, dam, damage value, degats, schaden"),
    **spellings(Field.SKILLS, "skills, skill, other skills, competences"),
    **spellings(
        Field.SCHTICKS,
        "schticks, schtick, shticks, shtick, bonus schticks, foe schticks, gun schticks, sorcery schticks, "
        "martial arts schticks, creature schticks, driving schticks, fu powers, powers, abilities",
    ),
    **spellings(Field.NAMED_ATTACK, "named attack, named attacks"),
    **spellings(Field.KIND, "kind, type, foe type, rank, role, category"),
    **spellings(
        Field.STATS,
        "stats, statistics, attributes, action values, avs, stat block, game stats, combat, combat stats, numbers",
    ),
}

INNER_LABEL = re.compile(r"(?<=[.,;)\]\t\d/]) ?(?=(?i:weapons?|skills|sc?hticks?|description|notes|resistances?) ?:)")
SKILL = re.compile(
    r"(?:info\b.*+|deceit|detective|driving|fix[- ]?it|gambling|intimidation|intrusion|journalism|leadership"
    r"|medicine|police|sabotage|seduction|notice|will|willpower|strength|constitution|melodrama"
    r"|stealth|sneak(?:ing)?|acrobatics|athletics|climbing|swimming|riding|pilot(?:ing)?|hacking|tracking|survival"
    r"|perception|persuasion|charm|disguise|streetwise|investigation|cooking)",
    re.I,
)

_KINDS = {
    **dict.fromkeys(("hero", "player character"), Kind.HERO),
    **dict.fromkeys(("ally", "supporting character"), Kind.ALLY),
    **dict.fromkeys(("featured foe", "featured", "named foe", "ff"), Kind.FEATURED),
    "boss": Kind.BOSS,
    **dict.fromkeys(("uber boss", "uberboss", "ueber boss"), Kind.UBER_BOSS),
    **dict.fromkeys(("mook", "mooks", "mook group"), Kind.MOOKS),
}
SECTIONS: dict[str, Kind | None] = {
    "heroes": Kind.HERO,
    "allies": Kind.ALLY,
    "featured foes": Kind.FEATURED,
    "bosses": Kind.BOSS,
    "uber bosses": Kind.UBER_BOSS,
    "mooks": Kind.MOOKS,
    **dict.fromkeys(("foes", "villains")),  # They give no kind, but end “Heroes”.
}


def kind_named(text: str) -> Kind | None:
    return _KINDS.get(fold(text))
