"""Vehicles for the scratch table, when its sentence is about a chase."""

from itertools import combinations

from rulebook.feng_shui._chases import points, sheets
from rulebook.feng_shui._circumstances import CHASE_POINT, WOUND, OnRoad
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.chase_words import HealPoints, InChase, OnTheRoad, Points, TakePoints
from rulebook.feng_shui._sentences.effects import WoundChange
from rulebook.feng_shui._sentences.number_words import OF_POINTS, Named, Number, NumberChange
from rulebook.feng_shui._sentences.roll_words import NumberOf
from rulebook.feng_shui.state import FengShuiFighter, FengShuiTable
from rulebook.sentences._tree import Moment, Node, Sentence

_OF_A_RAM = (Number.CRUNCH, Number.FRAME, Number.BUMP)
_FRAMES_APART = 2  # so that there is a Bump to change
_TELLING = (OnRoad.CRASH, OnRoad.ATTACKED, OnRoad.RAMMING, OnRoad.STEERING, OnRoad.DRIVEN)
_AT = {
    **dict.fromkeys((moments.RAMS, moments.IS_RAMMED, moments.TAKES_CONDITION_POINTS), OnRoad.RAMMING),
    moments.TAKES_CHASE_POINTS: OnRoad.STEERING,
    moments.CRASHES: OnRoad.CRASH,
}


def roll_on_the_road(sentence: Sentence) -> OnRoad:
    """The one that shows it best. DRIVEN is for a sentence that needs a vehicle, but no roll of a chase."""
    ways = set(map(_way_of, sentence.walk()))
    found = next((way for way in _TELLING if way in ways), OnRoad.NOTHING)
    is_attack = sentence.moment and sentence.moment.occasion in (moments.HITS, moments.MISSES)
    if is_attack and found in (OnRoad.RAMMING, OnRoad.STEERING):
        return OnRoad.ATTACKED
    is_driving = any(getattr(node, "of", None) == Named(Number.DRIVING) for node in sentence.walk())
    return OnRoad.STEERING if is_driving and found is OnRoad.DRIVEN else found


def _way_of(node: Node) -> OnRoad:
    match node:
        case Moment(occasion=occasion):
            return _AT.get(occasion, OnRoad.NOTHING)
        case OnTheRoad(ways=ways):
            return ways[0]
        case NumberChange(of=of) if of.number in OF_POINTS:
            return OnRoad.RAMMING if of.number in _OF_A_RAM else OnRoad.STEERING
        case NumberChange(of=of) | NumberOf(of=of) if of.number in (Number.ACCELERATION, *OF_POINTS):
            return OnRoad.DRIVEN
        case WoundChange(unit=unit) if unit != WOUND:
            return OnRoad.STEERING if unit == CHASE_POINT else OnRoad.RAMMING
    return OnRoad.DRIVEN if isinstance(node, InChase | Points | TakePoints | HealPoints) else OnRoad.NOTHING


def vehicle_of(key: str) -> str:
    return f"{key} vehicle"


def give_vehicles(table: FengShuiTable, drivers: list[str], light: str = "") -> None:
    """All alike and all near, but for a lower Frame for the driver who is `light`."""
    for key in drivers:
        driver, vehicle = table.sheets[key], sheets.blank(vehicle_of(key), table.sheets[key].shelf)
        vehicle.name, vehicle.template = f"The {driver.name.lower()}’s car", None
        vehicle.frame -= _FRAMES_APART * (key == light)
        sheets.complete(vehicle, table.rules)
        table.sheets[vehicle.key] = vehicle
        table.fighters[vehicle.key] = FengShuiFighter(key=vehicle.key, position=len(table.fighters), arranged=True)
        points.seat(table, key, vehicle.key, drives=True)
    for one, other in combinations(map(vehicle_of, drivers), 2):
        points.set_gap(table, one, other, near=True)
