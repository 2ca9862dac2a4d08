"""Controls that several of the game's forms share."""

from collections.abc import Callable, Iterable

from rulebook.controls import Choice, Control, Group, Widget, hidden
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import percent

_SIDE_BY_SIDE = 3


def group(*controls: Control | None, title: str = "", more: bool = False) -> tuple[Group, ...]:
    """No group at all if it has no controls."""
    given = tuple(control for control in controls if control)
    return (Group(given, title, more=more),) if given else ()


def number(name: str, label: str, value: int | None, usual: int | str | None = None) -> Control:
    return Control(Widget.NUMBER, name, label, value, placeholder="" if usual is None else str(usual))


def modifier(value: int) -> Control:
    return number("modifier", "Modifier", value or None, "±0")


def toggle(name: str, label: str, value: bool, note: str = "") -> Control:
    return Control(Widget.TOGGLE, name, label, value, note=note)


def one_of(name: str, label: str, value: str, choices: Iterable[Choice]) -> Control:
    choices = tuple(choices)
    return Control(Widget.BUTTONS if len(choices) <= _SIDE_BY_SIDE else Widget.SELECT, name, label, value, choices)


def chips(name: str, label: str, value: tuple[str, ...], choices: Iterable[Choice]) -> Control | None:
    choices = tuple(choices)
    return Control(Widget.CHIPS, name, label, value, choices) if choices else None


def victims(table: FengShuiTable, label: str, keys: tuple[str, ...]) -> Control | None:
    """In a fight they are picked on the cards."""
    return hidden("targets", keys) if table.fight else chips("targets", label, keys, people(table, table.present()))


def select(name: str, label: str, value: str, choices: Iterable[Choice]) -> Control:
    return Control(Widget.SELECT, name, label, value, tuple(choices))


def people(table: FengShuiTable, keys: Iterable[str]) -> list[Choice]:
    return [Choice(key, table.sheets[key].name) for key in keys]


def fortune(sheet: FengShuiSheet | None, value: bool, note: str = "") -> Control | None:
    return toggle("fortune", sheet.fortune_name.value, value, note) if sheet and sheet.fortune else None


def chance(shown: bool, calculate: Callable[[], float | None]) -> str:
    found = calculate() if shown else None
    return "" if found is None else percent(found)


def toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key) if key in keys else (*keys, key)


def among(keys: Iterable[str], legal: Iterable[str]) -> tuple[str, ...]:
    allowed = set(legal)
    return tuple(key for key in dict.fromkeys(keys) if key in allowed)
