"""A driver's and a vehicle's numbers as they stand."""

from enum import StrEnum

from rulebook.feng_shui import settings, values
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases import settings as chase_settings
from rulebook.feng_shui._circumstances import Circumstances, OnRoad
from rulebook.feng_shui.sheet import Effect, FengShuiSheet, NamedAttack, Stat, Until
from rulebook.feng_shui.state import FengShuiTable
from rulebook.feng_shui.values import Sum, either
from rulebook.rules import Rules

_ON_A_CARD = Circumstances(on_road=OnRoad.DRIVEN)


class Spec(StrEnum):
    """Each is the name of a sheet's field."""

    ACCELERATION = "acceleration"
    HANDLING = "handling"
    SQUEAL = "squeal"
    FRAME = "frame"
    CRUNCH = "crunch"


def spec(
    table: FengShuiTable,
    vehicle: FengShuiSheet,
    which: Spec,
    circumstances: Circumstances = _ON_A_CARD,
    instead: int | None = None,
) -> Sum:
    listed = Sum(which.capitalize(), getattr(vehicle, which) or 0)
    return _under_rules(table, vehicle.key, listed._or(instead), circumstances)


def bump(table: FengShuiTable, vehicle: FengShuiSheet, heaviest: int, circumstances: Circumstances) -> Sum:
    """What a ram that succeeds costs the rammer. `heaviest` is the highest Frame among its targets."""
    difference = max(heaviest - spec(table, vehicle, Spec.FRAME, circumstances).total, 0)
    return _under_rules(table, vehicle.key, Sum("Bump", difference), circumstances)


def _under_rules(table: FengShuiTable, vehicle: str, base: Sum, circumstances: Circumstances) -> Sum:
    """Its own and its driver's. The label of `base` is the number's name in a sentence."""
    if not (table.rules.revision and (driver := road.driver_of(table, vehicle))):
        return base
    roll = values._ruled(table, driver.key, circumstances)
    ruled: Sum = roll.rules.of_vehicle(driver.key, base.label, base, roll)
    return ruled


def listed_driving(sheet: FengShuiSheet, rules: Rules) -> Sum:
    for skill in sheet.skills:
        if skill.name.casefold() == road.DRIVING.casefold():
            return Sum(road.DRIVING, skill.value)
    if sheet.is_mooks:
        return Sum(road.DRIVING, sheet.attack)
    return Sum(f"{road.DRIVING} (unskilled)", settings.UNSKILLED.of(rules))


def driving(
    table: FengShuiTable, sheet: FengShuiSheet, instead: int | None = None, circumstances: Circumstances = _ON_A_CARD
) -> Sum:
    listed = listed_driving(sheet, table.rules)
    value = values.adjusted(table, sheet, None, listed._or(instead), False, circumstances)
    return values._with_chase_points(table, sheet, value)


def is_boost(effect: Effect, stat: Stat) -> bool:
    return effect.until is Until.NEXT_ATTACK and effect.stat is stat and not effect.sentence


def boosted(table: FengShuiTable, sheet: FengShuiSheet, value: Sum, stat: Stat) -> Sum:
    """What waits for the next attack counts for Driving too, on whichever side of the roll."""
    for effect in values.effects_on(table, sheet):
        if is_boost(effect, stat):
            value = value.plus(effect.change, effect.name)
    return value


def use_up_boost(table: FengShuiTable, vehicle: str) -> None:
    """The one to its driver's defence."""
    if driver := road.driver_of(table, vehicle):
        fighter = table.fighters[driver.key]
        fighter.effects = [effect for effect in fighter.effects if not is_boost(effect, Stat.DEFENSE)]


def defence(
    table: FengShuiTable, vehicle: str, instead: int | None, circumstances: Circumstances, first: bool = True
) -> Sum:
    """What a roll against this vehicle must reach. A boost counts only against the `first` roll of a volley."""
    driver = road.driver_of(table, vehicle)
    if driver is None:
        return Sum("no driver", either(instead, chase_settings.DRIVERLESS.of(table.rules)))
    value = driving(table, driver, instead, circumstances)
    return boosted(table, driver, value, Stat.DEFENSE) if first else value


def against_a_vehicle(table: FengShuiTable, instead: int | None) -> Sum:
    """What an attack on one has for damage, whatever the weapon."""
    return Sum("points", chase_settings.ATTACK_POINTS.of(table.rules))._or(instead)


def running_down(
    table: FengShuiTable, sheet: FengShuiSheet, typed: NamedAttack, circumstances: Circumstances, first: bool
) -> tuple[Sum, Sum]:
    """The attack value and the damage."""
    value = driving(table, sheet, typed.value, circumstances)
    crunch = spec(table, table.sheets[road.driven_by(table, sheet.key)], Spec.CRUNCH, circumstances, typed.damage)
    return boosted(table, sheet, value, Stat.ATTACK) if first else value, crunch
