"""The sentences in one roll, from its pools to its result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from operator import or_

from rulebook.risus._sentences import pools
from rulebook.risus._sentences.dice_words import (
    AddToTotal,
    DiceChange,
    Discard,
    Double,
    Faces,
    PoolChange,
    Reroll,
    ScorePlusDice,
)
from rulebook.risus._sentences.gathering import (
    OF_THE_DICE,
    aimed_at,
    changes_dice,
    gather,
    needs_result,
    roller_of,
)
from rulebook.risus._sentences.situation import RisusSituation
from rulebook.risus._sentences.tally import Count, Fall, Recipe, Step, active_on, count, showing, total
from rulebook.risus.house_rules.best_of_set import BestOfSet
from rulebook.risus.house_rules.matching.rule import MatchingDice
from rulebook.risus.rolls.judging import has_stakes, prevailing, unbeaten
from rulebook.risus.rolls.plan import Kind
from rulebook.risus.rolls.roll import Roll, Roller, Side
from rulebook.risus.turns import round_of_turn
from rulebook.sentences._dues import Due
from rulebook.sentences._holding import Wording
from rulebook.sentences._tree import DICE, Change, Need, Sentence, needs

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
        self.dues = [due for at in self.at.values() for due in gather(at, changes_dice)]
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
        rest = (due for at in self.at.values() for due in gather(at, _leaves_dice))
        return sorted((*self.dues, *rest), key=lambda due: order[self.reader(due)])

    def secrets(self) -> list[str]:
        """Foes outside the roll whose rules change its dice, so that its odds would give them away.

        A hidden one isn't listed, since missing odds would give away that it is there.
        """
        own = (due for due in self.dues if due.held.is_personal and not due.at.is_hidden(due.at.you))
        return [key for due in own if (key := due.held.secret_of(due.at.sheet))]

    def roller(self, key: str) -> Roller | None:
        return next((roller for roller in self._pools if roller.sheet.key == key), None)

    def reader(self, due: Due) -> Roller:
        """Whose dice its tests are about."""
        return roller_of(due.at)

    def opposite(self, roller: Roller) -> Roller:
        sides = self.roll.sides
        return sides[0 if len(sides) < 2 or roller not in sides[0].rollers else 1].leader

    def pool_before(self, roller: Roller) -> int:
        return self._pools[roller].count

    def changes(self, due: Due, *kinds: type[Change]) -> Iterator[tuple[Roller, Change]]:
        for clause in due.clauses:
            if clause.duration is None and isinstance(clause.effect, kinds):
                for roller in aimed_at(due.held, due.at, clause):
                    yield roller, clause.effect

    def _situation(self, roller: Roller) -> RisusSituation:
        roll, effort, kind = self.roll, roller.effort, self.roll.kind
        at = RisusSituation(roll.scene, self.wording, roller.sheet.key)
        at.rules, at.roller, at.knows, at.ticks = self, roller, at.knows | Need.TICKS, effort.ticks + effort.gm_ticks
        at.is_check = kind is Kind.CHECK
        at.opponent = "" if at.is_check else self.opposite(roller).sheet.key
        if kind is Kind.COMBAT:
            at.is_attacking = roller in roll.sides[0].rollers
            at.is_defending = not at.is_attacking
            at.is_first_attack = not (roller.fighter and roller.fighter.target)
        return at

    # Pools

    def shape(self) -> None:
        """Sets every pool and hand afresh from the dues as they stand."""
        chosen = [due for due in self.dues if due.has_fired or not due.is_reaction]
        self.late = [due for due in self.dues if self._is_late(due) and (due in chosen or needs_result(due))]
        pooling: dict[Roller, list[tuple[str, Change]]] = {roller: [] for roller in self._pools}
        for roller in self._pools:
            roller._hand = Hand(self) if self.late else None
        for due in chosen:
            for roller, change in self.changes(due, *OF_THE_DICE):
                if isinstance(change, PoolChange):
                    pooling[roller] += [(self.why(due, roller), change)] * (due.test is True and not needs(change))
                elif not (isinstance(change, DiceChange) and due in self.late):
                    roller._hand = roller._hand or Hand(self)
                    roller._hand.steps.append((due, Step(due.test, change)))
        scores = self.wording.mentions(ScorePlusDice)
        for roller, changes in pooling.items():
            roller.pool = pools.changed(self._pools[roller], changes) if changes else self._pools[roller]
            if (
                scores
                and roller._hand
                and roller.leads
                and isinstance(score := self.recipe(roller).scoring, ScorePlusDice)
            ):
                roller._hand.base, roller.pool = roller.pool.count, pools.plus_dice(roller.pool, score, changes)
            roller.faces = [None] * roller.pool.count

    def _is_late(self, due: Due) -> bool:
        """Whether it changes dice by more than can be read off those dice, at one stage of the roll."""
        if due.test is True and not needs(due.held.sentence) & DICE:
            return False
        changes = list(self.changes(due, DiceChange))
        if not changes:
            return False
        reads = reduce(or_, (needs(change) for _, change in changes), needs(due.test))
        stages = {
            0 if isinstance(change, Reroll) else 2 if isinstance(change, AddToTotal) else 1 for _, change in changes
        }
        is_simple = len(stages) == 1 and all(roller is self.reader(due) for roller, _ in changes)
        return Need.RESULT in reads or bool(reads & DICE and not is_simple)

    def why(self, due: Due, roller: Roller) -> str:
        """For a line that whoever sees this roller's numbers can read."""
        return due.held.rule.name if due.held.secret_of(due.at.sheet) in ("", roller.sheet.key) else UNNAMED

    # Reading the dice

    def recipe(self, roller: Roller) -> Recipe:
        hand: Hand | None = roller._hand
        steps = tuple([step for _, step in hand.steps + hand.late]) if hand else ()
        base = hand.base if hand else 0
        return Recipe(roller.pool.count, roller.pool.sides, steps, roller.leads, base, self.best_only)

    def count(self, roller: Roller) -> Count:
        if roller.total is not None:
            return Count(roller.total + (roller._hand.base if roller._hand else 0), [], [], [])
        return _count(self.recipe(roller), roller.shown, tuple(roller._extra))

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


def _leaves_dice(sentence: Sentence) -> bool:
    return not changes_dice(sentence)


@lru_cache(maxsize=256)
def _count(recipe: Recipe, faces: Faces, extra: Faces) -> Count:
    """Every step of a roll asks how it stands, so the answer is shared: never change it."""
    return count(recipe, active_on(recipe, faces, Discard, Double), faces + extra)
