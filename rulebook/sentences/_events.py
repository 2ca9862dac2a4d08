"""The effects, costs and counters of every game."""

from typing import Any

from rulebook.sentences._amounts import quoted
from rulebook.sentences._grammar import Senseless, Words
from rulebook.sentences._tokens import Word
from rulebook.sentences._tree import Clause, Cost, Declaration, Event, Period, Quantity, Who, amount_says

WORDS = Words(heading="Counters and conditions")
REMINDER_LENGTH = 500


class Counter(Declaration, frozen=True):
    name: str
    start: int
    refills: Period | None = None
    is_shared: bool = False

    def says(self) -> str:
        owner = "The heroes have one counter between them" if self.is_shared else "You have a counter"
        refills = f"goes back to that at every {self.refills}" if self.refills else "never refills by itself"
        return f"{owner}, “{self.name}”. It begins at {self.start} and {refills}."


class Gain(Event, frozen=True):
    REACHES_THE_FALLEN = True

    counter: str

    def would_change(self, at: Any, key: str) -> bool:
        return bool(self.amount) and (self.sign > 0 or at.count(key, self.counter) > 0)

    def happen(self, at: Any, key: str) -> None:
        at.set_count(key, self.counter, at.count(key, self.counter) + self.size)

    def says(self, who: Who) -> str:
        assert self.amount is not None
        return f"{'raise' if self.sign > 0 else 'lower'} {who.own} “{self.counter}” by {amount_says(self.amount)}"


class Reset(Event, frozen=True):
    REACHES_THE_FALLEN = True

    counter: str

    def would_change(self, at: Any, key: str) -> bool:
        return bool(at.count(key, self.counter) != at.start_of(key, self.counter))

    def happen(self, at: Any, key: str) -> None:
        at.set_count(key, self.counter, at.start_of(key, self.counter))

    def says(self, who: Who) -> str:
        return f"put {who.own} “{self.counter}” back where it began"


class Become(Event, frozen=True):
    LASTS = True

    condition: str

    def would_change(self, at: Any, key: str) -> bool:
        return not at.has(key, self.condition)

    def happen(self, at: Any, key: str) -> None:
        at.add_condition(key, self.condition)

    def says(self, who: Who) -> str:
        return f"gain the condition “{self.condition}”"


class StopBeing(Event, frozen=True):
    REACHES_THE_FALLEN = True

    condition: str

    def would_change(self, at: Any, key: str) -> bool:
        return bool(at.has(key, self.condition))

    def happen(self, at: Any, key: str) -> None:
        at.remove_condition(key, self.condition)

    def says(self, who: Who) -> str:
        return f"lose the condition “{self.condition}”"


class GoDown(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        return not at.is_down(key)

    def happen(self, at: Any, key: str) -> None:
        at.knock_down(key)

    def says(self, who: Who) -> str:
        return "are out"


class Remind(Event, frozen=True):
    REACHES_THE_FALLEN = True

    text: str

    def happen(self, at: Any, key: str) -> None:
        at.remind(key, self.text)

    def says(self, who: Who) -> str:
        return f"get a notice, as the GM does: “{self.text}”"


class MakeCheck(Event, frozen=True):
    """Its amount is the target. What follows from it is in the sentences after its own."""

    skill: str
    passed: tuple[Clause, ...] = ()
    failed: tuple[Clause, ...] = ()

    def happen(self, at: Any, key: str) -> None:
        at.follow_with(self.passed if at.make_check(key, self.skill, self.size) else self.failed)

    def says(self, who: Who) -> str:
        assert self.amount is not None
        return f"roll “{self.skill}” against a target of {amount_says(self.amount)}"


class CounterCost(Cost, frozen=True):
    counter: str

    def says(self, amount: str) -> str:
        return f"{amount} {self.counter}"

    def purses(self, at: Any) -> dict[str, tuple[str, int]]:
        held = at.count(at.you, self.counter) if at.may_change(at.you, self.counter) else 0
        return {f"counter {self.counter.casefold()}": (self.counter, held)}

    def pay(self, at: Any, purse: str, amount: int) -> None:
        at.set_count(at.you, self.counter, at.count(at.you, self.counter) - amount)
        at.note_spent(self.counter, amount)


def _gain(sign: int) -> Any:
    return lambda amount, counter: Gain(counter, amount=amount, sign=sign)


def _reminder(word: Word) -> Remind:
    return Remind(quoted(word, REMINDER_LENGTH))


def _check(skill: str, target: Quantity) -> MakeCheck:
    return MakeCheck(skill, amount=target)


def _refilling(counter: Counter, period: Period | None) -> Counter:
    if period is Period.ROUND:
        raise Senseless("A counter refills each fight or each session. For a round, say “When a round starts, reset”.")
    return Counter(counter.name, counter.start, period, counter.is_shared)


WORDS.add("effect", _gain(1), "(gain|regain|get) {some} {name}", examples=['gain 1 "Fury"'])
WORDS.add("effect", _gain(-1), "lose {some} {name}", examples=['lose 1 "Sanity"'])
WORDS.add("effect", Reset, "(reset|refill) [{own}] {name}")
WORDS.add("effect", Become, "become {name}", examples=['become "Poisoned"'])
WORDS.add("effect", StopBeing, "stop being {name}", "are no longer {name}")
WORDS.fixed("effect", GoDown(), "go down")
WORDS.add("effect", _check, "make a check with {name} against {amount}", "make a {name} check against {amount}")
WORDS.add("effect", _reminder, "remind {QUOTED}")
WORDS.add("stat", lambda name: (None, lambda **size: Gain(name, **size)), "~{name}")

WORDS.add("price", CounterCost, "{name}")

WORDS.add("counter", Counter, "{name} starts at {number}", examples=['"Armour" starts at 2'])
WORDS.add(
    "counter",
    lambda name, start: Counter(name, start, is_shared=True),
    "the party shares {name} (, which|which|and it|, and it) starts at {number}",
    examples=['the party shares "Fate", which starts at 5'],
)
WORDS.add("refill", lambda period: period, "and (refills|resets) (each|every) {period}")
WORDS.fixed("refill", None, "and never refills", "and refills never", "and does not refill")
WORDS.either("declaration", "counter")
WORDS.add("declaration", _refilling, "{counter} [,] {refill}")
