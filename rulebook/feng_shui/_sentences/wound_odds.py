"""What standing rules and triggers will make of a hit's wounds, in the order that `Harming.settle` plays them."""

from collections.abc import Callable, Iterator
from typing import Any

from rulebook.feng_shui._circumstances import WOUND
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.chase_words import TakePoints
from rulebook.feng_shui._sentences.effects import (
    FreeAttack,
    TakeSmackdown,
    TakeTheHit,
    TakeWounds,
    WoundChange,
    changed,
)
from rulebook.feng_shui._sentences.forecast import needed_by
from rulebook.feng_shui._sentences.gathering import Bearing, has_events
from rulebook.feng_shui._sentences.rolling import RollRules
from rulebook.sentences._dues import Due
from rulebook.sentences._events import MakeCheck
from rulebook.sentences._tree import Clause, Kind, Need, Who, needs, truth_given

ON_A_HIT = (moments.HITS, moments.IS_HIT, moments.RAMS, moments.IS_RAMMED, *moments.TAKING.values())
_HARMS = (WoundChange, TakeWounds, TakePoints)


class WoundForecast:
    """Of a vehicle, it is the Chase Points."""

    def __init__(self, rules: RollRules) -> None:
        self.rules, self.unit = rules, next(iter(rules.circumstances.units), WOUND)
        self._on_a_hit = [each for each in rules.bearings if each.occasion in (None, *ON_A_HIT)]
        self.changing = sorted(
            (each for each in self._on_a_hit if any(map(self._is_counted, each.due.changes))),
            key=_stage,
        )
        # Those that the plain arithmetic doesn't count yet.
        self.open = [each for each in self._on_a_hit if each in self.changing or self._is_open(each)]

    def _is_counted(self, clause: Clause) -> bool:
        return isinstance(clause.effect, WoundChange) and clause.effect.unit == self.unit

    def _is_open(self, bearing: Bearing) -> bool:
        return bearing.changes_numbers and bool(bearing.occasion or needed_by([bearing]) & ~Need.TICKS)

    @property
    def is_exact(self) -> bool:
        return all(self._can_follow(bearing) for bearing in self.rules.bearings)

    def _can_follow(self, bearing: Bearing) -> bool:
        clauses = [clause for due in bearing.dues for clause in due.clauses]
        for clause in clauses:
            effect = clause.effect
            if isinstance(effect, TakeTheHit) or (clause.duration and isinstance(effect, WoundChange)):
                return False
            is_harm = isinstance(effect, TakeWounds | TakeSmackdown | TakePoints) or (
                isinstance(effect, MakeCheck) and any(isinstance(node, _HARMS) for node in effect.walk())
            )
            if is_harm and self._may_reach_a_victim(bearing, clause):
                return False
            if isinstance(effect, FreeAttack) and not self._may_reach_a_victim(bearing, clause):
                return False
        if bearing not in self.changing:
            return not (bearing.changes_numbers and bearing.occasion in moments.UNIT_TAKEN)
        # Its numbers and its wounds would be decided apart, or it would fire for its other effects.
        is_mixed = bearing.changes_numbers
        is_lucky = any(Need.LUCK in needs(due.test) for due in bearing.dues)
        if is_mixed and (Need.HARM in needed_by([bearing]) or (is_lucky and bearing.kind is Kind.STANDING)):
            return False
        return not (self.changing[1:] and bearing.kind is Kind.TRIGGER and (is_mixed or has_events(bearing.due)))

    def _may_reach_a_victim(self, bearing: Bearing, clause: Clause) -> bool:
        rules = self.rules
        victims = rules.parties[1:] if rules.circumstances.is_blow else [rules.key]
        return any(key in victims for due in bearing.dues for key in due.at.reached(clause.who))

    def wounds(self, victim: str, base: int, known: Callable[[Bearing], Any]) -> int:
        changes: list[WoundChange] = []
        stage, shown = -1, base
        for bearing in self.changing:
            if _stage(bearing)[0] != stage:  # those of one stage all read the wounds as it began
                stage, shown = _stage(bearing)[0], changed(base, changes)
            facts = known(bearing)
            facts.knows, facts.wounds_in_hand = facts.knows | Need.HARM, shown * (self.unit == WOUND)
            for due in bearing.dues:
                some = list(self._changes(victim, bearing, due, facts))
                is_useful = changed(base, changes) or (
                    bearing.occasion not in moments.UNIT_TAKEN and any(_adds_to_nothing(change) for change in some)
                )
                changes += some if is_useful or not stage else ()
        return changed(base, changes)

    def _changes(self, victim: str, bearing: Bearing, due: Due, facts: Any) -> Iterator[WoundChange]:
        if victim not in (bearing.party, due.at.opponent) or truth_given(due.test, facts) is not True:
            return
        attacker = self.rules.key if self.rules.key != victim else ""
        for clause in filter(self._is_counted, due.changes):
            whose = due.at.opponent if clause.who is Who.OPPONENT else bearing.party
            if isinstance(clause.effect, WoundChange) and whose == (attacker if clause.effect.is_dealt else victim):
                yield clause.effect.given(facts)


def _adds_to_nothing(change: WoundChange) -> bool:
    return change.is_dealt and change.amount is not None and change.sign > 0


def _stage(bearing: Bearing) -> tuple[int, bool, bool]:
    """Paid for already; plain; dealing by the size of the wounds; and the rest."""
    sentence = bearing.held.sentence
    reads_wounds, is_taking = Need.HARM in needs(sentence), bearing.occasion in moments.UNIT_TAKEN
    if bearing.kind is not Kind.STANDING and not (bearing.occasion or reads_wounds):
        return 0, False, False
    deals = any(change.is_dealt for change in sentence.find(WoundChange))
    return (
        3 if is_taking or (reads_wounds and not deals) else 1 + reads_wounds,
        is_taking,
        bearing.kind is not Kind.STANDING,
    )
