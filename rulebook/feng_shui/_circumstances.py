"""What a number is being worked out for, so that a rule can hold in one case and not in another."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from rulebook import limits
from rulebook.feng_shui.sheet import UNARMED as UNARMED
from rulebook.feng_shui.sheet import FengShuiSheet, Weapon

RANGED, CLOSE = "ranged", "close"
DRIVING = "Driving"
WOUND, CHASE_POINT, CONDITION_POINT = "wound", "Chase Point", "Condition Point"  # the units of harm
_RANGED_SKILLS = ("guns", "sorcery")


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
    # Nothing is rolled in these either, but they cost shots.
    RELOADING = "reloading"
    BOOSTING = "boost"
    DODGING = "dodge"  # only its cost, which the attack doesn't know
    OTHER_ACTION = "action"


class OnRoad(StrEnum):
    """What a vehicle has to do with a roll."""

    NOTHING = ""
    DRIVEN = "driven"  # its driver's card, or their Initiative
    STEERING = "steering"  # any manoeuvre but a ram
    RAMMING = "ramming"
    ATTACKED = "attacked"
    RUNNING_DOWN = "running down"
    CRASH = "crash"


class Uses(Struct, frozen=True, omit_defaults=True):
    """What a form says of the worded rules in its roll. Each box and offer starts with the key of whose it is."""

    ticks: tuple[limits.ShortText, ...] = ()
    offers: tuple[limits.ShortText, ...] = ()
    spend: Annotated[int, Meta(ge=1, le=limits.POOL_DICE)] = 1  # on each offer whose cost varies
    by_player: bool = False  # who can't speak for the other side, and can't see a foe's secret boxes
    has_no_form: bool = False  # as with a free attack, so everything is asked


NO_FORM = Uses(has_no_form=True)


class Circumstances(Struct, frozen=True):
    """As seen by whoever has the number. For one who is `defending`, the weapon and skill are the opponent's."""

    kind: RollKind = RollKind.NONE
    opponents: tuple[FengShuiSheet, ...] = ()
    weapon: Weapon | None = None
    skill: str = ""
    defending: bool = False
    # Only worded rules ask about the rest.
    reach: str = ""  # RANGED or CLOSE, if the roll says which
    heads: int = 1  # the targets of an attack, counting each mook
    is_stunt: bool = False
    dodgers: tuple[str, ...] = ()
    has_attack_skill: bool = False  # it is a check with one
    uses: Uses = NO_FORM
    asked: tuple[str, ...] = ()  # targets who choose their own offers
    fortune: tuple[str, ...] = ()  # who will pay for a Fortune die
    blow: int = 0  # how many of this volley's rolls at this target come before it
    is_follow_up: bool = False  # it isn't a volley's first roll
    on_road: OnRoad = OnRoad.NOTHING  # where vehicles are the targets, the opponents are their drivers
    rules: Any = None  # the `RollRules` that all of this roll's numbers share

    @property
    def is_check(self) -> bool:
        """A hazard has a skill only where it allows a defence roll."""
        return bool(self.skill) if self.kind is RollKind.HAZARD else self.kind is RollKind.CHECK and not self.defending

    @property
    def is_manoeuvre(self) -> bool:
        return self.on_road in (OnRoad.STEERING, OnRoad.RAMMING)

    @property
    def is_blow(self) -> bool:
        """Whether its Outcome goes into harm to its targets."""
        return self.kind is RollKind.ATTACK or self.is_manoeuvre

    @property
    def is_at_vehicles(self) -> bool:
        return self.is_manoeuvre or self.on_road is OnRoad.ATTACKED

    @property
    def units(self) -> tuple[str, ...]:
        """Of the harm that it can do."""
        if self.is_at_vehicles:
            return CHASE_POINT, CONDITION_POINT
        return (WOUND,) * (self.kind in (RollKind.ATTACK, RollKind.HAZARD))

    @property
    def uses_driving(self) -> bool:
        if self.kind is RollKind.ATTACK:
            return self.on_road is (OnRoad.ATTACKED if self.defending else OnRoad.RUNNING_DOWN)
        return self.on_road is OnRoad.DRIVEN or self.skill.casefold() == DRIVING.casefold()

    @property
    def is_ranged(self) -> bool:
        if self.reach:
            return self.reach == RANGED
        return self.skill.casefold() in _RANGED_SKILLS or bool(self.weapon and self.weapon.is_gun)

    def is_made(self, way: str) -> bool:
        """`way` is a skill's or a weapon's name, RANGED, CLOSE or UNARMED."""
        if way not in (RANGED, CLOSE, UNARMED):
            return way.casefold() in (self.skill.casefold(), self.weapon and self.weapon.name.casefold())
        if self.kind not in (RollKind.ATTACK, RollKind.NONE):
            return False
        return self.is_ranged if way == RANGED else not (self.is_ranged or (way == UNARMED and self.weapon))

    def for_target_of(self, roller: FengShuiSheet) -> "Circumstances":
        """The same roll, from the other side."""
        return structs.replace(self, opponents=(roller,), defending=True)


NO_ROLL = Circumstances()
IN_UP_CHECK = Circumstances(RollKind.UP_CHECK)
IN_DEATH_CHECK = Circumstances(RollKind.DEATH_CHECK)
IN_INITIATIVE = Circumstances(RollKind.INITIATIVE)
