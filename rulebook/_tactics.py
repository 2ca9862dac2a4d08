"""What a game supplies so that its fights can play themselves: the choices, and the numbers that tell how one went."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from rulebook.action import Action
from rulebook.play import Question, Reply
from rulebook.table import AnyTable, Sheet
from rulebook.viewer import GM

if TYPE_CHECKING:
    from rulebook.game import Game

Strengths = Mapping[str, float]  # of everyone who is here, as `Game.strength` has them
MOST_STEPS = 8  # by which a foe is made stronger


class Tactics:
    """These press Enter. A game's own choose with care for the characters in `careful`."""

    CARE: ClassVar[str] = ""  # what care means in this game, for the GM to read

    def __init__(self, game: Game, careful: frozenset[str]) -> None:
        self.game, self.careful = game, careful

    def begin(self) -> None:
        """Another fight from the same start. What has been worked out about the odds may be kept."""

    def actions(self, table: AnyTable, strengths: Strengths) -> Iterator[Action]:
        """What to do next, best first. The first that the rules allow is played."""
        yield self.game.default_action(table, GM, None)

    def reply(self, question: Question[Any], strengths: Strengths) -> Reply:
        draft: Reply = question.draft
        return draft

    def would_amend(self, sheet: Any, chance: float) -> bool:
        """Whether they pay to mend a roll that has failed, given the chance that it then succeeds."""
        return False


class Measures:
    """Methods that take a sheet type it as Any, so that each game can name its own."""

    ROUND: ClassVar[str] = "round"

    def rounds(self, table: AnyTable) -> int:
        """The number of the last one in which anyone acted."""
        return 0

    def harm(self, sheet: Any) -> int:
        """All that they have taken, in the game's `_harm_unit`."""
        return 0

    def is_dying(self, sheet: Any) -> bool:
        return False

    def engaged(self, table: AnyTable, action: Action) -> dict[str, float]:
        """Who could do harm in this action, each with their weight among those of their side."""
        return {action.turn_taker(): 1}

    def heads(self, sheet: Any) -> int | None:
        """How many stand behind this card, if it is a group whose size can be changed."""
        return None

    def with_heads(self, sheet: Any, more: int) -> Sheet:
        """A copy of a group's sheet, with more or fewer standing."""
        raise NotImplementedError

    def stronger(self, sheet: Any, steps: int) -> Sheet:
        """An edited copy, for `Game.revise`. Fewer steps than 0 make it weaker."""
        raise NotImplementedError

    def steps_within(self, sheet: Any) -> range:
        """Those that leave a foe whom the GM would still recognise."""
        raise NotImplementedError

    def steps_say(self, steps: int) -> str:
        """What `stronger` does, as in "+1 die"."""
        raise NotImplementedError
