"""A sentence that may be about to fire, with what is known so far filled in, and what it would cost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.lines import Line
from rulebook.sentences._holding import Held
from rulebook.sentences._predicates import all_of
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import Amount, Change, Clause, Cost, Event, Kind, Occasion, Truth, Who, truth_given


@dataclass(eq=False, slots=True)
class Due:
    held: Held
    at: Situation
    test: Truth
    clauses: tuple[Clause, ...]
    spent: int = 1  # of a cost that varies
    purse: str = ""  # the one chosen, where a cost has several
    has_fired: bool = False
    depth: int = 1
    label: str = ""
    is_echo: bool = False  # its own effect has just set it off
    about: Line = ()  # what has happened, for the question that offers it
    note: str = ""  # tells it from the same sentence's other chances in that question

    @property
    def is_reaction(self) -> bool:
        return self.held.sentence.kind is Kind.REACTION

    @property
    def changes(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.is_for_this_roll]

    def learn(self, known: object) -> None:
        self.test = truth_given(self.test, known)
        self.clauses = tuple(_given(clause, known) for clause in self.clauses)

    def would_change(self) -> bool:
        """Apart from what it does to a roll, which the game judges."""
        at = self.at
        for clause in self.clauses:
            keys = reached(at, clause) if not clause.is_for_this_roll else []
            if keys and clause.duration and (at.round or not clause.duration.until._needs_a_fight):
                return True
            event = clause.effect
            if isinstance(event, Event) and not clause.duration and any(event.would_change(at, key) for key in keys):
                return True
        return False


def due_of(held: Held, at: Situation, clauses: Iterable[Clause] | None = None, also: Truth = True) -> Due | None:
    """None if it is certain not to fire."""
    sentence = held.sentence
    if sentence.moment and not all(scope.read(at) for scope in sentence.moment.scopes):
        return None
    test = truth_given(sentence.test, at)
    if test is False or at.uses_left(held) == 0:
        return None
    clauses = sentence.clauses if clauses is None else clauses
    left = tuple(_given(c, at) for c in clauses if (c.duration and isinstance(c.effect, Change)) or at.allows(c))
    return Due(held, at, test if also is True else all_of((also, test)), left) if left else None


def dues_at(occasion: Occasion, subject: Situation) -> Iterator[Due]:
    """When something happens to `subject.you`: their own sentences, then those of their allies and enemies."""
    if occasion not in subject.wording.occasions:
        return
    for held in subject.sentences():
        moment = held.sentence.moment
        if moment and moment.occasion is occasion and moment.who is Who.YOU and (due := due_of(held, subject)):
            yield due
    is_watched = occasion.is_personal and occasion in subject.wording.occasions_of_others
    for at, held in onlookers(subject) if is_watched else ():
        if held.sentence.moment and held.sentence.moment.occasion is occasion and (due := due_of(held, at)):
            yield due


def onlookers(subject: Situation) -> Iterator[tuple[Situation, Held]]:
    """The sentences of others who are standing that concern `subject.you`, each as its holder sees it."""
    table, wording = subject.table, subject.wording
    others = subject._others() if wording.reaches_others else ()
    holders = [key for key in others if wording.holding(table, table.sheets[key]).reaches_others]
    for key in sorted(holders, key=lambda key: not subject.are_allied(key, subject.you)):
        reaching = [held for held in subject.of(key).sentences() if held.reaches_others]
        if reaching and not subject.is_down(key):
            at, relation = subject.seen_by(key), Who.ALLY if subject.are_allied(key, subject.you) else Who.ENEMY
            yield from (
                (at, held) for held in reaching if not held.sentence.moment or held.sentence.moment.who is relation
            )


def once_each(dues: Iterable[Due]) -> Iterator[Due]:
    """Of those that bear on one character. Many hold a table's rule, but what it gives a group is given only once."""
    given: set[tuple[str, int]] = set()
    for due in dues:
        held = due.held
        if held.reaches_others and held.sentence.kind is Kind.STANDING and not held.is_personal:
            due.clauses = tuple(clause for clause in due.clauses if (held.id, clause.number) not in given)
            given |= {(held.id, clause.number) for clause in due.changes if clause.who.is_group}
        if due.clauses:
            yield due


def reached(at: Situation, clause: Clause) -> list[str]:
    keys, effect = at.reached(clause.who), clause.effect
    if clause.who.is_chosen and at.sheet.is_hero:
        keys = [key for key in keys if not at.is_hidden(key)]
    if not (clause.who.is_chosen or clause.who.is_group) or (isinstance(effect, Event) and effect.REACHES_THE_FALLEN):
        return keys
    return [key for key in keys if not at.is_down(key)]


def _given(clause: Clause, known: object) -> Clause:
    if not isinstance(clause.effect.amount, Amount):
        return clause
    return Clause(clause.effect.given(known), clause.who, clause.scopes, clause.duration, clause.number)


class Payment(NamedTuple):
    cost: Cost
    purse: str
    amount: int


def bill(due: Due, owed: Iterable[Payment] = ()) -> list[Payment] | None:
    """What it would be paid with, on top of what is `owed` already. None if it can't be paid in full."""
    payments: list[Payment] = []
    owed = list(owed)
    for cost in due.held.sentence.costs:
        amount = min(max(1, due.spent), cost.amount) if cost.varies else cost.amount
        purses = cost.purses(due.at)
        for purse in [due.purse] if due.purse in purses else purses:
            if purses[purse][1] >= amount + sum(other.amount for other in (*owed, *payments) if other.purse == purse):
                payments.append(Payment(cost, purse, amount))
                break
        else:
            return None
    return payments


def most_to_spend(due: Due) -> int:
    """Of its cost that varies, or 0 if it has none."""
    varying = (cost for cost in due.held.sentence.costs if cost.varies)
    return max((min(cost.amount, held) for cost in varying for _, held in cost.purses(due.at).values()), default=0)
