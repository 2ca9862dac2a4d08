"""What the rules offer in a chase: the form that fits, tabs, menus and notices."""

from rulebook.action import Action
from rulebook.board import Notice, Offer
from rulebook.feng_shui import weapons
from rulebook.feng_shui._chases import arranging, crashes, moves, road, seats
from rulebook.feng_shui._chases.arranging import ArrangeChase
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.repair import Repair
from rulebook.feng_shui._chases.seats import ChangeSeat, Seat
from rulebook.feng_shui._chases.volley import DriversVolley
from rulebook.feng_shui.actions._opening import opens_turns
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.other import Other
from rulebook.feng_shui.state import FengShuiTable, allies, is_running, opponents
from rulebook.lines import say
from rulebook.table import Status
from rulebook.viewer import Viewer

ACTIONS = (Manoeuvre, DriversVolley, ChangeSeat, ArrangeChase, Repair, crashes.WalkAway)


def for_the_gm(table: FengShuiTable, viewer: Viewer) -> Action | None:
    """What comes before anyone's shot: a crash to roll, or a new vehicle to fill."""
    if not (viewer.gm and table._vehicles()):
        return None
    draft = next(iter(crashes.waiting(table)), ArrangeChase() if arranging.awaits_seats(table) else None)
    return draft and draft.settled(table, viewer)


@opens_turns
def on_their_shot(table: FengShuiTable, who: str) -> Action | None:
    """What someone in a vehicle would do instead of attacking."""
    vehicle = road.vehicle_of(table, who)
    if not vehicle:
        return None
    if moves.worth_chasing(table, vehicle):
        if road.driven_by(table, who):
            return _driving(table, who)
        if not seats.obstacle(table, who, wheel := Seat(vehicle, drives=True)):
            return ChangeSeat(who=who, seat=str(wheel))
    foes, attack = opponents(table, who), Attack(who=who)
    if not foes or weapons.holding_up(table, table.sheets[who]) or attack._within_reach(table, foes):
        return None
    driver = road.driver_of(table, vehicle)
    if driver and driver.key in allies(table, who):
        return Boost(who=who, target=driver.key)
    return Other(who=who, what="Hanging on")


def tabs(usual: tuple[Offer, ...], table: FengShuiTable, draft: Action, viewer: Viewer) -> tuple[Offer, ...]:
    if not (usual and is_running(table)):
        is_needed = any(table.sheets[key].condition_points and viewer.sees_numbers(key) for key in table._vehicles())
        return (*usual, *[Offer("Repair", Repair())] * (bool(usual) and is_needed))
    who = (draft if isinstance(draft, Deed) else Deed()).actor(table, viewer)
    own, found = road.driven_by(table, who), list(usual)
    if own and road.rivals(table, own):
        drive = Offer("Drive", draft if isinstance(draft, Driving) else _driving(table, who), hotkey="r")
        found.insert(int(isinstance(usual[0].action, Initiative)), drive)
    # One row has no room for both. A driver's menu has the other seats.
    has_seat_tab = who and road.is_in_use(table) and len(found) == len(usual)
    return (*found, *[Offer("Seat", ChangeSeat(who=who), hotkey="g")] * bool(has_seat_tab))


def menu(table: FengShuiTable, key: str, viewer: Viewer) -> list[Offer]:
    """A vehicle's, or what a character's gains."""
    if key in table._vehicles():
        repair = [Offer("Repair with a check", Repair(target=key))] * bool(table.sheets[key].condition_points)
        return [*repair, *on_the_road(table, viewer)[:1]] if viewer.gm else []
    if not (is_running(table) and table.sheets[key].is_up and road.moving(table)):
        return []
    return [
        Offer(seats.label(table, key, seat), ChangeSeat(who=key, seat=str(seat)))
        for seat in seats.open_seats(table, key)
    ]


def on_the_road(table: FengShuiTable, viewer: Viewer) -> tuple[Offer, ...]:
    moving = road.moving(table)
    if not (viewer.gm and moving and table.fight and table.fight.status is not Status.ENDED):
        return ()
    arrange = Offer("Seats and gaps", ArrangeChase())
    if any(moves.worth_chasing(table, key) and road.occupants(table, key) for key in moving):
        return arrange, Offer("Swap roles", arranging.swapping_roles(table), at_once=True)
    leaving = arranging.all_getting_out(table)
    return arrange, *[Offer("Everyone gets out", leaving, at_once=True)] * bool(leaving.seats)


def notices(table: FengShuiTable, viewer: Viewer) -> tuple[Notice, ...]:
    return tuple(
        Notice(
            say("{} has crashed.", table.sheets[hazard.crash]),
            (Offer("Hurt those in it", hazard), Offer("Nobody is hurt", crashes.WalkAway(vehicle=hazard.crash), True)),
        )
        for hazard in (crashes.waiting(table) if viewer.gm and table.fight else ())
    )


def _driving(table: FengShuiTable, who: str) -> Driving:
    return DriversVolley(who=who) if table.sheets[who].is_mooks else Manoeuvre(who=who)
