"""Risus's words for what a roll shows, for harm and for costs."""

from typing import Any, NoReturn

from rulebook.risus._sentences.dice_words import signed
from rulebook.sentences._amounts import Per, measured
from rulebook.sentences._grammar import Senseless, Words
from rulebook.sentences._predicates import Compare, Not, faces_say
from rulebook.sentences._tree import (
    BEFORE_DICE,
    DICE,
    EVERYTHING,
    Amount,
    Change,
    Cost,
    Event,
    Moment,
    Need,
    Occasion,
    Quantity,
    Test,
    Who,
)

WORDS = Words(heading="Damage")

WINS = Occasion("win an opposed roll", BEFORE_DICE | DICE, has_opponent=True)
LOSES = Occasion("lose an opposed roll", BEFORE_DICE | DICE, has_opponent=True)
TIES = Occasion("draw an opposed roll", BEFORE_DICE | DICE, has_opponent=True)


class Shows(Test, frozen=True):
    NEEDS = Need.FACES

    faces: tuple[int, ...]
    every: bool

    def read(self, at: Any) -> bool:
        return bool(at.shows(self))

    def fits(self, faces: tuple[int, ...]) -> bool:
        return bool(faces) and (all if self.every else any)(face in self.faces for face in faces)

    def says(self) -> str:
        return (
            f"{'all of your dice come' if self.every else 'at least one of your dice comes'} up {faces_say(self.faces)}"
        )


class Result(Test, frozen=True):
    """A moment after the dice, as a test of them: the lead over the other side, or over the target."""

    NEEDS = Need.RESULT

    lead: int

    def read(self, at: Any) -> bool:
        return bool(at.fall.lead == self.lead)


class Pumped(Test, frozen=True):
    NEEDS = Need.ROLL

    def read(self, at: Any) -> bool:
        return bool(at.roller and at.roller.effort.pump)

    def says(self) -> str:
        return "you have pumped this roll"


class Total(Amount, frozen=True):
    NEEDS = Need.TOTAL

    def read(self, at: Any) -> int:
        return int(at.fall.total)

    def says(self) -> str:
        return "your score"


class TheirTotal(Amount, frozen=True):
    NEEDS = Need.RESULT

    who: Who = Who.OPPONENT

    def read(self, at: Any) -> int:
        return int(at.fall.theirs)

    def says(self) -> str:
        return "the other side’s score"


class Margin(Amount, frozen=True):
    NEEDS = Need.RESULT

    def read(self, at: Any) -> int:
        return int(at.fall.margin)

    def says(self) -> str:
        return "the gap to the other side or the target"


class PoolSize(Amount, frozen=True):
    NEEDS = Need.ROLL

    who: Who = Who.YOU

    def read(self, at: Any) -> int:
        return int(at.pool_size(self.who))

    def says(self) -> str:
        return f"the size of {self.who.whose} pool"


class TheDamage(Amount, frozen=True):
    NEEDS = Need.HARM

    def read(self, at: Any) -> int:
        return int(at.damage)

    def says(self) -> str:
        return "the damage in hand"


class HarmChange(Change, frozen=True):
    """With no amount, there is none of the harm left."""

    MAY_READ = EVERYTHING


class Deal(HarmChange, frozen=True):
    replaces: bool = False

    def says(self, who: Who) -> str:
        if self.amount is None:
            return "do no harm"
        if self.replaces:
            return f"do {measured(self.amount, 'damage')} in place of the usual"
        return f"do {measured(self.amount, 'damage', more='more' if self.sign > 0 else 'less')}"

    def brief(self) -> str:
        return "deal no damage" if self.amount is None else f"deal {signed(self)[self.replaces :]} damage"


class Take(HarmChange, frozen=True):
    def says(self, who: Who) -> str:
        if self.amount is None:
            return "escape the harm"
        return f"suffer {measured(self.amount, 'damage', more='more' if self.sign > 0 else 'less')}"

    def brief(self) -> str:
        return "take no damage" if self.amount is None else f"take {signed(self)} damage"


class FallsOn(HarmChange, frozen=True):
    counter: str

    def says(self, who: Who) -> str:
        return f"lose “{self.counter}” to damage, in place of dice"

    def brief(self) -> str:
        return f"damage falls on {self.counter}"


class Hurt(Event, frozen=True):
    """Harm of its own, apart from any that the roll deals."""

    def happen(self, at: Any, key: str) -> None:
        at.hurt(key, self.size)

    def says(self, who: Who) -> str:
        return f"suffer {measured(self.amount, 'damage')}, apart from any other"


class Heal(Event, frozen=True):
    REACHES_THE_FALLEN = True

    def would_change(self, at: Any, key: str) -> bool:
        return bool(self.amount and at.ailments(key))

    def happen(self, at: Any, key: str) -> None:
        at.heal(key, self.size)

    def says(self, who: Who) -> str:
        return f"get back {measured(self.amount, 'lost die', 'lost dice')}"


class DiceCost(Cost, frozen=True):
    cliche: str = ""

    def says(self, amount: str) -> str:
        return f"{amount} {'die' if amount == '1' else 'dice'}" + (self.cliche and f" of {self.cliche}")

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        return dict(at.dice_to_spend(self.cliche))

    def pay(self, at: Any, purse: str, amount: int) -> None:
        at.spend_dice(purse, amount)


class LuckyCost(Cost, frozen=True):
    def says(self, amount: str) -> str:
        return f"{amount} Lucky Shot{'s' * (amount != '1')}"

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        return {"lucky": ("Lucky Shots", at.lucky_shots_left)}

    def pay(self, at: Any, purse: str, amount: int) -> None:
        at.spend_lucky_shots(amount)


def _by(kind: Any, sign: int) -> Any:
    return lambda amount: kind(amount=amount, sign=sign)


def _hurt(amount: Quantity) -> Hurt:
    return Hurt(amount=amount)


def _deal(amount: Quantity) -> Deal:
    return Deal(True, amount=amount)


def _either_kind_of_loss(_: object) -> NoReturn:
    raise Senseless("Say “−1 die” to roll one fewer, or “take 1 damage” to lose one until it heals.")


WORDS.fixed("happening", WINS, "win [an exchange]")
WORDS.fixed("happening", LOSES, "lose [an exchange]")
WORDS.fixed("happening", TIES, "tie [an exchange]")
for _verb, _occasion in (("win", WINS), ("lose", LOSES)):
    WORDS.add(
        "heads",
        lambda least, occasion=_occasion: [Moment(occasion), Compare(Margin(), "no less than", least)],
        f"~(when|whenever|if) you {_verb} by {{number}} or more",
        f"(when|whenever|if) you {_verb} by at least {{number}}",
    )
WORDS.fixed("subject", Who.TEAM, "your team")

WORDS.add("test", lambda faces: Shows(faces, True), "every die shows {face}", "all [your|of your|the] dice show {face}")
WORDS.add("test", lambda faces: Shows(faces, False), "any die shows {face}", "any of your dice shows {face}")
WORDS.add("test", lambda faces: Not(Shows(faces, False)), "~no die shows {face}")
WORDS.fixed("test", Pumped(), "you [have] pumped", "you pump")
WORDS.fixed("test", Not(Pumped()), "~you (did not pump|have not pumped)")
WORDS.fixed("named", Total(), "your total")
WORDS.fixed("named", TheirTotal(), "the (opponent|target|attacker) 's total")
WORDS.fixed("named", Margin(), "the margin")
WORDS.fixed("named", PoolSize(), "your dice")
WORDS.fixed("named", PoolSize(Who.OPPONENT), "the (opponent|target|attacker) 's dice")
WORDS.fixed("named", TheDamage(), "the damage")

WORDS.fixed("stat", (None, Deal), "(damage|{own} damage)")
for _verb, _kind, _unsigned in (("deal", Deal, _deal), ("take", Take, _hurt)):
    _harm = "(damage|die of damage)"
    WORDS.add(
        "effect",
        lambda sign, amount, kind=_kind: kind(amount=amount, sign=sign),
        f"{_verb} {{sign}} {{amount}} {_harm}",
        examples=["deal +1 damage" if _kind is Deal else "take 1 less damage"],
    )
    WORDS.add("effect", _by(_kind, 1), f"~{_verb} {{some}} (more|extra) {_harm}")
    WORDS.add("effect", _by(_kind, -1), f"~{_verb} {{some}} (less|fewer) {_harm}")
    WORDS.add(
        "effect",
        _unsigned,
        f"{_verb} {{some}} {_harm}",
        f"{_verb} damage equal to {{amount}}",
        examples=["deal 1d6 damage" if _kind is Deal else "take 1 damage"],
    )
    WORDS.fixed("effect", _kind(), f"{_verb} no damage")
WORDS.fixed("effect", Take(amount=Per(1, 2, TheDamage()), sign=-1), "take half damage")
WORDS.fixed("effect", Deal(amount=TheDamage()), "deal double damage")
WORDS.add("effect", _either_kind_of_loss, "~lose {count} die")
WORDS.add("effect", lambda amount: Heal(amount=amount), "(heal|regain) {some} (die|damage)", examples=["heal 1 die"])
WORDS.add("effect", FallsOn, "[all|{own}] damage falls on {name}")

WORDS.fixed("price", DiceCost(), "die")
WORDS.add("price", DiceCost, "die (of|from) {name}")
WORDS.fixed("price", LuckyCost(), "Lucky Shot")
