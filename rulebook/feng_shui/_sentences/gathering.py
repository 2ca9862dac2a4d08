"""Which sentences bear on a roll, and on whose numbers."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import structs

from rulebook._effects import Until
from rulebook.feng_shui._circumstances import Circumstances, RollKind
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.effects import Reroll, WoundChange
from rulebook.feng_shui._sentences.number_words import Number, NumberChange, RollChange
from rulebook.feng_shui._sentences.roll_words import ON_DODGES
from rulebook.feng_shui._sentences.situation import FengShuiSituation
from rulebook.sentences._dues import Due, due_of, dues_at, once_each, onlookers
from rulebook.sentences._firing import effect_key
from rulebook.sentences._holding import Held
from rulebook.sentences._moments import ATTACKS, FAILS, IS_ATTACKED, PASSES, TAKES_DAMAGE
from rulebook.sentences._tree import (
    DICE,
    Change,
    Clause,
    Event,
    Kind,
    Need,
    Node,
    Occasion,
    Sentence,
    Who,
    needs,
    truth_given,
)

BEFORE_THE_DICE = (ATTACKS, IS_ATTACKED, moments.DODGES)
_OF_ANY_SWERVE = (moments.FAILS_AWFULLY, moments.ROLLS_BOXCARS)
_RESULTS = {
    RollKind.UP_CHECK: (moments.PASSES_UP_CHECK, moments.FAILS_UP_CHECK, *_OF_ANY_SWERVE),
    RollKind.DEATH_CHECK: (moments.PASSES_DEATH_CHECK, moments.FAILS_DEATH_CHECK, *_OF_ANY_SWERVE),
}


class Counted(NamedTuple):
    """A change that is certain, with its amount known."""

    key: str  # whose number it is
    change: Change
    bearing: Bearing


@dataclass(eq=False)
class Bearing:
    """One sentence on one side of a roll. Against several opponents it has a due for each that it may hold for."""

    party: str
    dues: list[Due]
    opponents: int = 1

    @property
    def due(self) -> Due:
        return self.dues[0]

    @property
    def held(self) -> Held:
        return self.dues[0].held

    @property
    def kind(self) -> Kind:
        return self.held.sentence.kind

    @property
    def secret(self) -> str:
        return self.held.secret_of(self.due.at.sheet)

    @property
    def is_for_one_roll(self) -> bool:
        return self.held.effect is not None and self.held.effect.until in (Until.NEXT_ROLL, Until.NEXT_ATTACK)

    @property
    def occasion(self) -> Occasion | None:
        """The result that it still waits for."""
        moment = self.held.sentence.moment
        return moment.occasion if moment and moment.occasion not in BEFORE_THE_DICE and not self.due.has_fired else None

    @property
    def changes_numbers(self) -> bool:
        return any(isinstance(clause.effect, RollChange) for due in self.dues for clause in due.changes)

    @property
    def choice(self) -> str:
        """What a form sends for it."""
        return f"{self.party} {self.held.version}"

    def copy(self) -> Bearing:
        return replace(self, dues=list(map(copy, self.dues)))

    def counted(self, known: Any = None) -> Iterator[Counted]:
        """`known` has what a due still waits for. A bonus needs every opponent to qualify, and a penalty only one."""
        own: dict[int, list[Change]] = {}
        for due in self.dues:
            if (truth_given(due.test, known) if known else due.test) is not True:
                continue
            for clause in due.changes:
                change = clause.effect.given(known) if known else clause.effect
                if isinstance(change, Change) and not isinstance(change.amount, Node):
                    if clause.who is not Who.OPPONENT:
                        own.setdefault(clause.number, []).append(change)
                    elif due.at.opponent:
                        yield Counted(due.at.opponent, change, self)
        for changes in own.values():
            helps = not isinstance(changes[0], NumberChange) or changes[0].helps
            if len(changes) >= self.opponents or not helps:
                yield Counted(self.party, (min if helps else max)(changes, key=_amount), self)


def _amount(change: Change) -> int:
    return change.amount if isinstance(change.amount, int) else 0


def gather(views: list[FengShuiSituation]) -> list[Bearing]:
    """Of one character, who has a view of the roll for each opponent. Offers are among them, chosen or not."""
    found: dict[tuple[str, int], Bearing] = {}
    for at in views:
        for due in (*once_each(_without_a_moment(at)), *_with_a_moment(at)):
            name = (due.at.you, id(due.held))
            found.setdefault(name, Bearing(at.you, [], len(views))).dues.append(due)
    return list(found.values())


def occasions_in(at: FengShuiSituation) -> tuple[Occasion, ...]:
    """What could happen to this side of the roll."""
    roll = at.circumstances
    if roll.is_blow:
        before, success, failure = moments.course_of(roll, roll.defending)
        if not roll.defending:
            return *before, *success, *failure, *_OF_ANY_SWERVE
        taking = (moments.TAKING[unit] for unit in roll.units)
        return *before, *[moments.DODGES] * at.is_dodging, *success, *failure, *taking
    checked = (PASSES, FAILS, *_OF_ANY_SWERVE) if roll.is_check else _RESULTS.get(roll.kind, ())
    return (*checked, *[TAKES_DAMAGE] * (roll.kind is RollKind.HAZARD))


def with_early_clauses(due: Due) -> Due:
    """A lasting change that begins before the dice counts for this roll too, unless it is under way already."""
    at, held, moment = due.at, due.held, due.held.sentence.moment
    if not (moment.occasion in BEFORE_THE_DICE if moment else held.sentence.kind is Kind.CHIP):
        return due
    rolling = (Who.THAT_ALLY, Who.THAT_ENEMY) if moment and moment.who is not Who.YOU else (Who.YOU,)
    early = []
    for clause in due.clauses:
        lasts = clause.duration and clause.duration.until not in (Until.NEXT_ROLL, Until.NEXT_ATTACK)
        if lasts and isinstance(clause.effect, RollChange) and clause.who in (*rolling, Who.OPPONENT):
            key, name = at.key_of(clause.who), effect_key(at.you, held, clause)
            bearer = _as_seen_by(key, at) if key and not needs(due.test) & DICE else None
            if bearer and bearer.allows(clause) and all(effect.key != name for effect in at.effects(key)):
                early.append(structs.replace(clause, duration=None))
    return replace(due, clauses=(*due.clauses, *early)) if early else due


def _as_seen_by(key: str, at: Any) -> FengShuiSituation:
    roller = at.that or at.you
    roll: Circumstances = at.circumstances
    if key != roller:
        roll = structs.replace(roll, opponents=(at.table.sheets[roller],), defending=not roll.defending)
    found: FengShuiSituation = at.of(key).during(roll)
    return found


def _without_a_moment(at: FengShuiSituation) -> Iterator[Due]:
    for held in at.sentences(_has_no_moment):
        if due := _due(held, at, at):
            yield due
    is_on_a_card = at.circumstances.kind is RollKind.NONE
    for holder, held in onlookers(at):
        if held.sentence.kind is Kind.STANDING and not (is_on_a_card and at.is_hidden(holder.you)):
            yield from filter(None, [_due(held, holder, at)])


def _due(held: Held, holder: Any, at: FengShuiSituation) -> Due | None:
    sentence, roll = held.sentence, at.circumstances
    if roll.kind is RollKind.NONE and (sentence.kind is not Kind.STANDING or _asks_about_the_opponent(sentence)):
        return None
    if sentence.kind is Kind.CHIP:
        due = due_of(held, holder)
        return due and _as_offered(with_early_clauses(due), at)
    clauses = [clause for clause in sentence.clauses if _concerns(clause, held, holder, at)]
    return due_of(held, holder, clauses) if clauses else None


def _concerns(clause: Clause, held: Held, holder: Any, at: FengShuiSituation) -> bool:
    """For a standing sentence."""
    roll = at.circumstances
    if not clause.is_for_this_roll:
        return holder is at and clause not in held.watched and _happens_in(held.sentence, clause, roll)
    if not (at.you in holder.reached(clause.who) if clause.who.is_group else holder is at):
        return False
    if held.effect and held.effect.until is Until.NEXT_ATTACK and roll.kind is not RollKind.NONE:
        effect = clause.effect
        is_defensive = effect.is_defensive if isinstance(effect, RollChange) else not getattr(effect, "is_dealt", True)
        if roll.kind is not RollKind.ATTACK or roll.defending != is_defensive:
            return False
    return _bears(clause, roll)


def _happens_in(sentence: Sentence, clause: Clause, roll: Circumstances) -> bool:
    """An event with no moment comes once for a roll: your own, unless the sentence tells the sides apart."""
    needed = needs(sentence.test) | needs(clause)
    if Need.HARM in needed or not (roll.kind in (RollKind.ATTACK, *_RESULTS) or roll.is_check):
        return Need.HARM not in needed and roll.kind is RollKind.HAZARD and bool(clause.scopes) and not needed & DICE
    if _asks_about_the_opponent(sentence) and not roll.opponents:
        return False
    return roll.is_check or not roll.defending or Need.ROLL in needed or _asks_about_the_opponent(sentence)


def _bears(clause: Clause, roll: Circumstances) -> bool:
    change = clause.effect
    if roll.kind is RollKind.DODGING and ON_DODGES not in clause.scopes:  # or "-1 shot cost" would make them all free
        return False
    if clause.who is Who.OPPONENT:
        if not roll.opponents:
            return False
        roll = structs.replace(roll, defending=not roll.defending)
    if isinstance(change, WoundChange):
        return change.unit in roll.units and change.is_dealt != roll.defending
    return isinstance(change, RollChange) and change.bears_on(roll)


def _as_offered(due: Due, at: FengShuiSituation) -> Due | None:
    """Only where it would do something. A cut in shots isn't to be had where its drawback would miss the roll."""
    roll, sentence = at.circumstances, due.held.sentence
    changes = [clause for clause in sentence.clauses if clause.is_for_this_roll]
    felt = [clause for clause in due.changes if _bears(clause, roll)]
    if changes:
        is_felt = any(not _is_shot_cost(clause) for clause in felt) or (felt and all(map(_is_shot_cost, changes)))
    else:
        is_felt = any(_happens_in(sentence, clause, roll) for clause in due.clauses)
    return due if is_felt else None


def _is_shot_cost(clause: Clause) -> bool:
    return isinstance(clause.effect, NumberChange) and clause.effect.of.number is Number.SHOT_COST


def _with_a_moment(at: FengShuiSituation) -> Iterator[Due]:
    for occasion in occasions_in(at) if at.wording.occasions else ():
        yield from map(with_early_clauses, dues_at(occasion, at))


def rerolls(due: Due) -> bool:
    return any(isinstance(clause.effect, Reroll) for clause in due.clauses)


def has_events(due: Due) -> bool:
    return any(clause.duration or isinstance(clause.effect, Event) for clause in due.clauses)


def _has_no_moment(sentence: Sentence) -> bool:
    return sentence.kind in (Kind.STANDING, Kind.CHIP)


@lru_cache(maxsize=4096)
def _asks_about_the_opponent(sentence: Sentence) -> bool:
    nodes = sentence.test.walk() if isinstance(sentence.test, Node) else ()
    return any(getattr(node, "who", None) is Who.OPPONENT for node in nodes)
