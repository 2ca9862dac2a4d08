"""The odds of the damage that a roll deals under sentences."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulebook.distribution import Distribution
from rulebook.risus._sentences import harming, result_odds
from rulebook.risus._sentences.chances import BUDGET, Drawn, Inexact, Work, draw
from rulebook.risus._sentences.dice_words import DiceChange
from rulebook.risus._sentences.gathering import needs_result
from rulebook.risus._sentences.odds import is_lucky, place, specs
from rulebook.risus._sentences.result_odds import Seen, Spec, Tests, fall_of
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus._sentences.tally import Fall
from rulebook.risus._sentences.words import Deal, Hurt, Shows, Take, TheirTotal, Total
from rulebook.risus.rolls.judging import blow, verdicts
from rulebook.risus.rolls.roll import Roller, Verdict, sign
from rulebook.sentences._dues import Due
from rulebook.sentences._saves import saves
from rulebook.sentences._tree import DICE, Change, Effect, Need, Node, Truth, truth_given


class Exchange(NamedTuple):
    """The first side's lead, and the damage that each side takes."""

    lead: int
    first: int
    second: int


class _Harming(NamedTuple):
    """A sentence that bears on damage."""

    reader: int
    test: Truth
    effects: tuple[tuple[int, Effect], ...]
    starts: bool = False  # it can deal damage where there was none
    apart: bool = False  # it guards against harm that the roll didn't deal


def changes_harm(rules: RollRules) -> bool:
    return bool(_harmings(rules, with_harm_apart=False))


def exchanges(rules: RollRules, with_harm_apart: bool = False, budget: int = BUDGET) -> Distribution[Exchange]:
    """Reactions are left out. So is harm apart from the blow ("take 1 damage"), unless asked for. Raises Inexact."""
    roll, harmings = rules.roll, _harmings(rules, with_harm_apart)
    parts = [part for each in harmings for part in (each.test, *(effect for _, effect in each.effects))]
    words = [node for part in parts if isinstance(part, Node) for node in part.walk()]
    odds = verdicts(roll)
    bases = tuple((verdict, *(_base(rules, verdict, side) for side in range(2))) for verdict in odds.ways)
    if any(isinstance(word, Shows | Total | TheirTotal) for word in words):
        [spec, *others] = specs(rules).ways
        if others:
            raise Inexact("The rules throw too many dice of their own for the odds to be worked out exactly.")
        found = _by_dice(spec, bases, harmings, budget)
    else:
        found = _by_verdict(tuple(odds.ways.items()), bases, harmings, budget)
    if isinstance(found, str):
        raise Inexact(found)
    return found


_Bases = tuple[tuple[Verdict, tuple[int, int], tuple[int, int]], ...]


def _base(rules: RollRules, verdict: Verdict, side: int) -> tuple[int, int]:
    """What the game deals to this side, and what a Dramatic Success adds to that."""
    loser = rules.roll.sides[side]
    whole = blow(rules.roll, verdict, loser).dice
    base = blow(rules.roll, verdict._replace(dramatic=False), loser).dice if verdict.dramatic else whole
    return base, whole - base


def _harmings(rules: RollRules, with_harm_apart: bool) -> tuple[_Harming, ...]:
    found = []
    for due in (due for due in rules.all_dues if due.has_fired or not due.is_reaction):
        effects: list[tuple[Roller, Effect]] = list(rules.changes(due, Deal, Take))
        for clause in due.clauses if with_harm_apart else ():
            rollers = map(rules.roller, due.at.reached(clause.who)) if isinstance(clause.effect, Hurt) else ()
            effects += [(roller, clause.effect) for roller in rollers if roller]
        if effects and (is_lucky(rules, due) or (due.test is not True and any(rules.changes(due, DiceChange)))):
            raise Inexact("A sentence that changes both the dice and the damage has no exact odds of damage.")
        if effects:
            placed = tuple((place(rules, roller), effect) for roller, effect in effects)
            found.append(_Harming(place(rules, rules.reader(due)), due.test, placed, needs_result(due)))
    for roller, at in rules.at.items():
        found += _guarding(rules, roller, list(harming.set_off_by_harm(at)), apart=False)
        if with_harm_apart:
            bare = at.of(at.you)
            bare.ticks, bare.knows = at.ticks, at.knows
            found += _guarding(rules, roller, [*harming.guards(bare), *harming.set_off_by_harm(bare)], apart=True)
    return tuple(found)


def _guarding(rules: RollRules, roller: Roller, dues: list[Due], apart: bool) -> Iterator[_Harming]:
    for due in (due for due in dues if not due.is_reaction):
        if saves(due):
            raise Inexact("Damage that hangs on a further check has no exact odds.")
        takes = [
            c.effect for c in due.clauses if isinstance(c.effect, Take) and harming.falls_on_you(due, c, roller.key)
        ]
        if takes:
            side = place(rules, roller)
            yield _Harming(side, due.test, tuple((side, take) for take in takes), apart=apart)


@lru_cache(maxsize=512)
def _by_verdict(
    odds: tuple[tuple[Verdict, int], ...], bases: _Bases, harmings: tuple[_Harming, ...], budget: int
) -> Distribution[Exchange] | str:
    def harm(verdict: Verdict) -> Distribution[Exchange]:
        found, steps = _harm_of_verdict(verdict, tuple(base_of[verdict]), harmings, budget)
        work.spend(steps)
        return found

    work, base_of = Work(budget), {verdict: pair for verdict, *pair in bases}
    try:
        return work.mix((ways, harm(verdict)) for verdict, ways in odds)
    except Inexact as inexact:
        return str(inexact)


@lru_cache(maxsize=4096)
def _harm_of_verdict(
    verdict: Verdict, bases: tuple[tuple[int, int], ...], harmings: tuple[_Harming, ...], budget: int
) -> tuple[Distribution[Exchange], int]:
    """It is the same whatever the pools. Its steps are charged each time, so that odds never depend on a cache."""
    work, falls = Work(budget), tuple(Fall(bool, verdict.margin, 0, verdict.lead * way) for way in (1, -1))
    return _harm(work, falls, list(bases), harmings), budget - work.left


@lru_cache(maxsize=512)
def _by_dice(spec: Spec, bases: _Bases, harmings: tuple[_Harming, ...], budget: int) -> Distribution[Exchange] | str:
    asked = (
        [each.test for each in harmings if each.reader == side and isinstance(each.test, Node)] for side in range(2)
    )
    tests: Tests = tuple(tuple(dict.fromkeys(shows for test in side for shows in test.find(Shows))) for side in asked)
    work, base_of = Work(budget), {(verdict.lead, verdict.margin): pair for verdict, *pair in bases}

    def harm(seen: tuple[Seen, ...]) -> Distribution[Exchange]:
        falls, margin = tuple(fall_of(spec, tests, seen, side) for side in range(2)), abs(seen[0].total - seen[1].total)
        lead = sign(seen[0].total - seen[1].total) or spec.tie
        return _harm(work, falls, base_of.get((lead, margin)) or base_of[lead, 0], harmings)

    try:
        outcomes = result_odds.outcomes(work, spec, tests)
        work.spend(len(outcomes.ways) * 30)
        return work.mix((ways, harm(seen)) for seen, ways in outcomes.ways.items())
    except Inexact as inexact:
        return str(inexact)


def _harm(
    work: Work, falls: tuple[Fall, ...], bases: list[tuple[int, int]], harmings: tuple[_Harming, ...]
) -> Distribution[Exchange]:
    """The steps of `Throwing.dealt` and `harming.soften`, with no questions to ask."""

    def play(drawn: Drawn) -> Exchange:
        fired: set[Hashable] = set()

        def effects(
            kind: type[Effect], side: int, damage: int, wanted: Callable[[_Harming], bool], time: object = 0
        ) -> list[Change]:
            found = []
            for number, each in enumerate(harmings):
                own = [effect for at, effect in each.effects if at == side and isinstance(effect, kind)]
                if own and wanted(each):
                    name = (number, time)
                    fall = _NO_DICE if each.apart else falls[each.reader]
                    known = replace(fall, damage=damage, knows=DICE | Need.HARM)
                    test = name in fired or truth_given(each.test, known)
                    known.knows, known.roll_dice = known.knows | Need.LUCK, draw(drawn, name)
                    if truth_given(test, known) is True:
                        fired.add(name)
                        found += [effect.given(known) for effect in own]
            return found  # type: ignore[return-value]

        harm, last = [0, 0], max(sum(base) for base in bases)
        for side, (base, extra) in enumerate(bases):
            if base or any(getattr(c, "replaces", False) for c in effects(Deal, 1 - side, 0, lambda each: each.starts)):
                dice = last = harming.dealt(base, extra, effects(Deal, 1 - side, base + extra, lambda each: True))
                harm[side] = last = dice and harming.taken(dice, effects(Take, side, dice, lambda each: not each.apart))
        for side in range(2):
            for time, hurt in enumerate(effects(Hurt, side, last, lambda each: True), 1):
                guards = effects(Take, side, hurt.size, lambda each: each.apart, time) if hurt.size else []
                harm[side] += harming.taken(hurt.size, guards)
        return Exchange(falls[0].lead or 0, *harm)

    return work.each_way(play)


_NO_DICE = Fall(lambda shows: False)
