"""The example campaign's chase."""

from rulebook.action import Action
from rulebook.example import ExampleCharacter, ExampleFight, _Encore
from rulebook.feng_shui._chases.arranging import ArrangeChase
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, Skill, Weapon
from rulebook.feng_shui.state import FengShuiTable
from rulebook.table import Shelf
from rulebook.viewer import GM


def _vehicle(name: str, shelf: Shelf, numbers: tuple[int, int, int], description: str) -> ExampleCharacter:
    """`numbers` are Acceleration, Handling and Frame."""
    sheet = FengShuiSheet(key=name.lower().replace(" ", "-"), name=name, shelf=shelf, kind=Kind.VEHICLE)
    sheet.acceleration, sheet.handling, sheet.frame = numbers
    return ExampleCharacter(sheet, description)


_LOW_GEAR = FengShuiSheet(
    key="low-gear",
    name="Low Gear",
    shelf=Shelf.BESTIARY,
    kind=Kind.FEATURED,
    attack_skill="Martial Arts",
    attack=12,
    defense=12,
    weapons=[Weapon(key="tyre-iron", name="Tyre iron", damage=10, concealment=3)],
    skills=[Skill(key="driving", name="Driving", value=12)],
)
_COURIERS = FengShuiSheet(
    key="couriers", name="Couriers", shelf=Shelf.BESTIARY, kind=Kind.MOOKS, attack=8, speed=5, toughness=0, group_size=3
)


def _take_seats(table: FengShuiTable) -> Action:
    return ArrangeChase().settled(table, GM)


CHASE = _Encore(
    ExampleFight(
        "The Coast Road",
        "The bell is on the truck, and the road has more bends than guard rails. At the lighthouse they are away.",
        ("low-gear", "miss-tally", "couriers", "salvage-truck", "scooters"),
    ),
    (
        _vehicle("Noodle Van", Shelf.PARTY, (7, 7, 7), "Little Heron's cousin wants it back by breakfast."),
        _vehicle("Salvage Truck", Shelf.BESTIARY, (5, 5, 8), "It drips all the way, even on a dry night."),
        _vehicle("Scooters", Shelf.BESTIARY, (8, 8, 1), "Two-stroke, and audible from the next island."),
        ExampleCharacter(_LOW_GEAR, "Has never been seen to brake, or to hurry."),
        ExampleCharacter(_COURIERS, "They sign for everything."),
    ),
    _take_seats,
)
