"""The words of a chase. A vehicle's numbers and points are changed through its driver."""

from functools import partial
from typing import Any

from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, OnRoad
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.effects import Sized, add_harm
from rulebook.feng_shui._sentences.number_words import OF_POINTS, Named, Number
from rulebook.feng_shui.state import FengShuiTable
from rulebook.sentences._amounts import measured
from rulebook.sentences._grammar import Words
from rulebook.sentences._predicates import Not
from rulebook.sentences._tree import Amount, Need, Scope, Test, Who

WORDS = Words(heading="Chases")

PURSUING, EVADING, DRIVING, RIDING = "pursuing", "evading", "driving", "in a vehicle"
_ROLES = {
    PURSUING: "are in a vehicle that pursues",
    EVADING: "are in a vehicle that evades",
    DRIVING: "are at the wheel of a vehicle",
    RIDING: "have a seat in a vehicle",
}


class InChase(Test, frozen=True):
    NEEDS = Need.TABLE

    who: Who
    role: str

    def read(self, at: Any) -> bool:
        key = at.key_of(self.who)
        vehicle = road.driven_by(at.table, key) if self.role == DRIVING else road.vehicle_of(at.table, key)
        if not vehicle or self.role in (DRIVING, RIDING):
            return bool(vehicle)
        return road.evades(at.table, vehicle) == (self.role == EVADING)

    def says(self) -> str:
        return self.who.does(_ROLES[self.role])


class OnTheRoad(Scope, frozen=True):
    ways: tuple[OnRoad, ...]
    is_defending: bool
    words: str

    def read(self, at: Any) -> bool:
        return bool(at.circumstances.on_road in self.ways and at.circumstances.defending == self.is_defending)

    def says(self) -> str:
        return self.words


class Points(Amount, frozen=True):
    """Of the vehicle that they are in."""

    NEEDS = Need.TABLE

    unit: str
    who: Who

    def read(self, at: Any) -> int:
        key = at.key_of(self.who)
        return points_of(at.table, key if key in at.table._garage else road.vehicle_of(at.table, key), self.unit)

    def says(self) -> str:
        return f"the {self.unit}s of {self.who.whose} vehicle"


class TakePoints(Sized, frozen=True):
    """Only a driver does, or a rule on everyone would harm a vehicle once for each seat."""

    unit: str

    def has_room(self, at: Any, sheet: Any) -> bool:
        return bool(road.driven_by(at.table, sheet.key))

    def happen(self, at: Any, key: str) -> None:
        at.acts.take_points(at, key, self.unit, self.size)

    def says(self, who: Who) -> str:
        return f"add {measured(self.amount, self.unit, f'{self.unit}s')} to the vehicle that {_drive(who)}"


class HealPoints(Sized, frozen=True):
    unit: str

    def has_room(self, at: Any, sheet: Any) -> bool:
        vehicle = road.driven_by(at.table, sheet.key)
        return bool(vehicle and (points_of(at.table, vehicle, self.unit) or sheet.key == at.victim))

    def happen(self, at: Any, key: str) -> None:
        at.acts.heal_points(at, key, self.unit, self.size)

    def says(self, who: Who) -> str:
        return f"clear {measured(self.amount, self.unit, f'{self.unit}s')} from the vehicle that {_drive(who)}"


def points_of(table: FengShuiTable, vehicle: str, unit: str) -> int:
    if vehicle not in table.fighters:
        return 0
    return table.fighters[vehicle].chase_points if unit == CHASE_POINT else table.sheets[vehicle].condition_points


def _drive(who: Who) -> str:
    return "you drive" if who is Who.YOU else "they drive"


for _number in (Number.ACCELERATION, *OF_POINTS):
    WORDS.fixed("numbered", Named(_number), _number.value)

for _role in _ROLES:
    WORDS.add("test", partial(InChase, role=_role), f"~{{someone}} are {_role}")
    WORDS.add("test", lambda who, role=_role: Not(InChase(who, role)), f"~{{someone}} are not {_role}")
    WORDS.fixed("test", InChase(Who.YOU, _role), "~" * (_role in (DRIVING, RIDING)) + _role)

_MANOEUVRES, _SPELT = (OnRoad.STEERING, OnRoad.RAMMING), "(manoeuvres|maneuvers)"
WORDS.fixed("scope", OnTheRoad((OnRoad.CRASH,), True, "when facing a crash"), "against crashes", "in a crash")
WORDS.fixed("scope", OnTheRoad(_MANOEUVRES, False, "in a manoeuvre of your own"), f"~on {_SPELT}")
WORDS.fixed("scope", OnTheRoad(_MANOEUVRES, True, "when facing a manoeuvre"), f"~against {_SPELT}")
WORDS.fixed("scope", OnTheRoad((OnRoad.RAMMING,), False, "in a ram of your own"), "~on rams", "(when|while) ramming")
WORDS.fixed("scope", OnTheRoad((OnRoad.RAMMING,), True, "when facing a ram"), "~against rams")
WORDS.fixed("scope", OnTheRoad((OnRoad.ATTACKED,), False, "when attacking a vehicle"), "~against vehicles")

WORDS.fixed("happening", moments.RAMS, "ram")
WORDS.fixed("happening", moments.IS_RAMMED, "(are|get) rammed")
WORDS.fixed("happening", moments.CRASHES, "crash")

for _unit in (CHASE_POINT, CONDITION_POINT):
    _units = f"{_unit}s"
    WORDS.fixed("happening", moments.TAKING[_unit], f"~(take|suffer) {_units}")
    WORDS.add("named", partial(Points, _unit), f"{{whose}} {_units}", examples=[f"your {_units}"])
    WORDS.fixed("counted", Points(_unit, Who.YOU), _units)
    add_harm(WORDS, _unit, _units, lambda amount, unit=_unit: TakePoints(unit, amount=amount))
    WORDS.add(
        "effect",
        lambda amount, unit=_unit: HealPoints(unit, amount=amount),
        f"(heal|recover|repair) {{some}} {_units}",
        f"(heal|recover|repair) {_units} equal to {{amount}}",
        examples=[f"heal 5 {_units}"],
    )
