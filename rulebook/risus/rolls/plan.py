"""Everything that is chosen before a roll."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct, structs

from rulebook.limits import POOL_DICE, Count, DiceCount, DiceModifier, ShortText

NOBODY = "gm"  # stands for a character's key when the GM rolls so many dice
NO_CLICHE = "none"  # stands for a cliché's key when the GM allows so many dice


class Kind(StrEnum):
    CHECK = auto()
    CONTEST = auto()  # a single-action conflict
    COMBAT = auto()


class Effort(Struct, kw_only=True, frozen=True, omit_defaults=True):
    """What one character puts into a roll. Every field after the cliché belongs to a rule: see `Rule.fields`."""

    cliche: ShortText = ""
    dice: DiceCount = 2  # with no cliché
    modifier: DiceModifier = 0
    no_tools: bool = False
    no_gear: bool = False
    lucky: DiceCount = 0
    questing: DiceCount = 0
    pump: DiceCount = 0
    inappropriate: bool = False
    penalty: DiceCount = 0
    easing: ShortText = ""
    quirks: tuple[ShortText, ...] = ()
    hindrances: tuple[ShortText, ...] = ()
    light: DiceCount = 0
    dark: DiceCount = 0
    animus_only: bool = False
    ticks: tuple[ShortText, ...] = ()
    gm_ticks: tuple[ShortText, ...] = ()
    offers: tuple[ShortText, ...] = ()
    spend: Annotated[int, Meta(ge=1, le=POOL_DICE)] = 1  # on an offer whose cost varies


class Terms(Struct, kw_only=True, frozen=True, omit_defaults=True):
    """What is declared about the whole roll."""

    # A target is either a step of the scale (0 for none) or typed. `shown` is the typed one as the form
    # last drew it, which tells which of the two was touched since.
    step: Count | None = None
    target: Count | None = None
    shown: Count | None = None
    matches: DiceCount = 0
    method: ShortText = ""
    harm: ShortText = ""

    @property
    def is_step(self) -> bool:
        return self.target is None or (self.step is not None and self.target == self.shown)

    @property
    def goal(self) -> int | None:
        return (self.step or None) if self.is_step else self.target


class Plan(Struct, frozen=True):
    """Whoever has no entry in `efforts` makes their usual one."""

    kind: Kind
    actor: str
    opponent: str
    efforts: dict[str, Effort]
    terms: Terms
    rivals: tuple[str, ...] = ()  # a single-action conflict's third and later sides

    def with_effort(self, key: str, effort: Effort) -> "Plan":
        return structs.replace(self, efforts=self.efforts | {key: effort})
