"""The points at which a house rule can change the game, and what the base game does at each."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from rulebook.controls import Control, Widget
from rulebook.feng_shui import settings, weapons
from rulebook.feng_shui.rolls.checks import Rolled
from rulebook.feng_shui.sheet import FengShuiSheet, Load, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable
from rulebook.feng_shui.values import either
from rulebook.rules import Rules, Switch


class Move(StrEnum):
    CHANGE_GRIP = "change grip"  # between a weapon in hand and unarmed
    DRAW = "draw"
    PICK_UP = "pick up"
    DROP = "drop"


class DamageMethod(StrEnum):
    FIXED = "fixed"
    SWERVED = "swerved"
    RANDOM = "random"


@dataclass(frozen=True)
class Price:
    """Shots, or so much Fortune instead, where that is allowed."""

    shots: int
    fortune: int | None = None


class Book:
    """A house rule is a subclass with a `switch`. Those in force are mixed into one class by `house_rules.variant`."""

    switch: ClassVar[Switch]

    has_malfunctions: ClassVar[bool] = False
    gm_prices_moves: ClassVar[bool] = True
    damage_methods: ClassVar[tuple[DamageMethod, ...]] = (DamageMethod.FIXED,)
    hazards_allow_defence: ClassVar[bool] = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def shot_control(self, chosen: int | None, usual: int) -> Control:
        return Control(Widget.NUMBER, "shots", "Shots", chosen, placeholder=str(usual))

    def end_sequence(self, play: FengShuiPlay, sheet: FengShuiSheet, fired: list[Weapon]) -> None:
        for gun in fired:
            if gun.works and sheet.key in play.table.present():
                weapons.reload_check(play, sheet, gun, Load.EMPTY)

    def check_due(self, table: FengShuiTable, sheet: FengShuiSheet) -> Weapon | None:
        """The gun that makes a Reload check before this character's next action."""
        return None

    def after_firing(self, play: FengShuiPlay, sheet: FengShuiSheet, gun: Weapon, rolled: Rolled) -> None:
        """Once an attack with a gun that can run dry has been told."""

    def reload_price(self, gun: Weapon) -> Price:
        return Price(either(gun.reload_cost, settings.RELOAD_SHOTS.of(self.rules)))

    def move_price(self, move: Move) -> Price:
        """What the form suggests to the GM."""
        return Price(settings.ACTION_SHOTS.of(self.rules) if move in (Move.DRAW, Move.PICK_UP) else 0)

    def hazards(self) -> dict[str, int]:
        return {}
