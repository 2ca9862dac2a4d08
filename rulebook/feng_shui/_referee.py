"""The points at which play stops for the rules in plain words. A table that has none gets this referee, who is idle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT

if TYPE_CHECKING:
    from rulebook.feng_shui._circumstances import Circumstances
    from rulebook.feng_shui.rolls.checks import Attempt, Rolled
    from rulebook.feng_shui.rolls.strike import Strike
    from rulebook.feng_shui.sheet import FengShuiSheet
    from rulebook.feng_shui.state import FengShuiPlay
    from rulebook.sentences._tree import Occasion


class Ruling:
    """Follows the rolls of one attack or volley."""

    def declare(self, strikes: Sequence[Strike]) -> Sequence[Strike]:
        """As they stand once everyone has had their say before the dice."""
        return strikes

    def reconsider(self, attempts: Sequence[Attempt], rolls: Sequence[Rolled]) -> Sequence[Rolled]:
        """After any re-rolls."""
        return rolls

    def judge(self, strikes: Sequence[Strike], rolls: Sequence[Rolled]) -> Sequence[Strike]:
        """With guards who are those hit in the end, and who know their wounds."""
        return strikes


class Referee:
    def notice(self, occasion: Occasion, key: str, opponent: str = "") -> None:
        """Something has happened to this character, outside a roll. What it sets off waits for `follow`."""

    def follow(self) -> None:
        """Carries out all that is waiting, and all that this sets off."""

    def finish(self) -> None:
        """After any action."""

    def start_fight(self) -> None: ...
    def start_sequence(self) -> None: ...
    def end_fight(self) -> None: ...
    def start_session(self) -> None: ...

    def take_turn(self, key: str) -> None:
        """They spend shots on an action of their own."""

    def use_up(self, key: str, circumstances: Circumstances) -> None:
        """Ends the effects that lasted until this roll."""

    def reconsider(self, attempt: Attempt, rolled: Rolled) -> Rolled:
        """A check, after any re-roll."""
        return rolled

    def conclude(self, attempt: Attempt, rolled: Rolled) -> None:
        """A check's result is final."""

    def ruling(self, attacker: str) -> Ruling:
        return _AS_ROLLED

    def soften(
        self, harms: Sequence[tuple[FengShuiSheet, int]], rolls: Sequence[Circumstances]
    ) -> Sequence[tuple[FengShuiSheet, int]]:
        """Who takes a hazard's wounds in the end, and how many. For a mook group they are mooks."""
        return harms

    def soften_points(
        self, vehicle: FengShuiSheet, amount: int, units: tuple[str, ...], by: str = ""
    ) -> tuple[int, int]:
        """The Chase and Condition Points that a driven vehicle takes in the end, outside a roll."""
        return amount * (CHASE_POINT in units), amount * (CONDITION_POINT in units)


_IDLE, _AS_ROLLED = Referee(), Ruling()


def referee(play: FengShuiPlay) -> Referee:
    if play.table.rules.revision is None:
        return _IDLE
    if "referee" not in play._kept:
        play._kept["referee"] = cast(Any, play.game)._referee(play)
    return cast(Referee, play._kept["referee"])
