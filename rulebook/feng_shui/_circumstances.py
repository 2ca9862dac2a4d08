"""What a number is being worked out for, so that a rule can hold in one case and not in another."""

from enum import StrEnum

from msgspec import Struct

from rulebook.feng_shui.sheet import FengShuiSheet, Weapon


class RollKind(StrEnum):
    """These don't overlap: an attack is never a check, and nor is an Up, Death or Reload check."""

    NONE = "none"  # nothing is being rolled, as on a card
    ATTACK = "attack"
    CHECK = "check"
    HAZARD = "hazard"
    UP_CHECK = "Up Check"
    DEATH_CHECK = "Death Check"
    RELOAD_CHECK = "Reload check"
    INITIATIVE = "Initiative"


class Circumstances(Struct, frozen=True):
    """As seen by whoever has the number. For one who is `defending`, the weapon and skill are the opponent's."""

    kind: RollKind = RollKind.NONE
    opponents: tuple[FengShuiSheet, ...] = ()
    weapon: Weapon | None = None
    skill: str = ""
    defending: bool = False

    def for_target_of(self, roller: FengShuiSheet) -> "Circumstances":
        """The same roll, from the other side."""
        return Circumstances(self.kind, (roller,), self.weapon, self.skill, defending=True)


NO_ROLL = Circumstances()
IN_HAZARD = Circumstances(RollKind.HAZARD, defending=True)
IN_UP_CHECK = Circumstances(RollKind.UP_CHECK)
IN_DEATH_CHECK = Circumstances(RollKind.DEATH_CHECK)
IN_INITIATIVE = Circumstances(RollKind.INITIATIVE)
