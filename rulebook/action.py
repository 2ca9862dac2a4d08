from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self

from msgspec import Struct

from rulebook.controls import Panel
from rulebook.refusal import Refusal
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.play import AnyPlay


class Action(Struct, kw_only=True, frozen=True):
    """Something that someone does. Every field has a default, so a half-made action is one too: a draft.

    While a form is being filled, each change runs `picked`, `settled` and `panel`. Sending it runs
    `as_player` (for a player) and `resolve`, which must refuse whatever `settled` would have dropped.
    """

    KIND: ClassVar[str]
    TOPIC: ClassVar[str] = "roll"  # the history's filter: roll, recovery, advancement, fight, correction, other
    WHILE_ASKED: ClassVar[bool] = False  # may go ahead, and cancel an open question about the same characters
    _TAKES_GUESTS: ClassVar[bool] = False  # among the party, the GM may set someone from the bestiary in it

    def resolve(self, play: AnyPlay) -> None:
        """Change `play.table` and tell `play.story`, or raise Refusal."""
        raise Refusal("That isn't something that can be sent.")

    def panel(self, table: AnyTable, viewer: Viewer) -> Panel:
        """The form for a settled draft. It has a control, hidden if need be, for every field that is set."""
        raise Refusal("That action has no form.")

    def settled(self, table: AnyTable, viewer: Viewer) -> Action:
        """This draft with its blanks filled and whatever is no longer legal dropped."""
        return self

    def picked(self, table: AnyTable, pick: str, viewer: Viewer) -> Action | None:
        """The draft after a click on a card, or None to pass the click to the game's default action."""
        return None

    @classmethod
    def is_for_players(cls) -> bool:
        """An action is open to players by saying, in `as_player`, which of its choices are theirs."""
        return cls.as_player is not Action.as_player

    def as_player(self, table: AnyTable, viewer: Viewer) -> Self:
        """This action rebuilt from only the choices that are this player's to make, or a Refusal."""
        raise Refusal("Only the GM can do that.")

    def _guests(self) -> tuple[str, ...]:
        """For one that `_TAKES_GUESTS`: the keys in it that may be of the bestiary."""
        return ()

    def turn_taker(self) -> str:
        """The key of whoever uses up a turn by this."""
        return ""

    def _carries_on(self, table: AnyTable) -> str:
        """The kind of the turn taker's held-up action, if this is a step in going on with it."""
        return ""
