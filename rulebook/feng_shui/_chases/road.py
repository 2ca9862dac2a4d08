"""Who rides in what, who is chasing whom, and how near they are. Nothing here changes the table.

A player's table lacks hidden foes, so a vehicle's driver, or someone's vehicle, may be missing from it.
"""

from rulebook.feng_shui._chases import settings
from rulebook.feng_shui._circumstances import DRIVING as DRIVING
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiTable, able
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import HEROES, Presence


def is_wrecked(vehicle: FengShuiSheet, rules: Rules) -> bool:
    return vehicle.condition_points >= settings.WRECKED.of(rules)


def is_moving(table: FengShuiTable, key: str) -> bool:
    """Whether this is a vehicle that is still in the chase."""
    fighter = table.fighters.get(key)
    if fighter is None or fighter.presence is not Presence.IN or fighter.stopped:
        return False
    return table.sheets[key].is_vehicle and not is_wrecked(table.sheets[key], table.rules)


def moving(table: FengShuiTable) -> list[str]:
    return [key for key in table._vehicles() if is_moving(table, key)]


def is_in_use(table: FengShuiTable) -> bool:
    """Whether anyone is in a vehicle that can move."""
    return any(table.fighters[key].driver or occupants(table, key) for key in moving(table))


def in_the_chase(table: FengShuiTable, key: str, field: str = "") -> FengShuiSheet:
    """The sheet of a vehicle that is still moving."""
    if key not in table._vehicles():
        raise Refusal("That vehicle isn't here any more." if key else "Pick a vehicle.", field)
    if not is_moving(table, key):
        state = "wrecked" if is_wrecked(table.sheets[key], table.rules) else "out of the chase"
        raise Refusal(say("{} is {}.", table.sheets[key], state), field)
    return table.sheets[key]


def target(table: FengShuiTable, key: str) -> FengShuiSheet:
    """The sheet of a character or vehicle that can be attacked."""
    return in_the_chase(table, key) if key in table._garage else able(table, key)


def in_the_sights(table: FengShuiTable, who: str) -> list[str]:
    """The vehicles of other sides."""
    own = vehicle_of(table, who)
    return [key for key in moving(table) if key != own and table.fighters[key].side != table.fighters[who].side]


def vehicle_of(table: FengShuiTable, key: str) -> str:
    """Blank for someone on foot."""
    fighter = table.fighters.get(key)
    is_seated = fighter and fighter.vehicle and fighter.presence is Presence.IN
    return fighter.vehicle if fighter and is_seated and is_moving(table, fighter.vehicle) else ""


def driven_by(table: FengShuiTable, key: str) -> str:
    vehicle = vehicle_of(table, key)
    return vehicle if vehicle and table.fighters[vehicle].driver == key else ""


def at_the_wheel(table: FengShuiTable, vehicle: str) -> FengShuiSheet | None:
    """Up or not."""
    fighter = table.fighters.get(table.fighters[vehicle].driver) if vehicle in table.fighters else None
    is_seated = fighter and fighter.presence is Presence.IN and fighter.vehicle == vehicle
    return table.sheets[fighter.key] if fighter and is_seated else None


def driver_of(table: FengShuiTable, vehicle: str) -> FengShuiSheet | None:
    """One who is up."""
    driver = at_the_wheel(table, vehicle)
    return driver if driver and driver.is_up else None


def mook_drivers(table: FengShuiTable, vehicle: str) -> FengShuiSheet | None:
    """The group, where this card stands for a vehicle each."""
    driver = at_the_wheel(table, vehicle)
    return driver if driver and driver.is_mooks else None


def occupants(table: FengShuiTable, vehicle: str) -> list[str]:
    """The driver first."""
    inside = [key for key in table.present() if table.fighters[key].vehicle == vehicle]
    return sorted(inside, key=lambda key: key != table.fighters[vehicle].driver)


def with_drivers(table: FengShuiTable, *vehicles: str) -> list[str]:
    """Everyone whose numbers go into a roll against these, which may be characters too."""
    drivers = (table.fighters[key].driver for key in vehicles if key in table._garage and key in table.fighters)
    return [*vehicles, *filter(None, drivers)]


def dodger(table: FengShuiTable, target: str) -> FengShuiSheet | None:
    """Whoever can dodge for a target: a vehicle's driver, or else the target. Mooks never do."""
    sheet = driver_of(table, target) if target in table._garage else table.sheets[target]
    return sheet if sheet and not sheet.is_mooks else None


def answers_for(table: FengShuiTable, target: str) -> FengShuiSheet:
    """Whose rules meet a roll against a target: a vehicle's driver, or else the target."""
    return (driver_of(table, target) if target in table._garage else None) or table.sheets[target]


def evades(table: FengShuiTable, key: str) -> bool:
    """Of a vehicle, which is on its driver's side."""
    return (table.fighters[key].side == HEROES) == bool(table.fight and table.fight.heroes_evade)


def rivals(table: FengShuiTable, vehicle: str) -> list[str]:
    """The vehicles that this one pursues or evades."""
    return [key for key in moving(table) if evades(table, key) != evades(table, vehicle)]


def is_near(table: FengShuiTable, one: str, other: str) -> bool:
    """Of two vehicles. A blank one is someone on foot."""
    return not (one and other) or evades(table, one) == evades(table, other) or other in table.fighters[one].near


def is_within_reach(table: FengShuiTable, who: str, target: str) -> bool:
    """By hand. The target is a character or a vehicle."""
    own = vehicle_of(table, who)
    return not own or is_near(table, own, target if is_moving(table, target) else vehicle_of(table, target))


def has_a_boss(table: FengShuiTable, vehicle: str) -> bool:
    driver = at_the_wheel(table, vehicle)
    return driver is not None and driver.kind.is_boss


def limit_of(table: FengShuiTable, vehicle: str) -> int:
    """The Chase Points that put it out."""
    return (settings.BOSS_OUT if has_a_boss(table, vehicle) else settings.OUT).of(table.rules)


def impairment_of(table: FengShuiTable, vehicle: str) -> int:
    """From its Chase Points alone."""
    points = table.fighters[vehicle].chase_points
    if has_a_boss(table, vehicle) or mook_drivers(table, vehicle):
        return 0
    return 2 if points >= settings.BADLY_IMPAIRED.of(table.rules) else int(points >= settings.IMPAIRED.of(table.rules))


def added_impairment(table: FengShuiTable, driver: str, own: int) -> int:
    """What the vehicle takes off its driver's Driving, beyond their `own` impairment."""
    vehicle = driven_by(table, driver)
    return max(min(impairment_of(table, vehicle), settings.WORST_IMPAIRMENT.of(table.rules) - own), 0) if vehicle else 0
