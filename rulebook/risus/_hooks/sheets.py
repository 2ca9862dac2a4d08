"""What a sheet means: its clichés, its budget and its upkeep."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from rulebook.risus.sheet import Cliche, RisusSheet

if TYPE_CHECKING:
    from rulebook.risus.scene import Scene


class Allowance(Struct, frozen=True):
    """A budget. It is kept in points, six to an ordinary die, and shown in `unit`s of `worth` points."""

    points: int
    unit: str = "dice"
    worth: int = 6


class SheetHooks:
    # Clichés

    def rolled_cliches(self, scene: Scene, sheet: RisusSheet, so_far: list[Cliche]) -> list[Cliche]:
        """Those that can ever be rolled."""
        return so_far

    def die_size(self, cliche: Cliche, so_far: int) -> int:
        return so_far

    def double_pumps(self, scene: Scene, sheet: RisusSheet, cliche: Cliche, so_far: bool) -> bool:
        return so_far

    def reserves(self, scene: Scene, sheet: RisusSheet) -> Iterable[Cliche]:
        """Dice that aren't a cliché, but can be lost, healed and rolled on a check. Each key is the sheet's field."""
        return ()

    def ailments(self, scene: Scene, sheet: RisusSheet) -> Iterable[Cliche]:
        """Counters that harm lowers and healing raises. Each key is `harm._COUNTER` and the counter's name."""
        return ()

    def lifelines(self, scene: Scene, sheet: RisusSheet, so_far: list[list[Cliche]]) -> list[list[Cliche]]:
        """A character is out when all the clichés of any one list are at 0."""
        return so_far

    def soft_spots(self, scene: Scene, sheet: RisusSheet) -> list[Cliche]:
        """Where harm from outside combat may fall. The first rule with an answer decides."""
        return []

    def advanced(self, cliche: Cliche, so_far: tuple[int, int] | None) -> tuple[int, int] | None:
        """The rating and die size after a successful advancement roll, or None at the limit."""
        return so_far

    # The budget

    def allowance(self, scene: Scene, sheet: RisusSheet, so_far: Allowance) -> Allowance:
        return so_far

    def costs_double(self, scene: Scene, sheet: RisusSheet, cliche: Cliche, so_far: bool) -> bool:
        return so_far

    def warnings(self, scene: Scene, sheet: RisusSheet) -> Iterable[str]:
        return ()

    # Upkeep. These run while the rule is off too, so that its data is right whenever it is switched on.

    def revise(self, scene: Scene, old: RisusSheet | None, new: RisusSheet) -> None:
        """Make an edited or new sheet whole."""

    def refresh(self, sheet: RisusSheet) -> None:
        """Put a sheet back as it was before any play."""

    def mend(self, scene: Scene, sheet: RisusSheet) -> None:
        """After healing or a correction."""
