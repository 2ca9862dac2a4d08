"""The labels of a Risus sheet."""

import re
from enum import Enum, auto

from characters.reading.labels import COMMON_LABELS, Common, spellings


class Field(Enum):
    CLICHES = auto()
    MORE_CLICHES = auto()
    """A label that one sheet may have several of."""
    HOOK = auto()
    TALE = auto()
    TOOLS = auto()
    SIDEKICK = auto()
    SIDEKICK_OF = auto()
    RESOURCE = auto()
    QUEST = auto()
    LIGHT_ATTRIBUTES = auto()
    DARK_ATTRIBUTES = auto()
    TRAITS = auto()


LISTS = (Field.CLICHES, Field.MORE_CLICHES)
NO_CLICHES = "none"

LABELS: dict[str, Enum] = {
    **COMMON_LABELS,
    **spellings(Common.DETAIL, "total, total dice, dice total, dice spent, points, cost"),
    **spellings(Field.CLICHES, "cliches, clichees, cliche s, klischees, klischee s, клише, risus cliches, risus stats"),
    **spellings(
        Field.MORE_CLICHES,
        "cliche, clichee, klischee, primary cliche, secondary cliche, secondary cliches, other cliches, primary, "
        "secondary, tertiary, main cliche, stats, statistics, skills, abilities, traits, quirk, quirks, "
        "stat block, game stats, attributes",
    ),
    **spellings(
        Field.HOOK,
        "hook, hooks, flaw, flaws, weakness, weaknesses, accroche, travers, defaut, point faible, talon d achille, "
        "aufhanger, haken, schwache, macke, gancho, hook and tale, hook tale, tale hook, hooks and tales",
    ),
    **spellings(
        Field.TALE,
        "tale, tales, background, backstory, back story, history, bio, biography, story, histoire, historique, "
        "recit, geschichte, hintergrund, vorgeschichte, historia",
    ),
    **spellings(
        Field.TOOLS,
        "tools, tool, tools of the trade, tools of trade, proper tools, tott, gear, equipment, items, inventory, "
        "possessions, weapons, weapon, stuff, bonus dice gear, bonus die gear, bonus gear, bonus items, "
        "magic items, outils, equipement, materiel, ausrustung, werkzeug, werkzeuge, handwerkszeug, "
        "equipo, herramientas",
    ),
    **spellings(
        Field.SIDEKICK,
        "sidekick, sidekicks, shieldmate, shieldmates, shield mate, sidekicks and shieldmates, companion, "
        "familiar, pet, mount, acolyte, handlanger",
    ),
    **spellings(Field.QUEST, "quest"),
    **spellings(Field.LIGHT_ATTRIBUTES, "light attributes, light attribute"),
    **spellings(Field.DARK_ATTRIBUTES, "dark attributes, dark attribute"),
    **spellings(Field.TRAITS, "marked as, type"),
    **spellings(Field.SIDEKICK_OF, "sidekick of"),
}

# A label in the middle of a line. "Captain Hook:" is a name, so most need punctuation before them.
INNER_LABEL = re.compile(
    r"(?<=[^\s]) (?=(?:Description|Beschreibung|Clich[eé]s|Klischees|DESCRIPTION|CLICH[EÉ]S) ?:)"
    r"|(?<=[.,;)\]\t]) ?(?=(?i:description|clich[eé]s?|hooks?|tale|tools(?: of the trade)?|notes?"
    r"|(?:bonus )?(?:gear|items)|equipment|lucky shots?|questing dice|health(?: dice)?|animus|sidekick) ?:)"
)
