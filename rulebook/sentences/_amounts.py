"""Amounts, in every game: numbers, dice, counters, and sums made of them."""

from typing import Any

from rulebook import limits
from rulebook.sentences._grammar import Senseless, Words
from rulebook.sentences._tokens import Word
from rulebook.sentences._tree import Amount, Need, Quantity, Who, amount_given, amount_says

WORDS = Words()
MOST_SIDES = 100
NAME_LENGTH = 60


class Rolled(Amount, frozen=True):
    NEEDS = Need.LUCK

    count: int
    sides: int
    plus: int = 0
    place: int = 0  # in the rule's text, which tells it from the sentence's other dice

    def read(self, at: Any) -> int:
        return max(0, int(at.roll_dice(self.place, self.count, self.sides)) + self.plus)

    def says(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}".replace("-", "−") if self.plus else "")


class Count(Amount, frozen=True):
    NEEDS = Need.TABLE

    name: str
    who: Who = Who.YOU

    def read(self, at: Any) -> int:
        return int(at.count(at.key_of(self.who), self.name))

    def says(self) -> str:
        return f"{self.who.whose} “{self.name}”"


class Spent(Amount, frozen=True):
    NEEDS = Need.SPENT

    def read(self, at: Any) -> int:
        return int(at.spent)

    def says(self) -> str:
        return "what you spend"


class Half(Amount, frozen=True):
    of: Quantity

    def given(self, at: Any) -> Quantity:
        of = amount_given(self.of, at)
        return (of + 1) // 2 if isinstance(of, int) else Half(of)

    def says(self) -> str:
        return f"half of {amount_says(self.of)}, rounded up"


class Per(Amount, frozen=True):
    """`each` for every `every` of `of`, rounded down."""

    each: Quantity
    every: Quantity
    of: Quantity

    def given(self, at: Any) -> Quantity:
        each, every, of = (amount_given(part, at) for part in (self.each, self.every, self.of))
        if isinstance(each, int) and isinstance(every, int) and isinstance(of, int):
            return min(each * (of // every), limits.NUMBER) if every else 0
        return Per(each, every, of)

    def says(self) -> str:
        of = amount_says(self.of)
        if self.every == 1:
            return of if self.each == 1 else f"{amount_says(self.each)} × {of}"
        return f"{amount_says(self.each)} per full {amount_says(self.every)} of {of}"


class Capped(Amount, frozen=True):
    of: Quantity
    most: int

    def given(self, at: Any) -> Quantity:
        of = amount_given(self.of, at)
        return min(of, self.most) if isinstance(of, int) else Capped(of, self.most)

    def says(self) -> str:
        return f"{amount_says(self.of)}, up to {self.most}"


def measured(amount: Quantity | None, one: str, many: str = "", more: str = "") -> str:
    """ "2 more dice" or, for an amount that takes working out, "more dice (1d6)"."""
    assert amount is not None
    many = many or one
    if isinstance(amount, int):
        return " ".join(filter(None, (str(amount), more, one if amount == 1 else many)))
    return f"{more} {many} ({amount.says()})".strip()


def number(word: Word) -> int:
    if len(word.value) > 9 or int(word.value) > limits.NUMBER:
        raise Senseless(f"A number in a rule is {limits.NUMBER:,} at most.")
    return int(word.value)


def positive(count: int) -> int:
    if not count:
        raise Senseless("That has to be 1 or more.")
    return count


def within_a_pool(amount: Quantity) -> Quantity:
    if isinstance(amount, int) and amount > limits.POOL_DICE:
        raise Senseless(f"A pool holds at most {limits.POOL_DICE} dice.")
    return amount


def _rolled(word: Word, plus: int = 0) -> Rolled:
    count, sides = (number(word._replace(value=part or "1")) for part in word.value.split("d"))
    within_a_pool(positive(count))
    if not 2 <= sides <= MOST_SIDES:
        raise Senseless(f"A die has from 2 to {MOST_SIDES} sides.")
    return Rolled(count, sides, plus, word.start)


def quoted(word: Word, most: int = limits.NAME_LENGTH) -> str:
    """A comma or full stop just inside the closing quote belongs to the sentence."""
    text = word.value.rstrip(".,").strip()
    if not text or len(text) > most or not text.isprintable():
        raise Senseless(f"Put from 1 to {most} ordinary characters between these quotes.")
    return text


WORDS.add("number", number, "{NUMBER}")
WORDS.add("name", lambda word: quoted(word, NAME_LENGTH), "{QUOTED}")
WORDS.either("count", "number")
WORDS.fixed("count", 1, "~a")
WORDS.fixed("sign", 1, "+")
WORDS.fixed("sign", -1, "-")
WORDS.fixed("own", None, "(your|their|its|his|her)")

WORDS.fixed("whose", Who.YOU, "your", "(the|this) foe 's")
WORDS.fixed("whose", Who.OPPONENT, "(the|your) opponent 's", "the (target|attacker) 's")
WORDS.fixed("whose", Who.THAT_ALLY, "~that ally 's")
WORDS.fixed("whose", Who.THAT_ENEMY, "~that enemy 's")

WORDS.add("rolled", _rolled, "{DICE}")
WORDS.add("named", Count, "{name}")
WORDS.add("named", lambda who, name: Count(name, who), "~{whose} {name}")
WORDS.either("plain", "number", "rolled", "named")
WORDS.add("plain", lambda word, sign, plus: _rolled(word, sign * plus), "~{DICE} {sign} {number}")
WORDS.either("amount", "plain")
WORDS.add("amount", Half, "half [of] {plain}")
WORDS.add("amount", lambda of: Per(2, 1, of), "(twice|double) {plain}")
WORDS.either("some", "amount")
WORDS.fixed("some", 1, "~a")
