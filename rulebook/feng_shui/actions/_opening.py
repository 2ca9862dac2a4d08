"""The way back to an attack from the actions that `Attack` itself imports: a volley, a reload, and its own base."""

from typing import Protocol, TypeVar

from rulebook.action import Action


class Opener(Protocol):
    def __call__(self, *, who: str, weapon: str, named: str) -> Action: ...


T = TypeVar("T", bound=Opener)

_opener: Opener


def opens_attacks(kind: T) -> T:
    """Marks the class that `new_attack` makes."""
    global _opener
    _opener = kind
    return kind


def new_attack(who: str, weapon: str = "", named: str = "") -> Action:
    return _opener(who=who, weapon=weapon, named=named)
