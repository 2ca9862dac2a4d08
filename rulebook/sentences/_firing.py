"""Firing sentences during one action: deciding, paying, and carrying out what they do, three deep at most."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from rulebook import limits, story
from rulebook._effects import TimedEffect, Until
from rulebook.lines import Line
from rulebook.play import AnyPlay
from rulebook.sentences._asking import ask_reactions, ask_ticks, ask_whom
from rulebook.sentences._dues import Due, bill, reached
from rulebook.sentences._events import Become
from rulebook.sentences._holding import Held
from rulebook.sentences._moments import FIGHT_STARTS, ROUND_STARTS
from rulebook.sentences._read_back import clauses_say, duration_says
from rulebook.sentences._situation import Situation
from rulebook.sentences._tree import EVERYTHING, Change, Clause, Event, Kind, Need, Test, needs, truth_given

DEEPEST = 3
MOST_FIRINGS = 2_000  # in one action, however many combatants set each other off

Useful = Callable[[Due], bool]


class Firing:
    def __init__(self, play: AnyPlay) -> None:
        self.play = play
        self.waiting: list[Due] = []
        self.depth = 0  # of the sentence that is being carried out
        self.thrown: set[str] = set()
        self.ticks: dict[str, tuple[str, ...]] = {}  # by character, as on the form of this action's roll
        self.struck_by: dict[str, str] = {}
        self._labels: Counter[str] = Counter()
        self._fired = 0
        self._in_hand = ""  # the sentence that is being carried out, and whose it is

    @classmethod
    def of(cls, play: AnyPlay) -> "Firing":
        if "firing" not in play._kept:
            play._kept["firing"] = cls(play)
            play._close_cast_to_the_hidden()
        firing: Firing = play._kept["firing"]
        return firing

    def view(self, due: Due, knows: Need = EVERYTHING) -> Situation:
        """Its situation, able to throw dice and to act."""
        if not due.label:
            name = _name_of(due)
            due.is_echo = name == self._in_hand
            self._labels[name] += 1
            due.label, due.depth = f"{name} {self._labels[name]}", self.depth + 1
        at = copy(due.at)
        at.firing, at.held, at.label, at.spent = self, due.held, due.label, due.spent
        at.knows = knows if Need.TICKS in due.at.knows else knows & ~Need.TICKS
        return at

    def holds(self, due: Due) -> bool:
        """Its own dice are thrown, and its boxes asked about, only if nothing else settles it."""
        test = truth_given(due.test, self.view(due, EVERYTHING & ~Need.LUCK))
        if isinstance(test, Test) and Need.TICKS in needs(test):
            at = self.view(due, Need.NOTHING)
            at.ticks, at.knows = ask_ticks(at, test), Need.TICKS
            test = test.given(at)
        return truth_given(test, self.view(due)) is True

    def decide(
        self, dues: Iterable[Due], useful: Useful, about: Line = (), rolls: Callable[[], tuple[story.Roll, ...]] = tuple
    ) -> Iterable[Due]:
        """Fires triggers, then each owner's reactions, and yields each as it fires."""
        dues = list(dues)
        for due in dues:
            if not due.is_reaction and self._is_ready(due, useful) and self.fire(due):
                yield due
        for owner in dict.fromkeys(due.at.you for due in dues if due.is_reaction):
            own = (due for due in dues if due.is_reaction and due.at.you == owner)
            wanted = (due for due in own if due.at.sheet.habits.get(due.held.id, True))
            if offered := [due for due in wanted if self._is_ready(due, useful)]:
                yield from filter(self.fire, ask_reactions(self.play, offered, about, rolls()))

    def fire(self, due: Due) -> bool:
        """Pays and counts the use. What it does apart from the roll in hand waits for `flush`."""
        payments, at = bill(due), self.view(due)
        if payments is None or due.at.uses_left(due.held) == 0:
            return False
        due.spent = next((payment.amount for payment in payments if payment.cost.varies), due.spent)
        at.use(due.held)
        for cost, purse, amount in payments:
            cost.pay(at, purse, amount)
        self.waive(due)
        return True

    def waive(self, due: Due) -> None:
        """Fires it with no payment and no use counted."""
        self._fired += 1
        due.has_fired, due.test = True, True
        due.learn(self.view(due, Need.SPENT))
        if len(due.changes) < len(due.clauses) and due not in self.waiting:
            self.waiting.append(due)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """For a `flush` within a sentence's effect, which leaves alone what was waiting before."""
        kept, self.waiting = (self.waiting, self.depth, self._in_hand), []
        yield
        self.waiting, self.depth, self._in_hand = kept

    def queue(self, dues: Iterable[Due], about: Line = ()) -> None:
        """To be decided at the next `flush`. `about` is what has happened, for any question."""
        for due in dues:
            due.about = about or due.about
            self.view(due)
            self.waiting.append(due)

    def flush(self) -> None:
        """Carries out all that is waiting, and all that this sets off. `depth` stays at the deepest."""
        while self.waiting:
            wave, self.waiting = self.waiting, []
            for due in (due for due in wave if due.has_fired and due.depth <= DEEPEST):
                self.depth, self._in_hand = due.depth, _name_of(due)
                self.carry_out(self.view(due), [clause for clause in due.clauses if not clause.is_for_this_roll])
                self._in_hand = ""
            for _ in self.decide((due for due in wave if not due.has_fired), Due.would_change):
                pass

    def carry_out(self, at: Situation, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            keys = self.targets(at, clause)
            effect = clause.effect.given(at) if keys else clause.effect
            for key in keys:
                if clause.duration and (isinstance(effect, Change) or clause.duration.until is not Until.REMOVED):
                    _leave_on(at, key, clause, effect.amount if isinstance(effect.amount, int) else 0)
                elif isinstance(effect, Event):
                    effect.happen(at, key)

    def _is_ready(self, due: Due, useful: Useful) -> bool:
        self.view(due)
        is_limited = due.held.sentence.kind is not Kind.STANDING or len(due.changes) < len(due.clauses)
        if due.has_fired or (is_limited and (due.is_echo or due.depth > DEEPEST or self._fired >= MOST_FIRINGS)):
            return False
        return bill(due) is not None and due.at.uses_left(due.held) != 0 and useful(due) and self.holds(due)

    def targets(self, at: Situation, clause: Clause) -> list[str]:
        keys = reached(at, clause)
        if not clause.who.is_chosen:
            return keys
        effect = clause.effect
        worthwhile = [key for key in keys if isinstance(effect, Event) and effect.would_change(at, key)]
        at.that = at.picked if at.picked in keys else ask_whom(at, worthwhile or keys, clauses_say([clause]))
        return [at.that] if at.that else []


def _name_of(due: Due) -> str:
    return f"{due.at.you} {due.held.version}"


def effect_key(giver: str, held: Held, clause: Clause) -> str:
    return f"{giver}-{held.id}-{clause.number}"


def _leave_on(at: Situation, key: str, clause: Clause, amount: int) -> None:
    """The same clause from the same character starts its time again, and doesn't stack."""
    assert clause.duration is not None
    until, rounds, effect = clause.duration.until, clause.duration.rounds, clause.effect
    if until._needs_a_fight and not at.round:
        return
    moment, sequence = at.held.sentence.moment, 0
    if until is Until.SEQUENCE_END:
        has_whole_round = rounds and moment and moment.occasion in (ROUND_STARTS, FIGHT_STARTS)
        sequence = at.round + rounds - bool(has_whole_round)
    condition = effect.condition if isinstance(effect, Become) else ""
    timed = TimedEffect(
        effect_key(at.you, at.held, clause),
        at.held.rule.name,
        change=effect.sign * min(amount, limits.NUMBER),
        until=until,
        sequence=sequence,
        condition=condition,
        sentence="" if condition else at.held.text,
        clause=clause.number,
        giver=at.held.secret_of(at.sheet),
    )
    if condition and not at.has(key, condition):
        at.announce(key, "{} becomes “{}”.", condition)
    at.end_effects(key, lambda other: other.key == timed.key)
    holder = at.table.fighters[key] if until._needs_a_fight else at.table.sheets[key]
    holder.effects = [*holder.effects, at.stored(timed)][-limits.SHEET_ROWS :]
    left = at.wording.left_by(timed)
    what = left.sentence.clauses[0].effect if left else None
    lasting = duration_says(clause.duration).replace("round", at.ROUND)
    at.explain(key, f"{what.brief() if isinstance(what, Change) else condition}, {lasting}")
