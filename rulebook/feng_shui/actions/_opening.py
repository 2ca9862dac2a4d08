"""The way back to an attack from the actions that `Attack` itself imports: a volley, a reload, and its own base."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from rulebook.action import Action
from rulebook.feng_shui.state import FengShuiTable


class Opener(Protocol):
    def __call__(self, *, who: str, weapon: str, named: str) -> Action: ...


T = TypeVar("T", bound=Opener)

TurnOpener = Callable[[FengShuiTable, str], Action | None]

_opener: Opener
_turn_opener: TurnOpener


def opens_attacks(kind: T) -> T:
    """Marks the class that `new_attack` makes."""
    global _opener
    _opener = kind
    return kind


def new_attack(who: str, weapon: str = "", named: str = "") -> Action:
    return _opener(who=who, weapon=weapon, named=named)


def opens_turns(opener: TurnOpener) -> TurnOpener:
    """Marks the function that `instead_of_attacking` calls. A chase's actions import the attack."""
    global _turn_opener
    _turn_opener = opener
    return opener


def instead_of_attacking(table: FengShuiTable, who: str) -> Action | None:
    return _turn_opener(table, who) if table._garage else None
