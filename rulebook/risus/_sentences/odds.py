"""From a staged roll to its odds: one description of it for each way that the sentences' own dice can fall."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from types import SimpleNamespace

from msgspec import structs

from rulebook.distribution import Distribution, certainly
from rulebook.risus._sentences import result_odds
from rulebook.risus._sentences.chances import BUDGET, Drawn, Inexact, Work, draw
from rulebook.risus._sentences.dice_words import DiceChange, Explode, PoolChange, Reroll, RollAgain
from rulebook.risus._sentences.result_odds import Late, Spec
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus._sentences.tally import Recipe
from rulebook.risus.rolls.judging import _tie_break
from rulebook.risus.rolls.roll import Roller, Verdict, sign
from rulebook.sentences._dues import Due
from rulebook.sentences._tree import Need, needs, truth_given

MOST_POOLS = 40  # that sentences' own dice can make of one roll


def specs(rules: RollRules) -> Distribution[Spec]:
    """The roll as the odds see it, for each way that sentences' own dice can fall. Raises Inexact."""
    if not rules.has_totals:
        raise Inexact("With Matching dice, a rule that changes the faces has no exact odds.")
    lucky = [due for due in rules.dues if is_lucky(rules, due)]
    if not lucky:
        return certainly(_spec(rules))
    tie = _spec(rules).tie

    def spec(drawn: Drawn) -> Spec:
        with _trying(rules, lucky, drawn):
            return _spec(rules)

    found = Work(BUDGET // 20).each_way(spec)
    if len(found.ways) > MOST_POOLS or any(each.tie != tie for each in found.ways):
        raise Inexact("The rules throw too many dice of their own for the odds to be worked out exactly.")
    return found


def margins(rules: RollRules) -> Distribution[int]:
    return _margins(each_spec(rules))


def chance_of_margin(rules: RollRules, way: int, least: int) -> float:
    """That the first side (or, with a `way` of -1, the second) is ahead by at least so much."""
    return _chance_of_margin(each_spec(rules), way, least)


def verdicts_of(rules: RollRules) -> Distribution[Verdict]:
    return _verdicts(each_spec(rules))


def verdict_of(margin: int) -> Verdict:
    return Verdict(sign(margin), abs(margin))


_Specs = tuple[tuple[Spec, int], ...]


def each_spec(rules: RollRules) -> _Specs:
    return tuple(specs(rules).ways.items())


def _margins(each: _Specs) -> Distribution[int]:
    if len(each) == 1:
        return result_odds.margins(each[0][0])
    return Work().mix((ways, result_odds.margins(spec)) for spec, ways in each)


@lru_cache(maxsize=4096)
def _chance_of_margin(each: _Specs, way: int, least: int) -> float:
    spec = each[0][0]
    if len(each) == 1 and len(spec.sides) == 2 and not spec.late:
        return result_odds.leads_by(spec, way, least)
    return _margins(each).chance(lambda margin: margin * way >= least)


@lru_cache(maxsize=128)
def _verdicts(each: _Specs) -> Distribution[Verdict]:
    return _margins(each).map(verdict_of)


def is_lucky(rules: RollRules, due: Due) -> bool:
    if Need.LUCK not in needs(due.held.sentence):
        return False
    changes = [change for _, change in rules.changes(due, PoolChange, DiceChange)]
    is_on = due.has_fired or not due.is_reaction
    return bool(is_on and changes) and any(Need.LUCK in needs(part) for part in (due.test, *changes))


@contextmanager
def _trying(rules: RollRules, lucky: list[Due], drawn: Drawn) -> Iterator[None]:
    dues, tried = rules.dues, {due: copy(due) for due in lucky}
    for number, due in enumerate(tried.values()):
        due.test = truth_given(due.test, known := SimpleNamespace(knows=Need.LUCK, roll_dice=draw(drawn, number)))
        due.clauses = tuple(due.changes) if due.test is not False else ()
        due.learn(known)
    rules.dues = [tried.get(due, due) for due in dues]
    try:
        rules.shape()
        yield
    finally:
        rules.dues = dues
        rules.shape()


def _spec(rules: RollRules) -> Spec:
    roll = rules.roll
    late = [_late(rules, due) for due in rules.late if due.has_fired or not due.is_reaction]
    if late and rules.is_thrown:
        raise Inexact("A rule may still change these dice.")
    tie = (_tie_break(roll) or (0, ""))[0] if len(roll.sides) == 2 else 0
    sides = tuple([tuple([_recipe(rules, roller) for roller in side.rollers]) for side in roll.sides])
    return Spec(sides, tuple(late), roll.terms.goal if late and len(sides) == 1 else None, tie)


def _recipe(rules: RollRules, roller: Roller) -> Recipe:
    """Once the dice are down, the odds are those of throwing some of them again."""
    recipe = rules.recipe(roller)
    if not rules.is_thrown:
        return recipe
    if roller.total is not None:
        return structs.replace(recipe, count=0, base=recipe.base + roller.total, extra=())
    if roller.unrolled and roller.shown and recipe.having(Explode, RollAgain):
        raise Inexact("Changing some dice after others have been added has no exact odds here.")
    steps = tuple(step for step in recipe.steps if not isinstance(step.change, Reroll))
    extra = None if roller.unrolled else tuple(roller._extra)
    return structs.replace(recipe, count=roller.unrolled, fixed=roller.shown, steps=steps, extra=extra)


def place(rules: RollRules, roller: Roller) -> int:
    if not roller.leads:
        raise Inexact("This rule has no exact odds for a team’s helpers.")
    return rules.roll.sides.index(rules.roll.side_of(roller))


def _late(rules: RollRules, due: Due) -> Late:
    changes = tuple((place(rules, roller), change) for roller, change in rules.changes(due, DiceChange))
    return Late(place(rules, rules.reader(due)), due.test, changes)
