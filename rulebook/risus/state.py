"""What a Risus fight remembers, about itself and about each character in it."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from rulebook.risus.sheet import RisusSheet, Tag
from rulebook.table import Fight, Fighter, Table


class RisusFighter(Fighter, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = (
        *Fighter.PLAY,
        *("acted_in", "cliche", "leader", "vengeance", "former_leader", "fell_beside", "dropped_out"),
        *("free_spent", "inappropriate", "tactical", "quirks_invoked", "light_closed"),
    )
    POINTERS: ClassVar[tuple[str, ...]] = (*Fighter.POINTERS, "leader", "former_leader", "fell_beside")

    acted_in: int = 0  # the round of their last turn
    cliche: str = ""  # the one in use
    leader: str = ""  # of their team; a leader's own key
    vengeance: bool = False
    former_leader: str = ""  # whose fall broke up their team, while it may still re-form
    fell_beside: list[str] = []  # the team for whose win or loss their fate waits
    dropped_out: bool = False
    free_spent: dict[str, int] = {}  # free dice lost, by cliché
    inappropriate: list[str] = []  # clichés that don't suit this fight
    tactical: dict[str, int] = {}  # dice that come back when the fight ends, by cliché
    quirks_invoked: dict[str, int] = {}  # the round in which each last gave a die
    light_closed: bool = False


class _TeamProposal(Struct, frozen=True):
    """Its keys are only ever looked for among those who are standing, so one that leads nowhere does no harm."""

    members: Annotated[tuple[str, ...], Meta(min_length=2)]  # whoever proposed it comes first
    cliche: str  # that they bring
    round: int


class RisusFight(Fight, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = (*Fight.PLAY, "round", "turn", "free_dice", "harm", "team_proposals")
    POINTERS: ClassVar[tuple[str, ...]] = ("turn",)

    round: int = 1
    turn: str = ""
    free_dice: bool = False
    harm: str = Tag.BODY.value  # the kind of an attack that isn't declared otherwise
    team_proposals: list[_TeamProposal] = []


RisusTable = Table[RisusSheet, RisusFighter, RisusFight]
