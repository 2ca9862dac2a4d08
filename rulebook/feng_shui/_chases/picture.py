"""The road, as a page shows it. It is drawn from the viewer's table, so it can't betray a hidden foe."""

from rulebook._road import Car, Rider, Road, Stretch
from rulebook.action import Action
from rulebook.board import Badge, Tone
from rulebook.feng_shui._chases import cards, offers, road
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import listed, plain
from rulebook.table import HEROES
from rulebook.viewer import Viewer


def picture(table: FengShuiTable, draft: Action | None, viewer: Viewer, turn: str) -> Road | None:
    """None before there is a vehicle that can move, and again once everyone has left them."""
    moving = road.moving(table)
    stopped = [key for key in table._vehicles() if key not in moving] if moving else []
    is_driven = road.is_in_use(table)
    if not moving or (not is_driven and all(table.fighters[key].arranged for key in moving)):
        return None
    places: dict[tuple[bool, bool], list[Car]] = {}
    for key in moving:
        places.setdefault((road.evades(table, key), _is_close(table, key)), []).append(
            _car(table, key, draft, viewer, turn)
        )
    # From the back: pursuers who are far from everyone, those who are near someone, and the evaders likewise.
    order = [place for place in ((False, False), (False, True), (True, True), (True, False)) if place in places]
    stretches = []
    for place, behind in zip(order, [None, *order], strict=False):
        gap = "" if behind is None else "near" if behind[1] and place[1] else "far"
        is_same_side = behind is not None and behind[0] == place[0]  # they count as near, however far apart they stand
        label = ("ahead" if place[0] else "behind") if is_same_side else gap
        stretches.append(Stretch("Evading" if place[0] else "Pursuing", gap, tuple(places[place]), label))
    on_foot = [
        table.sheets[key].name for key in table.present() if table.sheets[key].is_up and not road.vehicle_of(table, key)
    ]
    aside = [f"{cards.state_of(table, key)}: {table.sheets[key].name}" for key in stopped]
    aside += [f"On foot: {', '.join(on_foot)}"] * bool(on_foot and is_driven)
    words = " ".join(_in_words(table, key, viewer) for key in moving)
    return Road(tuple(stretches), words, tuple(aside), offers.on_the_road(table, viewer))


def _is_close(table: FengShuiTable, key: str) -> bool:
    return any(road.is_near(table, key, other) for other in road.rivals(table, key))


def _car(table: FengShuiTable, key: str, draft: Action | None, viewer: Viewer, turn: str) -> Car:
    open_book, rivals = viewer.sees_numbers(key), road.rivals(table, key)
    near = [table.sheets[other].name for other in rivals if road.is_near(table, key, other)]
    badges = []
    if near and len(near) < sum(
        _is_close(table, other) for other in rivals
    ):  # otherwise its place on the road says it all
        badges.append(Badge(f"Near {', '.join(near)}"))
    if _lacks_a_driver(table, key) and road.occupants(table, key):  # an empty one says so
        badges.append(Badge("No driver", Tone.BAD))
    elif open_book and (impaired := road.impairment_of(table, key)):
        badges.append(Badge(f"Driving −{impaired}", Tone.WARN))
    return Car(
        key,
        table.sheets[key].name,
        tuple(_riders(table, key, turn)),
        cards.gauges(table, key, viewer) if open_book else (),
        "" if open_book else cards.in_words(table, key),
        tuple(badges),
        str(Pick(Spot.CARD, key)) if draft else "",
        of_heroes=table.fighters[key].side == HEROES,
        is_many=road.mook_drivers(table, key) is not None,
        acting=isinstance(draft, Driving) and road.driven_by(table, draft.who) == key,
        targeted=isinstance(draft, Deed) and key in draft.aimed_at(),
    )


def _riders(table: FengShuiTable, key: str, turn: str) -> list[Rider]:
    driver = table.fighters[key].driver
    unseen = [Rider("Someone", drives=True)] * (bool(driver) and driver not in table.sheets)
    return unseen + [
        Rider(table.sheets[each].name, each == driver, not table.sheets[each].is_up, each == turn)
        for each in road.occupants(table, key)
    ]


def _lacks_a_driver(table: FengShuiTable, key: str) -> bool:
    driver = table.fighters[key].driver
    return road.driver_of(table, key) is None and (not driver or driver in table.sheets)


def _in_words(table: FengShuiTable, key: str, viewer: Viewer) -> str:
    riders, name = _riders(table, key, ""), table.sheets[key].name
    crew = "has no driver" if _lacks_a_driver(table, key) else f"is driven by {riders[0].name}"
    if passengers := [rider.name for rider in riders if not rider.drives]:
        crew += f", and carries {plain(listed(*passengers))}"
    gaps = [
        f"{'near' if road.is_near(table, key, other) else 'far from'} {table.sheets[other].name}"
        for other in road.rivals(table, key)
    ]
    role = ("evading" if road.evades(table, key) else "pursuing") + (f", {plain(listed(*gaps))}" if gaps else "")
    if viewer.sees_numbers(key):
        state = ", ".join(row.label.replace("/", " of ") for row in cards.gauges(table, key, viewer))
    else:
        state = cards.in_words(table, key)
    return f"{name} {crew}. It is {role}. {state}."
