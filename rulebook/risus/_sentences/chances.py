"""Putting distributions together, within a budget of work, so that hard odds give up instead of holding up a roll."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from math import comb, lcm
from typing import Any, TypeVar

from rulebook._allowance import charge
from rulebook.distribution import Distribution, TooManyDice, add, certainly
from rulebook.risus._sentences.dice_words import Faces
from rulebook.risus.odds import totals

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

BUDGET = 100_000  # of steps that take about a microsecond
A_LOOK = 10  # the steps in putting one outcome through the rules

Drawn = Mapping[Hashable, int]


class Inexact(TooManyDice):
    """These rules have no exact odds here."""

    def __init__(self, reason: str = "These rules take too long to work out exactly with so many dice.") -> None:
        super().__init__(reason)


class _Undrawn(Exception):
    def __init__(self, name: Hashable, count: int, sides: int) -> None:
        self.name, self.count, self.sides = name, count, sides


class Work:
    def __init__(self, budget: int = BUDGET) -> None:
        self.left = budget

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Inexact
        charge(steps)

    def falls(self, count: int, sides: int) -> Distribution[Faces]:
        """Every way for the dice to fall, in rising order."""
        self.spend(comb(count + sides - 1, count) * 2)
        return _falls(count, sides)

    def map(self, outcomes: Distribution[T], rule: Callable[[T], U]) -> Distribution[U]:
        self.spend(len(outcomes.ways) * A_LOOK)
        return outcomes.map(rule)

    def mix(self, parts: Iterable[tuple[int, Distribution[T]]]) -> Distribution[T]:
        """Each part comes up in proportion to its weight."""
        parts = [part for part in parts if part[0]]
        self.spend(sum(len(part.ways) for _, part in parts))
        common = lcm(*{part.total for _, part in parts})
        ways: defaultdict[T, int] = defaultdict(int)
        for weight, part in parts:
            scale = weight * (common // part.total)
            for outcome, count in part.ways.items():
                ways[outcome] += scale * count
        return Distribution(dict(ways), common * sum(weight for weight, _ in parts))

    def split(
        self, outcomes: Distribution[T], by: Callable[[T], Any], then: Callable[[Any, Distribution[T]], Distribution[U]]
    ) -> Distribution[U]:
        """`then` goes on from each group of outcomes that `by` can't tell apart."""
        self.spend(len(outcomes.ways) * A_LOOK)
        groups: defaultdict[Any, dict[T, int]] = defaultdict(dict)
        for outcome, ways in outcomes.ways.items():
            groups[by(outcome)][outcome] = ways
        each = ((key, Distribution(ways, sum(ways.values()))) for key, ways in groups.items())
        return self.mix((group.total, then(key, group)) for key, group in each)

    def pairs(self, first: Distribution[T], second: Distribution[U], join: Callable[[T, U], Any]) -> Distribution[Any]:
        self.spend(len(first.ways) * len(second.ways))
        ways: defaultdict[Any, int] = defaultdict(int)
        for one, our_ways in first.ways.items():
            for other, their_ways in second.ways.items():
                ways[join(one, other)] += our_ways * their_ways
        return Distribution(dict(ways), first.total * second.total)

    def add(self, first: Distribution[int], second: Distribution[int]) -> Distribution[int]:
        span = max(first.ways) - min(first.ways) + max(second.ways) - min(second.ways)
        if span * 4 > len(first.ways) * len(second.ways):
            return self.pairs(first, second, int.__add__)
        self.spend(span * (2 + (first.total * second.total).bit_length() // 64))
        return add(first, second)

    def each_way(self, play: Callable[[Drawn], T], drawn: Drawn | None = None) -> Distribution[T]:
        """Over every total of whatever dice `play` asks for with `draw`."""
        self.spend(A_LOOK * 3)
        try:
            return certainly(play(drawn or {}))
        except _Undrawn as undrawn:
            name, rolled = undrawn.name, totals.totals(totals.Side(totals.Pool(undrawn.count, undrawn.sides)))
        return self.mix((ways, self.each_way(play, {**(drawn or {}), name: n})) for n, ways in rolled.ways.items())


def draw(drawn: Drawn, whose: Hashable) -> Callable[[int, int, int], int]:
    """A situation's `roll_dice`, for `Work.each_way`."""

    def roll_dice(place: int, count: int, sides: int) -> int:
        if (whose, place) not in drawn:
            raise _Undrawn((whose, place), count, sides)
        return drawn[whose, place]

    return roll_dice


def ranked_sum(die: Distribution[int], weights: tuple[int, ...]) -> Distribution[int]:
    """A pool of this die, with each counted so many times by its rank, the lowest first."""
    return _ranked_sum(tuple(die.ways.items()), weights)


@lru_cache(maxsize=256)
def _ranked_sum(die: tuple[tuple[int, int], ...], weights: tuple[int, ...]) -> Distribution[int]:
    rolled = _icepool().Die(dict(die)).pool(weights).sum()
    return Distribution(dict(rolled.items()), rolled.denominator())


@lru_cache(maxsize=64)
def _falls(count: int, sides: int) -> Distribution[Faces]:
    if not count:
        return certainly(())
    falls = _icepool().d(sides).pool(count).expand()
    return Distribution({tuple(sorted(faces)): ways for faces, ways in falls.items()}, falls.denominator())


def _icepool() -> Any:
    import icepool  # it is slow to load, and most tables never need it

    return icepool
