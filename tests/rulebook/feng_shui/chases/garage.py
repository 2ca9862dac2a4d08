"""A coupé that pursues a van, and whoever else a test puts on the road."""

from rulebook.feng_shui._chases import points
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, Skill
from rulebook.table import HEROES, Shelf
from tests.rulebook.feng_shui.cast import BOOK, fight, foe, hero


def driving(value):
    return [Skill(key="driving", name="Driving", value=value)]


def vehicle(key, handling, frame, **fields):
    numbers = {"handling": handling, "squeal": handling + 2, "frame": frame, "crunch": frame + 2, "acceleration": 6}
    return FengShuiSheet(key=key, name=key.title(), kind=Kind.VEHICLE, **{"shelf": Shelf.FIGHT} | numbers | fields)


def chase(*others, near=False, under=BOOK, seats=None, **shots):
    """Ada drives the coupé and Brute the van. A sheet in `others` with one of those keys takes its place."""
    usual = [
        hero(skills=driving(15)),
        foe(skills=driving(13)),
        vehicle("coupe", 8, 6, shelf=Shelf.PARTY, acceleration=9),
        vehicle("van", 6, 8),
    ]
    table = fight(*{sheet.key: sheet for sheet in (*usual, *others)}.values(), under=under, **shots)
    table.fighters["coupe"].side = HEROES
    for key, seat in ({"ada": "drive:coupe", "brute": "drive:van"} | (seats or {})).items():
        how, _, car = seat.partition(":")
        points.seat(table, key, car, how == "drive")
    for key in table._vehicles():
        table.fighters[key].arranged, table.fighters[key].shot = True, 0
    points.set_gap(table, "coupe", "van", near)
    return table


def score(table, key):
    """Its Chase Points and its Condition Points."""
    return table.fighters[key].chase_points, table.sheets[key].condition_points
