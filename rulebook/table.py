"""The state that rules read and change. Each game extends these structs.

A struct's `PLAY` lists its play values: the only fields that an action may change. The log records
their changes and undo restores them. Every field but `key` needs a default, and must survive JSON.
`POINTERS` lists the play values of a fight or a fighter that hold the keys of combatants, which an import checks.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from rulebook._effects import TimedEffect
from rulebook._worded import MOST_PROPOSALS, Proposal
from rulebook.limits import Count, LongText, ShortText
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.rules import Rules

HEROES = "Heroes"
FOES = "Foes"
_VEHICLE = "vehicle"  # the `kind` of a sheet that is one, in any game that has them


class Shelf(StrEnum):
    PARTY = "party"
    BESTIARY = "bestiary"
    FIGHT = "fight"  # a foe's copy, made for one fight


class Presence(StrEnum):
    IN = "in"
    WAITING = "waiting"  # a reinforcement
    LEFT = "left"
    ABSENT = "absent"  # never joined, or the joining was undone


class Status(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Piece(Struct, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = ()
    POINTERS: ClassVar[tuple[str, ...]] = ()
    _PLAN: ClassVar[tuple[str, ...]] = ()  # the game's own play values that a copy of the fight starts with

    key: str

    def copy(self) -> Self:
        return msgspec.json.decode(msgspec.json.encode(self), type=type(self))


class Item(Piece, kw_only=True):
    """One named line of a list on a sheet: a cliché, a weapon, a skill."""

    name: ShortText = ""


class _Talent(Item, kw_only=True):
    """A line that says in prose what a character can do, such as a schtick."""

    text: LongText = ""
    abilities: tuple[ShortText, ...] = ()  # the keys of the worded rules that play it
    as_written: bool = False  # in an editor or a paste, that its text is to be its rule. It is never stored as true


class _Step(Struct, frozen=True, omit_defaults=True):
    """One change that an advancement made, to the sheet or to a line of its list `among`. No `field` is a new line."""

    field: ShortText = ""
    before: int | str | None = None
    after: int | str | None = None
    among: ShortText = ""
    key: ShortText = ""
    name: ShortText = ""
    is_total: bool = False  # other advancements add to it too


class _Advancement(Item, kw_only=True):
    """Its name says what changed. One that was typed or pasted has no steps, and so nothing to take back."""

    session: Count | None = None
    steps: tuple[_Step, ...] = ()


class Sheet(Piece, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = (
        *("shelf", "counters", "conditions", "effects", "uses", "habits", "reminders"),
        "advancements",
    )
    # The field that lists the items with play values of their own. They are stored as rows.
    PARTS: ClassVar[str]
    _BACKGROUND: ClassVar[tuple[str, ...]] = ()  # texts that stay when a sheet that lacks them is pasted over this one

    name: ShortText = ""
    shelf: Shelf = Shelf.PARTY
    counters: dict[str, int] = {}
    conditions: list[str] = []
    effects: Sequence[TimedEffect] = []
    abilities: tuple[ShortText, ...] = ()  # the keys of worded rules
    uses: dict[str, int] = {}  # of sentences that are limited by the session
    habits: dict[str, bool] = {}  # the reactions that are always or never taken, without asking
    reminders: list[str] = []
    proposals: Annotated[tuple[Proposal, ...], Meta(max_length=MOST_PROPOSALS)] = ()
    advancements: list[_Advancement] = []

    @property
    def is_hero(self) -> bool:
        return self.shelf is Shelf.PARTY

    @property
    def is_vehicle(self) -> bool:
        """It is kept, and joins a fight, as a character does. But it takes no turn, and nobody plays it."""
        return False

    @property
    def parts(self) -> list[Item]:
        parts: list[Item] = getattr(self, self.PARTS)
        return parts

    @property
    def _talents(self) -> Sequence[_Talent]:
        return ()

    def _price_of(self, talent: Any) -> str:
        """What using a talent costs, in the words that follow "spend"."""
        return ""

    @property
    def _carriers(self) -> list[Any]:
        """Everything here that has `abilities`."""
        return [self, *self.parts, *self._talents]

    def _forget_play(self) -> None:
        """For a fresh copy. Its abilities and habits are who it is, and stay."""
        self.effects, self.uses, self.reminders, self.proposals = [], {}, [], ()


class Fighter(Piece, kw_only=True):
    """What lasts for one fight about the character with the same key."""

    PLAY: ClassVar[tuple[str, ...]] = (
        *("side", "position", "presence", "turns", "target", "fate"),
        *("hidden", "alias", "ask_first", "effects", "uses"),
    )
    POINTERS: ClassVar[tuple[str, ...]] = ("target",)

    side: str = FOES
    position: int = 0  # the GM's order
    presence: Presence = Presence.IN
    turns: int = 0  # games add 1 for each turn played, which shows that an open form is stale
    target: str = ""  # whom they last attacked
    fate: str = ""
    hidden: bool = False
    alias: str = ""
    ask_first: bool = False  # the GM picks this foe's defence when a player attacks it
    effects: Sequence[TimedEffect] = []
    uses: dict[str, int] = {}  # of sentences that are limited by the fight or the round

    def _at_the_controls(self, fighters: Mapping[str, Any]) -> str:
        """The key of a vehicle, in a game that has them."""
        return ""


class Fight(Piece, kw_only=True):
    PLAY: ClassVar[tuple[str, ...]] = ("status", "keeps_order", "abilities")

    name: str = ""
    status: Status = Status.PREPARED
    keeps_order: bool = True
    abilities: tuple[ShortText, ...] = ()  # the keys of worded rules that hold for everyone in it


class Party(Piece, kw_only=True):
    """What the heroes have between them."""

    PLAY: ClassVar[tuple[str, ...]] = ("counters",)

    key: str = "party"
    counters: dict[str, int] = {}


V = TypeVar("V")
S = TypeVar("S", bound=Sheet)
F = TypeVar("F", bound=Fighter)
T = TypeVar("T", bound=Fight)


@dataclass
class Table(Generic[S, F, T]):
    """Everyone in one fight or, outside fights, the party and whoever's sheet is open.

    The table that a player is shown lacks hidden foes, so a remembered key may point at nobody.
    """

    rules: Rules
    sheets: dict[str, S]
    fighters: dict[str, F] = field(default_factory=dict)
    fight: T | None = None
    party: Party = field(default_factory=Party)
    retired: frozenset[str] = frozenset()  # or removed. A fight keeps their sheets only because its log names them

    def copy(self) -> Self:
        return type(self)(
            self.rules,
            {key: sheet.copy() for key, sheet in self.sheets.items()},
            {key: fighter.copy() for key, fighter in self.fighters.items()},
            self.fight.copy() if self.fight else None,
            Party(counters=self.party.counters.copy()),
            self.retired,
        )

    def _held_still(self) -> Self:
        """The same table for one drawing of a page, which changes nothing. A copy of it is an ordinary table."""
        still = type(self)(self.rules, self.sheets, self.fighters, self.fight, self.party, self.retired)
        vars(still)["_answers"] = {}
        return still

    def _once(self, question: Hashable, work_out: Callable[[], V]) -> V:
        """The form and the cards ask much the same. While the table is held still they share answers: change none."""
        answers: dict[Hashable, V] | None = vars(self).get("_answers")
        if answers is None:
            return work_out()
        if question not in answers:
            answers[question] = work_out()
        return answers[question]

    def in_order(self, by_character: Mapping[str, V]) -> dict[str, V]:
        """As their cards stand. A stored mapping's own order means nothing, since a database may change it."""
        return {key: by_character[key] for key in (*self._here(), *sorted(by_character)) if key in by_character}

    def present(self) -> list[str]:
        """The keys of the characters who are here, standing or not, in the GM's order."""
        return [key for key in self._here() if key not in self._garage] if self._garage else self._here()

    def _vehicles(self) -> list[str]:
        """Those that are here, moving or not."""
        return [key for key in self._here() if key in self._garage] if self._garage else []

    def _lender(self, key: str) -> S | None:
        """The vehicle whose rules this character has for now."""
        return self.sheets.get(self.fighters[key]._at_the_controls(self.fighters)) if key in self.fighters else None

    @cached_property
    def _garage(self) -> frozenset[str]:
        """Every vehicle's key. A table that has none is spared all the work of a chase."""
        return frozenset(key for key, sheet in self.sheets.items() if sheet.is_vehicle)

    def _here(self) -> list[str]:
        if self.fight is None:
            return list(self.sheets)
        is_in = Presence.IN  # looking up a member is slow, and every action comes here several times
        here = [fighter for fighter in self.fighters.values() if fighter.presence is is_in]
        return [fighter.key for fighter in sorted(here, key=attrgetter("position"))]

    def usual_target(self, key: str, opponents: Sequence[str]) -> str:
        """Whom they last attacked. Failing that, foes hit back or spread out, so as not to gang up by default."""
        own = self.fighters[key]
        if own.target in opponents:
            return own.target
        if self.sheets[key].is_hero:
            return next(iter(opponents), "")
        taken = [fighter.target for fighter in self.fighters.values() if fighter.side == own.side]
        return min(opponents, key=lambda other: (self.fighters[other].target != key, taken.count(other)), default="")

    def sheet(self, key: str, field: str = "") -> S:
        """The sheet of someone who is here."""
        sheet = self._sheet_or_vehicle(key, field)
        if key in self._garage:
            raise Refusal(say("{} is a vehicle. Pick a character.", sheet), field)
        return sheet

    def _sheet_or_vehicle(self, key: str, field: str = "") -> S:
        if not key:
            raise Refusal("Pick someone first.", field)
        fighter = self.fighters.get(key)
        if key not in self.sheets or (self.fight and (not fighter or fighter.presence is not Presence.IN)):
            raise Refusal("That character isn't here any more.", field)
        return self.sheets[key]

    def running_fight(self) -> T:
        if self.fight is None:
            raise Refusal("That can only be done in a fight.")
        if self.fight.status is not Status.RUNNING:
            raise Refusal(_NOT_RUNNING[self.fight.status])
        return self.fight


AnyTable = Table[Any, Any, Any]

_NOT_RUNNING = {
    Status.PREPARED: "This fight hasn't started yet.",
    Status.PAUSED: "This fight is paused. Resume it first.",
    Status.ENDED: "This fight is over.",
}
