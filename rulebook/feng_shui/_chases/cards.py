"""A vehicle's card, and what the GM may correct on it."""

from msgspec.structs import replace

from rulebook.action import Action
from rulebook.board import Badge, Card, Gauge, Ref, Row, Tone, Value
from rulebook.changes import Holder
from rulebook.feng_shui._chases import numbers, road, settings
from rulebook.feng_shui._chases.manoeuvre import Manoeuvre
from rulebook.feng_shui._chases.numbers import Spec
from rulebook.feng_shui._chases.stops import Stop
from rulebook.feng_shui.actions.assault import Assault
from rulebook.feng_shui.actions.deed import Deed
from rulebook.feng_shui.pages.picks import Pick, Spot
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import percent
from rulebook.viewer import Viewer


def card(table: FengShuiTable, key: str, draft: Action | None, viewer: Viewer) -> Card:
    open_book, state = viewer.sees_numbers(key), state_of(table, key)
    ref = Ref(Holder.FIGHTER, key, "stopped") if viewer.gm and key in table.fighters else None
    return Card(
        key,
        table.sheets[key].name,
        (Badge(state, Tone.BAD, ref),) if state else (),
        _summary(table, key) if open_book else "",
        gauges(table, key, viewer) if open_book else (Row(in_words(table, key), brief=True),),
        pick=str(Pick(Spot.CARD, key)) if draft and not state else "",
        note=_note(table, key, draft, viewer),
        targeted=isinstance(draft, Deed) and key in draft.aimed_at(),
        out=bool(state),
    )


def state_of(table: FengShuiTable, key: str) -> str:
    """Blank while it can move."""
    if road.is_wrecked(table.sheets[key], table.rules):
        return "Wrecked"
    return table.fighters[key].stopped.capitalize() if key in table.fighters else ""


def gauges(table: FengShuiTable, key: str, viewer: Viewer) -> tuple[Row, ...]:
    """Its Chase Points, if it is in a fight, and its Condition Points. A mook group's vehicles are only counted."""

    def row(label: str, points: int, limit: int, ref: Ref, brief: bool) -> Row:
        gauge = Gauge(min(points, limit), limit, bar=True)
        return Row(f"{points}/{limit} {label}", gauge=gauge, ref=ref if viewer.gm else None, brief=brief)

    if group := road.mook_drivers(table, key):
        size = max(group.group_size, group.mooks)
        counted = Row(f"{group.mooks} of {size}", gauge=Gauge(group.mooks, size, bar=size > 12), brief=True)
        return (counted if viewer.sees_numbers(group.key) else Row(in_words(table, key), brief=True),)
    damage, ref = table.sheets[key].condition_points, Ref(Holder.SHEET, key, "condition_points")
    condition = row("Condition", damage, settings.WRECKED.of(table.rules), ref, key not in table.fighters)
    if key not in table.fighters:
        return (condition,)
    if table.fighters[key].stopped and not (damage or table.fighters[key].chase_points):  # as a mook group's ends
        return (Row(in_words(table, key), brief=True),)
    points, ref = table.fighters[key].chase_points, Ref(Holder.FIGHTER, key, "chase_points")
    return row("Chase", points, road.limit_of(table, key), ref, True), condition


def in_words(table: FengShuiTable, key: str) -> str:
    """For those who may not see its numbers."""
    if key not in table.fighters or state_of(table, key):
        return "Out of the chase"
    if group := road.mook_drivers(table, key):
        return "At full strength" if group.mooks >= group.group_size else "Thinned out"
    fighter = table.fighters[key]
    is_failing = fighter.chase_points >= road.limit_of(table, key) * settings.IMPAIRED.default / settings.OUT.default
    going = "Nearly out" if is_failing else "Under pressure" if fighter.chase_points else "Going strong"
    return going + ", dented" * fighter.dented


def correctable(table: FengShuiTable, key: str) -> list[Value]:
    found = [Value(Ref(Holder.SHEET, key, "condition_points"), "Condition Points")]
    if key not in table.fighters:
        return found
    states = tuple((stop.value, stop.capitalize() or "In the chase") for stop in Stop)
    return [
        Value(Ref(Holder.FIGHTER, key, "chase_points"), "Chase Points"),
        *found,
        Value(Ref(Holder.FIGHTER, key, "dented"), "Damaged in this fight", options=((True, "yes"), (False, "no"))),
        Value(Ref(Holder.FIGHTER, key, "stopped"), "State", options=states),
    ]


def strength(table: FengShuiTable, key: str) -> float:
    if state_of(table, key):
        return 0
    if group := road.mook_drivers(table, key):
        return group.mooks / max(group.group_size, group.mooks, 1)
    worn = table.sheets[key].condition_points / settings.WRECKED.of(table.rules)
    behind = table.fighters[key].chase_points / road.limit_of(table, key) if key in table.fighters else 0
    return max(1 - max(worn, behind), 0.01)


def as_a_rider(card: Card, table: FengShuiTable, draft: Action | None, viewer: Viewer) -> Card:
    """A manoeuvre is aimed at their vehicle, so a phone's row of targets leaves them out."""
    is_covered = isinstance(draft, Manoeuvre) and not viewer.plays(card.key) and road.vehicle_of(table, card.key)
    return replace(card, tags=(*_seat_tags(table, card.key, viewer), *card.tags), pick="" if is_covered else card.pick)


def _seat_tags(table: FengShuiTable, key: str, viewer: Viewer) -> tuple[Badge, ...]:
    vehicle = road.vehicle_of(table, key)
    if not vehicle:
        return ()
    name = table.sheets[vehicle].name
    if not (road.driven_by(table, key) and table.sheets[key].is_up):
        return (Badge(f"In {name}"),)
    value = f" · {numbers.driving(table, table.sheets[key]).brief}" * viewer.sees_numbers(key, vehicle)
    return (Badge(f"Drives {name}{value}"),)


def _summary(table: FengShuiTable, key: str) -> str:
    now = {each: numbers.spec(table, table.sheets[key], each).total for each in Spec}
    handling, frame = f"{now[Spec.HANDLING]}/{now[Spec.SQUEAL]}", f"{now[Spec.FRAME]}/{now[Spec.CRUNCH]}"
    return f"Acc {now[Spec.ACCELERATION]} · Handling {handling} · Frame {frame}"


def _note(table: FengShuiTable, key: str, draft: Action | None, viewer: Viewer) -> str:
    """The chance, were it the target."""
    if not isinstance(draft, Manoeuvre | Assault) or key in draft.aimed_at() or not road.is_moving(table, key):
        return ""
    own = road.vehicle_of(table, draft.who)
    if not viewer.sees_odds(*draft._concerned(table), *road.with_drivers(table, key)):
        return ""
    if isinstance(draft, Assault):
        chance = draft.chance_against(table, key)
        return "" if chance is None else percent(chance)
    after = draft.aimed(table, key).settled(table, viewer) if own and key in road.rivals(table, own) else None
    chance = after.chance(table) if isinstance(after, Manoeuvre) and key in after.targets else None
    return "" if chance is None else percent(chance)
