"""The parts that every manoeuvre's form has."""

from collections.abc import Callable

from rulebook.controls import Choice, Control, Group, hidden
from rulebook.feng_shui._chases import moves, numbers, road
from rulebook.feng_shui._chases.driving import Driving
from rulebook.feng_shui._chases.moves import Move
from rulebook.feng_shui._circumstances import OnRoad
from rulebook.feng_shui._sentences.effects import WoundChange
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.rolls.strike import Strike
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import Line, listed, say
from rulebook.viewer import Viewer


def headline(draft: Driving, table: FengShuiTable, viewer: Viewer, strike: Strike) -> tuple[Line, ...]:
    own, targets = draft.own(table), draft.aimed_at()
    numbers = f", {strike.value.brief}, {strike.damage.brief}" if viewer.sees_numbers(own.key) else ""
    theirs = ""
    if viewer.sees_numbers(*road.with_drivers(table, *targets)):
        (guard, *others) = strike.guards
        theirs = f", {strike.defense.brief}" + f", {guard.toughness.brief}" * (not others and not guard.sheet.is_mooks)
    return (
        say("{} in {}{}", table.sheets[draft.who], own, numbers),
        say("against {}{}", listed(*(table.sheets[key] for key in targets)), theirs),
    )


def move_control(draft: Driving, table: FengShuiTable, note: Callable[[Move], str]) -> Control:
    possible, made = moves.allowed(table, draft.own(table).key, draft.aimed_at()), draft.made(table)
    if len(possible) < 2:
        return hidden("move", made.value)
    return forms.one_of("move", "", made.value, (Choice(move, move.label, note(move)) for move in possible))


def ask_chips(draft: Driving, table: FengShuiTable, viewer: Viewer) -> Control | None:
    drivers = draft.dodgers(table)
    asked = (Choice(key, f"Ask {drivers[key].name}") for key in draft.askable(table, viewer))
    return forms.chips("ask", "", draft.ask, asked)


def overrides(draft: Driving, table: FengShuiTable, viewer: Viewer) -> tuple[Group, ...]:
    usual = numbers.listed_driving(table.sheets[draft.who], table.rules).base
    return forms.group(
        forms.modifier(draft.modifier),
        forms.number("value", "Driving", draft.value, usual),
        forms.number("defense", "Their Driving", draft.defense) if viewer.gm else None,
        draft.exact_control(table),
        more=True,
    )


def mean_points(strike: Strike, mean: float) -> str:
    """A rule may change one kind of a ram's points, and then only Chase Points are worked out."""
    roll = strike.circumstances
    may_differ = roll.rules and any(each.held.words(WoundChange) for each in roll.rules.bearings)
    return f"{mean:.1f} Chase{' and Condition' * (roll.on_road is OnRoad.RAMMING and not may_differ)} Points on average"
