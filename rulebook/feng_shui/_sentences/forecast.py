"""Exact odds under worded rules: every way that their own dice can fall, and what they make of each swerve.

Anything that can't be followed exactly gives None. Work is counted, so that every machine agrees on what is too much.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import product
from math import prod
from types import SimpleNamespace
from typing import Any, NamedTuple

from rulebook.distribution import ALMOST_CERTAIN, ALMOST_IMPOSSIBLE, Distribution, add
from rulebook.feng_shui import odds
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.gathering import Bearing, Counted, rerolls
from rulebook.feng_shui._sentences.number_words import RollChange
from rulebook.feng_shui._sentences.paying import spoils_the_chance
from rulebook.feng_shui._sentences.rolling import RollRules
from rulebook.feng_shui.values import Sum
from rulebook.sentences._amounts import Rolled
from rulebook.sentences._moments import FAILS, PASSES
from rulebook.sentences._predicates import Chance
from rulebook.sentences._tree import DICE, Need, Node, needs, truth_given

MOST_CASES = 250  # of the sentences' own dice
SUCCESSES = (
    *(moments.HITS, moments.IS_HIT, moments.RAMS, moments.IS_RAMMED),
    *(PASSES, moments.PASSES_UP_CHECK, moments.PASSES_DEATH_CHECK),
)
_FAILURES = (moments.MISSES, moments.IS_MISSED, FAILS, moments.FAILS_UP_CHECK, moments.FAILS_DEATH_CHECK)
_NEGLIGIBLE = 1e-15

Results = dict[tuple[int, int], float]  # the chance of each swerve, with the Outcome that it gives


class Case(NamedTuple):
    """One way that the sentences' own dice fall."""

    share: float
    faces: dict[tuple[Bearing, int], int]  # by the place of the dice in their rule

    def known(self, knows: Need = Need.NOTHING, **facts: int) -> Callable[[Bearing], Any]:
        """Boxes that will be asked about count as not ticked."""

        def for_one(bearing: Bearing) -> Any:
            is_thrown = any(bearing is each for each, _ in self.faces)
            return SimpleNamespace(
                knows=knows | Need.TICKS | (Need.LUCK if is_thrown else Need.NOTHING),
                is_ticked=lambda words: False,
                roll_dice=lambda place, count, sides: self.faces[bearing, place],
                **facts,
            )

        return for_one


class Forecast:
    def __init__(self, rules: RollRules) -> None:
        self.rules = rules
        self.early = [each for each in rules.bearings if each.occasion is None and self._is_early(each)]
        self.rerolling = [each for each in rules.bearings if rerolls(each.due)]

    def _is_early(self, bearing: Bearing) -> bool:
        changes = (clause for due in bearing.dues for clause in due.changes)
        return any(isinstance(clause.effect, RollChange) and not self.rules.is_late(clause) for clause in changes)

    def cases(self, others: Iterable[Bearing] = ()) -> list[Case] | None:
        """For the sentences that bear on the result, and for these."""
        dice = {
            (bearing, node.place): node
            for bearing in (*self.early, *others)
            for part in parts_of(bearing)
            if Need.LUCK in needs(part)
            for node in part.walk()
            if isinstance(node, Chance | Rolled)
        }
        if any(isinstance(node, Rolled) and node.count * node.sides > MOST_CASES for node in dice.values()):
            return None
        spreads = list(map(_spread, dice.values()))
        if prod(map(len, spreads)) > MOST_CASES:
            return None
        return [
            Case(prod(share for _, share in way), {key: face for key, (face, _) in zip(dice, way, strict=True)})
            for way in product(*spreads)
        ]

    def counted(self, case: Case) -> list[Counted]:
        return self.rules.counted(case.known()) if case.faces else self.rules.certain

    def mean(self, figure: Callable[[list[Counted]], float]) -> float | None:
        """Of something that needs nothing but the numbers as they stand before the dice."""
        cases = self.cases()
        return None if cases is None else sum(case.share * figure(self.counted(case)) for case in cases)

    @property
    def can_follow_rerolls(self) -> bool:
        """Each that is left asks only about the swerve and the Outcome."""
        return not self.rerolling[1:] and all(
            each.occasion in (None, *SUCCESSES, *_FAILURES)
            and not any(Need.LUCK in needs(due.test) for due in each.dues)
            and len(each.dues) == 1
            for each in self.rerolling
        )

    def results(self, margins: dict[int, float], fortune: bool, rerolled: bool) -> Results:
        """`margins` has the chance of each value less difficulty. A re-roll keeps its Fortune die."""
        bonuses: dict[int, float] = {}
        for (margin, share), face in product(margins.items(), range(1, 7) if fortune else (0,)):
            bonuses[margin + face] = bonuses.get(margin + face, 0) + share / (6 if fortune else 1)
        found: Results = {}
        for bonus, share in bonuses.items():
            thrown_again = {s for s in _swerves() if rerolled and self.rerolling and self._rerolls(s, s + bonus)}
            again = sum(_swerves()[swerve] for swerve in thrown_again)
            for swerve, chance in _swerves().items():
                found[swerve, swerve + bonus] = share * chance * (again + (swerve not in thrown_again))
        return found

    def _rerolls(self, swerve: int, outcome: int) -> bool:
        (bearing,) = self.rerolling
        if bearing.occasion and (bearing.occasion in SUCCESSES) != (outcome >= 0):
            return False
        return truth_given(bearing.due.test, Case(1, {}).known(DICE, swerve=swerve, outcome=outcome)(bearing)) is True


def parts_of(bearing: Bearing) -> Iterator[Node]:
    """What is left to work out of its test and of its changes to this roll."""
    for due in bearing.dues:
        yield from (part for part in (due.test, *due.changes) if isinstance(part, Node))


def needed_by(bearings: Sequence[Bearing]) -> Need:
    return reduce(Need.__or__, (needs(part) for bearing in bearings for part in parts_of(bearing)), Need.NOTHING)


def never_certain(chance: float) -> float:
    """A swerve has no bounds, though the sums here have."""
    return min(max(chance, ALMOST_IMPOSSIBLE), ALMOST_CERTAIN)


def check_chance(rules: RollRules, value: Sum, difficulty: Sum | int, fortune: bool, rerolled: bool) -> float | None:
    forecast = Forecast(rules)
    rerolled = rerolled and bool(forecast.rerolling)
    if (rerolled and not forecast.can_follow_rerolls) or spoils_the_chance(rules, fortune):
        return None

    def success(counted: list[Counted]) -> float:
        against = difficulty if isinstance(difficulty, int) else rules.again(difficulty, counted).total
        total, lucky = rules.again(value, counted).total, fortune or rules.has_free_fortune(counted)
        if not rerolled:
            return odds.check(total, against, lucky).success
        results = forecast.results({total - against: 1}, lucky, rerolled)
        return sum(chance for (_, outcome), chance in results.items() if outcome >= 0)

    chance = forecast.mean(success)
    return None if chance is None else never_certain(chance)


@cache
def _swerves() -> dict[int, float]:
    return {swerve: chance for swerve, chance in odds.swerve().chances().items() if chance > _NEGLIGIBLE}


@lru_cache(maxsize=256)
def _spread(dice: Chance | Rolled) -> list[tuple[int, float]]:
    if isinstance(dice, Rolled):
        die = Distribution(dict.fromkeys(range(1, dice.sides + 1), 1), dice.sides)
        return list(reduce(add, [die] * dice.count).chances().items())
    alike = {face in dice.faces: face for face in range(1, 7)}  # one face stands for all that give the same answer
    return [(alike[holds], ways / 6) for holds, ways in Counter(face in dice.faces for face in range(1, 7)).items()]
