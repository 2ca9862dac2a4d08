"""Chase and Condition Points, and what they lead to: a crash, being boxed in, or being shaken off."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulebook import limits
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.stops import Stop
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, is_hidden
from rulebook.lines import Figure, Line, counted, listed, say
from rulebook.refusal import Refusal
from rulebook.table import Presence, Status


def points_figure(vehicle: FengShuiSheet, chase: int, condition: int = 0) -> Figure:
    if chase == condition > 0:
        words = f"{chase} Chase and Condition Point{'s' * (chase != 1)}"
    else:
        kinds = [counted(chase, "Chase Point")] * bool(chase) + [counted(condition, "Condition Point")] * bool(
            condition
        )
        words = " and ".join(kinds) or "no points"
    return Figure(words, (vehicle.key,), "some damage" if condition else "some points" if chase else "no points")


def take(play: FengShuiPlay, vehicle: FengShuiSheet, chase: int, condition: int = 0) -> None:
    """A negative amount heals. Whether it is out is left to `settle`, once every blow of the action has landed."""
    table, fighter = play.table, play.table.fighters[vehicle.key]
    impaired = road.impairment_of(table, vehicle.key)
    fighter.chase_points = min(max(fighter.chase_points + chase, 0), limits.NUMBER)
    vehicle.condition_points = min(max(vehicle.condition_points + condition, 0), limits.NUMBER)
    fighter.dented |= condition > 0
    if (now := road.impairment_of(table, vehicle.key)) > impaired:
        play.story.explain(say("{} is at {} Chase Points: Driving −{}", vehicle, fighter.chase_points, now), [vehicle])


def set_gap(table: FengShuiTable, one: str, other: str, near: bool) -> None:
    for own, far_end in ((one, other), (other, one)):
        fighter = table.fighters[own]
        fighter.near = sorted({*fighter.near, far_end} if near else set(fighter.near) - {far_end})


def seat(table: FengShuiTable, key: str, vehicle: str = "", drives: bool = False) -> None:
    """With no vehicle, on foot. Whoever was at that wheel becomes a passenger."""
    fighter = table.fighters[key]
    if (old := table.fighters.get(fighter.vehicle)) and old.driver == key:
        old.driver = ""
    fighter.vehicle = vehicle
    if drives:
        table.fighters[vehicle].driver, table.fighters[vehicle].side = key, fighter.side


@contextmanager
def dealing_with_crash(table: FengShuiTable, vehicle: str) -> Iterator[None]:
    """Once only, so that a second tab can't hurt everyone again."""
    fighter = table.fighters.get(vehicle)
    if fighter is None or not fighter.in_crash:
        raise Refusal("That crash has been dealt with.")
    yield
    fighter.in_crash = []


def settle(play: FengShuiPlay) -> bool:
    """Put the road in order after anything at all. Says whether that has stopped a vehicle."""
    table = play.table
    if table.fight is None or table.fight.status is Status.ENDED:
        return False
    told: set[str] = play._kept.setdefault("stopped", set())
    before = len(told)
    for key in table._vehicles():
        fighter, driver = table.fighters[key], road.at_the_wheel(table, key)
        if driver:
            fighter.side = table.fighters[driver.key].side
        if table.sheets[key].condition_points > play.before.sheets[key].condition_points:
            fighter.dented = True
        was_stopped = play.before.fighters[key].stopped
        if was_stopped and not fighter.stopped:  # by the GM's word
            fighter.fate, fighter.in_crash = "", []
        elif not (was_stopped or key in told) and (stop := fighter.stopped or _due_stop(play, key)):
            told.add(key)
            _stop(play, key, stop)
    for rider in [fighter for fighter in table.fighters.values() if fighter.vehicle]:
        vehicle = table.fighters.get(rider.vehicle)
        # Reinforcements keep their seats, so that a vehicle can arrive with its crew.
        if vehicle is None or vehicle.stopped or Presence.LEFT in (rider.presence, vehicle.presence):
            seat(table, rider.key)
    for key in table._vehicles():
        _keep_in_sight_together(play, key)
    return len(told) > before


def _keep_in_sight_together(play: FengShuiPlay, key: str) -> None:
    """Players would take someone in a hidden vehicle to be on foot. So it hides its crew, or shows with them."""
    table, vehicle = play.table, play.table.fighters[key]
    seen = [each for each in road.occupants(table, key) if not table.fighters[each].hidden] if vehicle.hidden else []
    if not seen:
        return
    if play.before.fighters[key].hidden:
        vehicle.hidden = False
        play.story.tell("{} comes into view.", table.sheets[key])
        return
    for each in seen:
        if table.sheets[each].is_hero:
            raise Refusal(say("{} is in {}, so it can’t be hidden.", table.sheets[each], table.sheets[key]))
        table.fighters[each].hidden = True
    play.story.tell("So is everyone in it.")


def _due_stop(play: FengShuiPlay, key: str) -> Stop:
    table, fighter = play.table, play.table.fighters[key]
    if road.is_wrecked(table.sheets[key], table.rules):
        was_moving = road.occupants(table, key) or road.is_moving(play.before, key)
        return Stop.CRASHED if was_moving else Stop.MOVING  # one that came as a wreck has nothing to tell
    if group := road.mook_drivers(table, key):
        return Stop.MOVING if group.mooks else Stop.CRASHED
    if fighter.chase_points < road.limit_of(table, key):
        return Stop.MOVING
    return Stop.CRASHED if fighter.dented else Stop.BOXED_IN if road.evades(table, key) else Stop.SHAKEN_OFF


def _stop(play: FengShuiPlay, key: str, stop: Stop) -> None:
    table, vehicle = play.table, play.table.sheets[key]
    group = road.mook_drivers(table, key)
    inside = [
        each for each in road.occupants(table, key) if table.sheets[each].mooks or not table.sheets[each].is_mooks
    ]
    table.fighters[key].stopped = stop
    table.fighters[key].fate = "wrecked" if road.is_wrecked(vehicle, table.rules) else stop.value
    play.story.defeated.append(key)
    if not (group and not group.mooks):  # the last mook's fall has been told
        ending = "crashes, and is wrecked" if table.fighters[key].fate == "wrecked" else _ENDINGS[stop]
        _announce(play, key, say("{} {}.", vehicle, ending))
    if stop is Stop.CRASHED:
        table.fighters[key].in_crash = inside
        for each in inside:
            table.fighters[each].wreck = key * (each == table.fighters[key].driver)
            referee(play).notice(moments.CRASHES, each)
    for each in road.occupants(table, key):
        seat(table, each)
    if stop is Stop.SHAKEN_OFF:
        for each in inside:
            table.fighters[each].presence, table.fighters[each].fate = Presence.LEFT, stop.value
    if seen := [table.sheets[each] for each in inside if not is_hidden(table, each)]:
        _announce(play, key, say("Left behind: {}." if stop is Stop.SHAKEN_OFF else "On foot: {}.", listed(*seen)))


def _announce(play: FengShuiPlay, vehicle: str, news: Line) -> None:
    """Naming a hidden vehicle in the sentence could keep the whole entry from the players."""
    if is_hidden(play.table, vehicle) and play.story.sentence:
        play.story.explain(news, [play.table.sheets[vehicle]])
    else:
        play.story.tell("{}", news)


_ENDINGS = {Stop.CRASHED: "crashes", Stop.BOXED_IN: "is boxed in", Stop.SHAKEN_OFF: "is shaken off"}
