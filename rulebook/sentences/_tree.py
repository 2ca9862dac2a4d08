"""What a sentence is made of. Each word is a subclass of one of these, and knows how to read back and to act."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntFlag, StrEnum, auto
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from msgspec import Struct, structs

from rulebook._effects import Until

N = TypeVar("N", bound="Node")


class Need(IntFlag):
    """What must be known before a word has a value, in the order that a roll finds it out."""

    NOTHING = 0
    TABLE = auto()  # counters, conditions, the round
    SPENT = auto()
    TICKS = auto()
    ROLL = auto()  # who rolls what against whom
    LUCK = auto()  # a die of the sentence's own
    FACES = auto()
    TOTAL = auto()
    RESULT = auto()  # the other side's dice too
    HARM = auto()

    if not TYPE_CHECKING:  # a flag's own operators are slow, and a form's odds use thousands
        __and__, __or__, __contains__ = cache(IntFlag.__and__), cache(IntFlag.__or__), cache(IntFlag.__contains__)


AT_ANY_TIME = Need.TABLE | Need.SPENT | Need.TICKS | Need.LUCK
BEFORE_DICE = AT_ANY_TIME | Need.ROLL
DICE = Need.FACES | Need.TOTAL | Need.RESULT
EVERYTHING = BEFORE_DICE | DICE | Need.HARM


class Who(StrEnum):
    YOU = "you"
    OPPONENT = "the opponent"
    ALLY = "an ally"
    ENEMY = "an enemy"
    THAT_ALLY = "that ally"
    THAT_ENEMY = "that enemy"
    TEAM = "your team"
    ALLIES = "all allies"
    ENEMIES = "all enemies"
    MOOKS = "allied mooks"
    EVERYONE = "everyone"

    @property
    def is_group(self) -> bool:
        return self in (Who.TEAM, Who.ALLIES, Who.ENEMIES, Who.MOOKS, Who.EVERYONE)

    @property
    def is_chosen(self) -> bool:
        return self in (Who.ALLY, Who.ENEMY)

    @property
    def is_singular(self) -> bool:
        return self not in (Who.YOU, Who.ALLIES, Who.ENEMIES, Who.MOOKS)

    @property
    def own(self) -> str:
        return "your" if self is Who.YOU else "their"

    @property
    def whose(self) -> str:
        return "your" if self is Who.YOU else f"{self}’s"

    def does(self, what: str) -> str:
        """With the first word of `what` made to agree."""
        return f"{self} {self.agreeing(what)}"

    def agreeing(self, what: str) -> str:
        verb, space, rest = what.partition(" ")
        if self.is_singular:
            ending = "es" if verb.endswith(("s", "o", "ch", "sh")) else "s"
            verb = {"are": "is", "have": "has"}.get(verb, verb + ending)
        return verb + space + rest


class Node(Struct, frozen=True, tag=True, cache_hash=True):
    NEEDS: ClassVar[Need] = Need.NOTHING

    def walk(self) -> Iterator[Node]:
        yield self
        for value in structs.astuple(self):
            for child in value if isinstance(value, tuple) else (value,):
                if isinstance(child, Node):
                    yield from child.walk()

    def find(self, kind: type[N]) -> list[N]:
        return [node for node in self.walk() if isinstance(node, kind)]


@lru_cache(maxsize=8192)
def needs(node: Node | int | None) -> Need:
    found = Need.NOTHING
    for each in node.walk() if isinstance(node, Node) else ():
        found |= each.NEEDS
    return found


class Amount(Node, frozen=True):
    """`at` is the game's `Situation`, or anything else that `knows` some of what is needed."""

    def given(self, at: Any) -> Quantity:
        """Its value or, while something that it needs is unknown, what is left to work out."""
        return self.read(at) if self.NEEDS in at.knows else self

    def read(self, at: Any) -> int:
        raise TypeError(self)

    def says(self) -> str:
        raise TypeError(self)


class Test(Node, frozen=True):
    def given(self, at: Any) -> Truth:
        return self.read(at) if self.NEEDS in at.knows else self

    def read(self, at: Any) -> bool:
        raise TypeError(self)

    def says(self) -> str:
        raise TypeError(self)


class Scope(Test, frozen=True):
    """A test of which roll this is. On an effect that lasts, it is made again at each roll."""

    NEEDS = Need.ROLL


Quantity = int | Amount
Truth = bool | Test


def amount_given(amount: Quantity, at: Any) -> Quantity:
    return amount if isinstance(amount, int) else amount.given(at)


def truth_given(test: Truth, at: Any) -> Truth:
    return test if isinstance(test, bool) else test.given(at)


def amount_says(amount: Quantity) -> str:
    return str(amount) if isinstance(amount, int) else amount.says()


class Effect(Node, frozen=True, kw_only=True):
    """Either an `Event` or a `Change`. One that has a size keeps it in `amount`, with its `sign` apart."""

    amount: Quantity | None = None
    sign: int = 1

    def given(self, at: Any) -> Self:
        """An amount below 0, such as a bad swerve, is nothing rather than the opposite effect."""
        if not isinstance(self.amount, Amount):
            return self
        amount = self.amount.given(at)
        return structs.replace(self, amount=max(amount, 0) if isinstance(amount, int) else amount)

    @property
    def size(self) -> int:
        """Once its amount is known."""
        assert isinstance(self.amount, int)
        return self.sign * self.amount

    def says(self, who: Who) -> str:
        """Without its subject, and starting with a verb as "you" would do it."""
        raise TypeError(self)


class Event(Effect, frozen=True):
    """Happens once, to one character."""

    LASTS: ClassVar[bool] = False
    REACHES_THE_FALLEN: ClassVar[bool] = False

    def would_change(self, at: Any, key: str) -> bool:
        return True

    def happen(self, at: Any, key: str) -> None:
        raise TypeError(self)


class Change(Effect, frozen=True):
    """Changes a number or the dice of a roll. The game applies it."""

    MAY_READ: ClassVar[Need] = BEFORE_DICE  # what is known by the time that it applies

    def brief(self) -> str:
        """For a card, a chip or the log."""
        return self.says(Who.YOU)


class Duration(Node, frozen=True):
    until: Until
    rounds: int = 0  # how many, if it isn't only the present one


class Clause(Node, frozen=True):
    effect: Effect
    who: Who = Who.YOU
    scopes: tuple[Scope, ...] = ()
    duration: Duration | None = None
    number: int = 0  # among all of its sentence's, those that follow a check included

    @property
    def is_for_this_roll(self) -> bool:
        return isinstance(self.effect, Change) and self.duration is None


class Occasion(Struct, frozen=True):
    """Something that can set a sentence off."""

    words: str  # after "you", if it happens to someone
    known: Need = AT_ANY_TIME
    is_personal: bool = True
    has_opponent: bool = False
    attacks: bool | None = None  # whether the one it happens to is the attacker, where that is certain

    @property
    def is_in_roll(self) -> bool:
        return Need.ROLL in self.known


class Moment(Node, frozen=True):
    occasion: Occasion
    who: Who = Who.YOU
    scopes: tuple[Scope, ...] = ()


class Period(StrEnum):
    ROUND = "round"
    FIGHT = "fight"
    SESSION = "session"


class Limit(Node, frozen=True):
    times: int
    period: Period


class Cost(Node, frozen=True, kw_only=True):
    amount: int = 1
    varies: bool = False  # its owner says how many, up to `amount`

    def says(self, amount: str) -> str:
        raise TypeError(self)

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        """What could pay for it, likeliest first: a name and what is there, by an id that other costs may share."""
        raise TypeError(self)

    def pay(self, at: Any, purse: str, amount: int) -> None:
        raise TypeError(self)


class Kind(StrEnum):
    STANDING = "standing"
    TRIGGER = "trigger"
    CHIP = "chip"  # an offer on the form of a roll
    BUTTON = "button"  # an offer on the card
    REACTION = "reaction"


class Sentence(Node, frozen=True):
    clauses: tuple[Clause, ...]
    kind: Kind = Kind.STANDING
    limit: Limit | None = None
    moment: Moment | None = None
    test: Truth = True
    costs: tuple[Cost, ...] = ()


class Declaration(Node, frozen=True):
    """A sentence that sets something up, such as a counter, and never fires."""

    def says(self) -> str:
        raise TypeError(self)
