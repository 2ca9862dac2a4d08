"""A roll in progress: who rolls what, and how it stands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from rulebook.lines import Line, say
from rulebook.risus.rolls.plan import NOBODY, Effort, Kind, Plan, Terms
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.risus.state import RisusFighter

if TYPE_CHECKING:
    from rulebook.risus.scene import Scene


class Pool(Struct):
    base: int
    sides: int
    source: str  # where the base dice come from, for the log
    added: list[tuple[int, str]] = []  # (dice, why); fewer than 0 takes dice away
    penalty: int = 0  # dice taken for difficulty
    drama: int = 0  # the first so many dice are Drama Dice
    expert: bool = False
    spare_matches: list[str] = []  # why a check needs a match fewer

    def add(self, dice: int, why: str) -> None:
        if dice:
            self.added.append((dice, why))

    @property
    def count(self) -> int:
        count = self.base - self.penalty
        for dice, _ in self.added:
            count += dice
        return max(0, count)


class Roller(Struct, eq=False):
    """One character's part. The GM's bare dice have a stand-in sheet, whose key is ""."""

    sheet: RisusSheet
    fighter: RisusFighter | None
    cliche: Cliche
    effort: Effort
    pool: Pool
    leads: bool
    faces: list[int | None] = []  # None is a die still to be rolled
    total: int | None = None  # typed in place of faces
    typed: bool = False
    # Under worded rules: dice that were added to the pool's own, the positions among both that don't count, and why.
    _extra: list[int] = []
    _left_out: list[int] = []
    _hand: Any = None

    @property
    def key(self) -> str:
        """Its key among a plan's efforts."""
        return self.sheet.key or NOBODY

    @property
    def name(self) -> Line:
        return say("{}", self.sheet if self.sheet.key else self.sheet.name)

    @property
    def about(self) -> tuple[str, ...]:
        return (self.sheet.key,) if self.sheet.key else ()

    @property
    def answerer(self) -> str:
        """Whom a question about this roller goes to."""
        return self.sheet.key if self.sheet.is_hero else ""

    @property
    def shown(self) -> tuple[int, ...]:
        return tuple([face for face in self.faces if face is not None])

    @property
    def _counted(self) -> list[tuple[int, int]]:
        """The position and face of each die that counts."""
        return [(at, face) for at, face in enumerate((*self.shown, *self._extra)) if at not in self._left_out]

    @property
    def unrolled(self) -> int:
        return self.faces.count(None)


class Side(Struct, eq=False):
    """One character, or a team with its leader first."""

    rollers: list[Roller]
    spares: bool = False  # it took a reward in place of extra damage

    @property
    def leader(self) -> Roller:
        return self.rollers[0]

    @property
    def helpers(self) -> list[Roller]:
        return self.rollers[1:]

    @property
    def dice(self) -> int:
        return sum(roller.pool.count for roller in self.rollers)

    @property
    def name(self) -> Line:
        return say("{}’s team" if self.helpers else "{}", self.leader.name)


class Verdict(NamedTuple):
    """How an opposed roll came out. Both the dice and the odds give these, so one set of rules reads both."""

    lead: int  # 1 if the first side wins, -1 if the second does, 0 if neither
    margin: int = 0
    dramatic: bool = False  # the winner has a Dramatic Success
    both_lose: bool = False


class Roll(Struct, eq=False):
    scene: Scene
    plan: Plan
    sides: list[Side]  # the actor's, then the opponent's and any rivals'
    _worded: Any = None  # the worded rules in it, if the campaign has any
    _is_ready: bool = False

    @property
    def kind(self) -> Kind:
        return self.plan.kind

    @property
    def terms(self) -> Terms:
        return self.plan.terms

    @property
    def rollers(self) -> list[Roller]:
        return [roller for side in self.sides for roller in side.rollers]

    @property
    def keys(self) -> list[str]:
        own = [roller.sheet.key for roller in self.rollers if roller.sheet.key]
        return own + self._worded.secrets() if self._worded else own

    def roller(self, key: str) -> Roller:
        return next(roller for roller in self.rollers if roller.key == key)

    def side_of(self, roller: Roller) -> Side:
        return next(side for side in self.sides if roller in side.rollers)

    @property
    def is_crowded(self) -> bool:
        """Whether it has more than the two sides that a Verdict, `other` and `winner` are about."""
        return len(self.sides) > 2

    def pairings(self, side: Side) -> list[Roll]:
        """This side against each of the others, as a roll of two sides."""
        return [Roll(self.scene, self.plan, [side, other]) for other in self.sides if other is not side]

    def other(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def winner(self, verdict: Verdict) -> Side | None:
        return self.sides[verdict.lead < 0] if verdict.lead else None


def sign(number: int) -> int:
    return (number > 0) - (number < 0)
