"""A Risus character.

The data of every house rule is here, on or off, so that switching one never loses anything.
"""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rulebook import limits
from rulebook.limits import Count, DiceCount, LongText, ShortText
from rulebook.table import Item, Sheet

DIE_SIZES = (4, 6, 8, 10, 12, 20, 30)

Rating = Annotated[int, Meta(ge=1, le=limits.POOL_DICE, description=f"A cliché has 1 to {limits.POOL_DICE} dice.")]
Sides = Annotated[int, Meta(ge=min(DIE_SIZES), le=max(DIE_SIZES))]


class Tag(StrEnum):
    """The tags that some rule reads. A cliché may carry others."""

    BODY = "body"
    MIND = "mind"
    EXPERT = "expert"
    QUIRK = "quirk"
    NO_QUIRK = "no quirk"
    PHYSICAL = "physical"
    PALADIN = "paladin"


class Cliche(Item, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = ("rating", "current", "sides", "used")

    rating: Rating = 1
    current: DiceCount = 1
    sides: Sides = 6
    double_pump: bool = False
    tags: tuple[ShortText, ...] = ()
    gear: DiceCount = 0  # bonus dice
    gear_name: ShortText = ""
    place: Count = 0  # in a numbered pool, the 2 of "Body 2"; 0 comes after all that have a number
    used: bool = False  # rolled since its last advancement roll
    abilities: tuple[ShortText, ...] = ()  # the keys of worded rules that hold while it is rolled


class Animus(StrEnum):
    LIGHT = "light"
    DARK = "dark"


class AttributeKind(StrEnum):
    ACTIVE = "active"
    REACTIVE = "reactive"
    SOCIAL = "social"


class Attribute(Item, kw_only=True):
    """A Paladin's way of re-rolling dice."""

    pool: Animus = Animus.LIGHT
    kind: AttributeKind = AttributeKind.ACTIVE
    rating: Annotated[int, Meta(ge=0, le=max(DIE_SIZES))] = 2


class Call(Struct, frozen=True):
    """A check that the GM has asked for."""

    target: Count | None = None
    matches: DiceCount = 0
    method: ShortText = ""
    reason: ShortText = ""


class RisusSheet(Sheet, kw_only=True):
    PARTS: ClassVar[str] = "cliches"
    PLAY: ClassVar[tuple[str, ...]] = (
        *Sheet.PLAY,
        *("lucky_shots", "questing_dice", "earned", "health", "light", "dark"),
        *("easings", "mishaps", "setbacks", "complications", "call", "standing"),
    )

    cliches: list[Cliche] = []
    hook: LongText = ""
    tale: LongText = ""
    lucky_shots: Count = 0
    lucky_shots_max: Count = 0
    questing_dice: Count = 0
    questing_dice_max: Count = 0
    quest: ShortText = ""
    sidekick_dice: Count = 0  # dice of sidekicks that this character has bought
    sidekick_of: ShortText = ""  # whose sidekick this character is
    budget: Count | None = None  # in place of the campaign's, as for a sidekick
    earned: int = 0  # what advancement has added to the budget, at six points a die
    grunts: bool = False  # a horde played as one foe
    call: Call | None = None
    standing: Annotated[int, Meta(ge=0, le=1)] = 1  # 0 once a worded rule has put them down

    # Health dice. `starting_dice` is fixed when the sheet is made; `health_max` overrides the formula.
    starting_dice: Count = 0
    health_max: Rating | None = None
    health: DiceCount = 1

    # The Drama Die
    important: bool = False
    easings: list[str] = []  # banked, each with its note
    mishaps: list[str] = []  # Dramatic Failures that await the GM's pick, as the cliché rolled, or "" in combat
    setbacks: Count = 0  # exchanges still to be rolled with a die fewer
    complications: list[str] = []

    # Animus. A Paladin is someone with a cliché tagged so.
    light_start: Count | None = None  # None is the usual split
    dark_start: Count | None = None
    light: Count = 0
    dark: Count = 0
    attributes: list[Attribute] = []

    def cliche(self, key: str) -> Cliche | None:
        for cliche in self.cliches:
            if cliche.key == key:
                return cliche
        return None

    def tagged(self, tag: str) -> list[Cliche]:
        return [cliche for cliche in self.cliches if tag in cliche.tags]
