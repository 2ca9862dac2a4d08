"""The sentences in one roll, from its pools to its result."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from operator import or_
from types import SimpleNamespace

from msgspec import structs

from rulebook import limits
from rulebook._effects import Until
from rulebook.risus._sentences.dice_words import (
    AddDice,
    AddToTotal,
    AtMost,
    DiceChange,
    Discard,
    Double,
    Help,
    PoolChange,
    Reroll,
    Resize,
    Score,
    ScorePlusDice,
)
from rulebook.risus._sentences.situation import RisusSituation
from rulebook.risus._sentences.tally import Count, Fall, Recipe, Step, active_on, count, showing, total
from rulebook.risus._sentences.words import LOSES, TIES, WINS, Deal, HarmChange, Result
from rulebook.risus.house_rules.best_of_set import BestOfSet
from rulebook.risus.house_rules.matching.rule import MatchingDice
from rulebook.risus.rolls.judging import has_stakes, prevailing, unbeaten
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Pool, Roll, Roller, Side
from rulebook.risus.sheet import DIE_SIZES
from rulebook.risus.turns import round_of_turn
from rulebook.sentences._dues import Due, due_of, onlookers
from rulebook.sentences._holding import Held, Wording
from rulebook.sentences._moments import ATTACKS, FAILS, IS_ATTACKED, PASSES, TAKES_DAMAGE
from rulebook.sentences._tree import DICE, Change, Clause, Need, Occasion, Sentence, Truth, Who, needs
from rulebook.sentences._tree import Kind as Sort

_LEADS = {WINS: 1, LOSES: -1, TIES: 0, PASSES: 1, FAILS: -1}
_OF_THE_DICE = (PoolChange, DiceChange, Score, Help)
UNNAMED = "from an ability"


@dataclass(eq=False)
class Hand:
    """One roller's dice under sentences. The pool's own are the roller's `faces`."""

    rules: RollRules
    steps: list[tuple[Due, Step]] = field(default_factory=list)
    late: list[tuple[Due, Step]] = field(default_factory=list)  # changes that waited for the result
    base: int = 0
    again: list[int] | None = None  # further throws, once they are made
    chains: dict[int, list[int]] = field(default_factory=dict)  # by the position of the die that exploded
    throws: int = 0

    @property
    def extra(self) -> list[int]:
        return [*(self.again or ()), *(face for _, chain in sorted(self.chains.items()) for face in chain)]


class RollRules:
    """Made as a roll is staged. At first it looks only at what changes the dice, since a form stages many rolls."""

    def __init__(self, wording: Wording, roll: Roll) -> None:
        self.wording, self.roll, scene = wording, roll, roll.scene
        self.is_thrown = self.has_paid = False
        self.damage = 0
        self.has_totals = not MatchingDice.switch.is_on(scene.table.rules)
        self.best_only = roll.kind is not Kind.CHECK and BestOfSet.switch.is_on(scene.table.rules)
        self._pools = {roller: roller.pool for roller in roll.rollers}
        self.at = {roller: self._situation(roller) for roller in roll.rollers}
        self.dues = list(self.gather(_changes_dice))
        self.late: list[Due] = []
        self.shape()

    @cached_property
    def round(self) -> int:
        if self.roll.kind is Kind.COMBAT:
            return round_of_turn(self.roll.scene, [roller.key for roller in self.roll.sides[0].rollers])
        return self.roll.scene.fight.round if self.roll.scene.fight else 0

    @cached_property
    def all_dues(self) -> list[Due]:
        """In the order of the rollers, and so the attacker's first."""
        order = {roller: at for at, roller in enumerate(self.roll.rollers)}
        rest = self.gather(lambda sentence: not _changes_dice(sentence))
        return sorted((*self.dues, *rest), key=lambda due: order[self.reader(due)])

    def secrets(self) -> list[str]:
        """Foes outside the roll whose rules change its dice, so that its odds would give them away."""
        return [key for due in self.dues if (key := due.held.secret_of(due.at.sheet)) and not due.held.effect]

    def roller(self, key: str) -> Roller | None:
        return next((roller for roller in self._pools if roller.sheet.key == key), None)

    def reader(self, due: Due) -> Roller:
        """Whose dice its tests are about."""
        assert isinstance(due.at, RisusSituation) and due.at.roller is not None
        return due.at.roller

    def opposite(self, roller: Roller) -> Roller:
        sides = self.roll.sides
        return sides[0 if len(sides) < 2 or roller not in sides[0].rollers else 1].leader

    def pool_before(self, roller: Roller) -> int:
        return self._pools[roller].count

    # Which sentences

    def gather(self, wanted: Callable[[Sentence], bool]) -> Iterator[Due]:
        for roller, at in self.at.items():
            for held in self.held_by(roller):
                sentence = held.sentence
                is_chosen = sentence.kind is not Sort.CHIP or held.version in roller.effort.offers
                if wanted(sentence) and is_chosen and (due := self.due(held, at)):
                    if sentence.kind is Sort.CHIP:
                        due.spent = roller.effort.spend
                        due.learn(_spending(due))
                    yield due
            for holder, held in onlookers(at) if at.you else ():
                if wanted(held.sentence) and (due := self.due(held, holder)):
                    yield due

    def held_by(self, roller: Roller) -> list[Held]:
        """The GM's bare dice are read as the table reads dice, and have no other rules."""
        held = list(self.at[roller].sentences()) if roller.sheet.key else []
        if not roller.sheet.key:
            everyone = self.wording.holding(self.roll.scene.table, roller.sheet).sentences
            held = [each for each in everyone if _reads_bare_dice(each.sentence)]
        return held

    def due(self, held: Held, at: RisusSituation | object, for_damage: bool = False) -> Due | None:
        assert isinstance(at, RisusSituation) and at.roller is not None
        sentence, is_own = held.sentence, at.you == at.roller.sheet.key
        if sentence.kind is Sort.BUTTON or (sentence.moment and (sentence.moment.who is Who.YOU) != is_own):
            return None
        also = self._happens(sentence.moment.occasion, at, for_damage) if sentence.moment else True
        if also is False:
            return None
        if sentence.kind is not Sort.STANDING:
            clauses = [each for clause in sentence.clauses for each in _now_and_later(sentence, clause)]
        elif is_own:
            clauses = [c for c in sentence.clauses if c not in held.watched and _includes_holder(c)]
        else:
            clauses = [
                c for c in sentence.clauses if c.is_for_this_roll and c.who.is_group and at.that in at.reached(c.who)
            ]
        if not (at.roller.leads or held.is_personal):  # else a table's rule would strike once for each of a team
            clauses = [clause for clause in clauses if clause.who is not Who.OPPONENT]
        return due_of(held, at, [c for c in clauses if not c.is_for_this_roll or self._aimed(held, at, c)], also)

    def _happens(self, occasion: Occasion, at: RisusSituation, for_damage: bool) -> Truth:
        if occasion in _LEADS:
            return (occasion in (PASSES, FAILS)) == (self.roll.kind is Kind.CHECK) and Result(_LEADS[occasion])
        if occasion is TAKES_DAMAGE:
            return for_damage and self.roll.kind is Kind.COMBAT
        return at.is_attacking if occasion is ATTACKS else occasion is IS_ATTACKED and at.is_defending

    def changes(self, due: Due, *kinds: type[Change]) -> Iterator[tuple[Roller, Change]]:
        for clause in due.clauses:
            if clause.duration is None and isinstance(clause.effect, kinds):
                yield from ((roller, clause.effect) for roller in self._aimed(due.held, due.at, clause))

    def _aimed(self, held: Held, at: object, clause: Clause) -> list[Roller]:
        """Only a leader's rules reach the other side, the total or the damage dealt."""
        assert isinstance(at, RisusSituation) and at.roller is not None
        roller, change = at.roller, clause.effect
        if isinstance(change, HarmChange) and self.roll.kind is not Kind.COMBAT:
            return []
        if clause.who is Who.OPPONENT:
            others = [side for side in self.roll.sides if roller not in side.rollers] if roller.leads else []
            rollers = [
                each for side in others for each in side.rollers if each.leads or not isinstance(change, PoolChange)
            ]
        elif clause.who is Who.TEAM and held.sentence.kind is not Sort.STANDING:
            rollers = self.roll.side_of(roller).rollers
        else:
            rollers = [roller]
        return [each for each in rollers if each.leads or not isinstance(change, AddToTotal | Deal)]

    def _situation(self, roller: Roller) -> RisusSituation:
        roll, effort = self.roll, roller.effort
        at = RisusSituation(roll.scene, self.wording, roller.sheet.key)
        at.rules, at.roller, at.knows, at.ticks = self, roller, at.knows | Need.TICKS, effort.ticks + effort.gm_ticks
        at.is_check = roll.kind is Kind.CHECK
        at.opponent = "" if at.is_check else self.opposite(roller).sheet.key
        if roll.kind is Kind.COMBAT:
            at.is_attacking = roller in roll.sides[0].rollers
            at.is_defending = not at.is_attacking
            at.is_first_attack = not (roller.fighter and roller.fighter.target)
        return at

    # Pools

    def shape(self) -> None:
        """Sets every pool and hand afresh from the dues as they stand."""
        chosen = [due for due in self.dues if due.has_fired or not due.is_reaction]
        self.late = [due for due in self.dues if self._is_late(due) and (due in chosen or needs_result(due))]
        pooling: dict[Roller, list[tuple[Due, Change]]] = {roller: [] for roller in self._pools}
        for roller in self._pools:
            roller.hand = Hand(self) if self.late else None
        for due in chosen:
            for roller, change in self.changes(due, *_OF_THE_DICE):
                if isinstance(change, PoolChange):
                    pooling[roller] += [(due, change)] * (due.test is True and not needs(change))
                elif not (isinstance(change, DiceChange) and due in self.late):
                    roller.hand = roller.hand or Hand(self)
                    roller.hand.steps.append((due, Step(due.test, change)))
        for roller, changes in pooling.items():
            roller.pool = self._pool(roller, changes) if changes else self._pools[roller]
            if roller.hand and roller.leads and isinstance(score := self.recipe(roller).scoring, ScorePlusDice):
                roller.hand.base, roller.pool = roller.pool.count, _plus_dice(roller.pool, score, self._pools[roller])
            roller.faces = [None] * roller.pool.count

    def _is_late(self, due: Due) -> bool:
        """Whether it changes dice by more than can be read off those dice, at one stage of the roll."""
        changes = list(self.changes(due, DiceChange))
        if not changes:
            return False
        reads = reduce(or_, (needs(change) for _, change in changes), needs(due.test))
        stages = {
            0 if isinstance(change, Reroll) else 2 if isinstance(change, AddToTotal) else 1 for _, change in changes
        }
        is_simple = len(stages) == 1 and all(roller is self.reader(due) for roller, _ in changes)
        return Need.RESULT in reads or bool(reads & DICE and not is_simple)

    def _pool(self, roller: Roller, changes: list[tuple[Due, Change]]) -> Pool:
        before = self._pools[roller]
        pool = structs.replace(before, added=before.added.copy())
        named = [(self.why(due, roller), change) for due, change in changes]
        for why, change in named:
            pool.add(change.size if isinstance(change, AddDice) else 0, why)
        caps = [(why, change.size) for why, change in named if isinstance(change, AtMost)]
        for why, most in [*caps, ("over a pool’s limit", max(limits.POOL_DICE, before.count))]:
            pool.add(min(0, most - pool.count), why)
        if steps := sum(change.size for _, change in named if isinstance(change, Resize)):
            pool.sides = _resized(pool.sides, steps)
        return pool

    def why(self, due: Due, roller: Roller) -> str:
        """For a line that whoever sees this roller's numbers can read."""
        return due.held.rule.name if due.held.secret_of(due.at.sheet) in ("", roller.sheet.key) else UNNAMED

    # Reading the dice

    def recipe(self, roller: Roller) -> Recipe:
        hand: Hand | None = roller.hand
        steps = tuple(step for _, step in (*hand.steps, *hand.late)) if hand else ()
        base = hand.base if hand else 0
        return Recipe(roller.pool.count, roller.pool.sides, steps, roller.leads, base, self.best_only)

    def count(self, roller: Roller) -> Count:
        if roller.total is not None:
            return Count(roller.total + (roller.hand.base if roller.hand else 0), [], [], [])
        recipe, faces = self.recipe(roller), roller.shown
        return count(recipe, active_on(recipe, faces, Discard, Double), faces + tuple(roller.extra))

    def score(self, side: Side) -> int:
        """Before additions to the total."""
        return (max if self.best_only else sum)([self.count(roller).score for roller in side.rollers])

    def total(self, side: Side) -> int:
        return total(self.recipe(side.leader), showing(side.leader.shown), self.score(side)) if self.has_totals else 0

    def fall_of(self, roller: Roller) -> Fall:
        roll, side = self.roll, self.roll.side_of(roller)
        if not self.is_thrown:
            return Fall(showing(()))
        ahead = prevailing(roll) if has_stakes(roll) else None
        if roll.kind is Kind.CHECK:
            theirs, lead = roll.terms.goal or 0, (1 if ahead else -1) if has_stakes(roll) else None
        else:
            theirs = max(self.total(other) for other in roll.sides if other is not side)
            lead = 1 if ahead is side else 0 if ahead is None and side in unbeaten(roll) else -1
        return Fall(showing(roller.shown), self.total(side), theirs, lead)


def _spending(due: Due) -> SimpleNamespace:
    most = max((cost.amount for cost in due.held.sentence.costs if cost.varies), default=1)
    return SimpleNamespace(knows=Need.SPENT, spent=min(due.spent, most))


def needs_result(due: Due) -> bool:
    moment = due.held.sentence.moment
    return moment is not None and moment.occasion in _LEADS


@lru_cache(maxsize=4096)
def _changes_dice(sentence: Sentence) -> bool:
    """A chip counts too, since it is paid for before them."""
    now = (each for clause in sentence.clauses for each in _now_and_later(sentence, clause) if each.is_for_this_roll)
    return sentence.kind is Sort.CHIP or any(isinstance(clause.effect, _OF_THE_DICE) for clause in now)


@lru_cache(maxsize=4096)
def _reads_bare_dice(sentence: Sentence) -> bool:
    reads = all(isinstance(c.effect, DiceChange | Score) and c.who is Who.YOU for c in sentence.clauses)
    return sentence.kind is Sort.STANDING and reads and not needs(sentence) & (Need.TABLE | Need.TICKS | Need.LUCK)


def _now_and_later(sentence: Sentence, clause: Clause) -> list[Clause]:
    """A lasting change that begins before the dice holds for this roll too."""
    begins_early = sentence.kind is Sort.CHIP or (
        sentence.moment and sentence.moment.occasion in (ATTACKS, IS_ATTACKED)
    )
    until = clause.duration and clause.duration.until
    is_own = sentence.moment is None or sentence.moment.who is Who.YOU
    is_rolling = clause.who in ((Who.YOU, Who.TEAM) if is_own else (Who.THAT_ALLY, Who.THAT_ENEMY))
    lasts = isinstance(clause.effect, Change) and until and until not in (Until.NEXT_ROLL, Until.NEXT_ATTACK)
    is_known = not (needs(sentence.test) | needs(clause.effect)) & (DICE | Need.HARM)
    return (
        [structs.replace(clause, duration=None), clause]
        if begins_early and lasts and is_rolling and is_known
        else [clause]
    )


def _includes_holder(clause: Clause) -> bool:
    return not (clause.is_for_this_roll and clause.who in (Who.ALLIES, Who.ENEMIES, Who.MOOKS))


def _resized(sides: int, steps: int) -> int:
    place = next((at for at, size in enumerate(DIE_SIZES) if size >= sides), len(DIE_SIZES) - 1)
    return DIE_SIZES[min(max(0, place + steps), len(DIE_SIZES) - 1)]


def _plus_dice(pool: Pool, score: ScorePlusDice, before: Pool) -> Pool:
    """No dice score 0. A rule that changes the size of the dice changes the one that is rolled."""
    terms = "".join(f" {'+' if dice > 0 else '−'} {abs(dice)} {why}" for dice, why in pool.added)
    sides = (
        _resized(score.sides, DIE_SIZES.index(pool.sides) - DIE_SIZES.index(before.sides))
        if pool.sides != before.sides
        else score.sides
    )
    return Pool(
        score.count if pool.count else 0, sides, f"{pool.source}{terms}, so {pool.count} plus {score.count}d{sides}"
    )
