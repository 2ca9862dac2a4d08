"""The five manoeuvres, and when each can be made."""

from enum import StrEnum

from rulebook.feng_shui._chases import road
from rulebook.feng_shui._chases.numbers import Spec
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import Line, say


class Move(StrEnum):
    NARROW = "narrow"
    TAIL = "tail"
    WIDEN = "widen"
    EVADE = "evade"
    RAM = "ram"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def deed(self) -> str:
        """As in "The van rams the coupé"."""
        return _WORDS[self][1]

    @property
    def attempt(self) -> str:
        """As in "The van fails to ram the coupé"."""
        return _WORDS[self][2]

    @property
    def power(self) -> Spec:
        return Spec.CRUNCH if self is Move.RAM else Spec.SQUEAL

    @property
    def resistance(self) -> Spec:
        return Spec.FRAME if self is Move.RAM else Spec.HANDLING


_WORDS = {
    Move.NARROW: ("Narrow the gap", "narrows the gap on", "narrow the gap on"),
    Move.TAIL: ("Stay on their tail", "stays on the tail of", "stay on the tail of"),
    Move.WIDEN: ("Widen the gap", "pulls away from", "pull away from"),
    Move.EVADE: ("Evade", "evades", "evade"),
    Move.RAM: ("Ram or sideswipe", "rams", "ram"),
}


def fitting(table: FengShuiTable, own: str, target: str) -> Move:
    """The one that goes with this vehicle's role and the gap."""
    if road.evades(table, own):
        return Move.WIDEN if road.is_near(table, own, target) else Move.EVADE
    return Move.TAIL if road.is_near(table, own, target) else Move.NARROW


def obstacle(table: FengShuiTable, own: str, target: str, move: Move) -> Line:
    """Why this can't be done, if it can't."""
    one, other = table.sheets[own], table.sheets[target]
    if own == target:
        return say("{} can't be its own target.", one)
    if move is Move.RAM:
        return () if road.is_near(table, own, target) else say("{} is too far from {} to ram it.", one, other)
    if road.evades(table, own) == road.evades(table, target):
        return say("{} and {} are on the same side of the chase.", one, other)
    if (move in (Move.WIDEN, Move.EVADE)) != road.evades(table, own):
        role = "evading" if road.evades(table, own) else "pursuing"
        return say("{} is {}, so it can't {} {}.", one, role, move.attempt, other)
    if move is not fitting(table, own, target):
        gap = "near" if road.is_near(table, own, target) else "far from"
        return say("{} is {} {}, so it can't {} it.", one, gap, other, move.attempt)
    return ()


def allowed(table: FengShuiTable, own: str, targets: tuple[str, ...]) -> list[Move]:
    return [move for move in Move if not any(obstacle(table, own, target, move) for target in targets)]


def worth_chasing(table: FengShuiTable, own: str) -> list[str]:
    """The rivals that have someone up in them. A hidden driver counts, though a player's table lacks them."""

    def is_crewed(key: str) -> bool:
        driver = table.fighters[key].driver
        is_unseen = bool(driver) and driver not in table.sheets
        return is_unseen or any(table.sheets[each].is_up for each in road.occupants(table, key))

    return [key for key in road.rivals(table, own) if is_crewed(key)]
