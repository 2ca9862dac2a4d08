"""Finding the smallest change to the foes that makes a fight easy, even or desperate.

Changes are laid out as ladders, on which each rung is one small change further the same way. A ladder is climbed in
growing strides and then halved, so that few rungs are played.
"""

from collections.abc import Generator, Iterator
from enum import StrEnum
from itertools import islice

from msgspec import Struct

from rulebook._selfplay.fights import DiceFor
from rulebook._selfplay.tally import Z_95, Tally
from rulebook._selfplay.what_if import Squad, Supposing, WhatIf
from rulebook.refusal import Refusal

# A change is played for at least the first number of fights, and up to the second while it may suit.
FEWEST_FIGHTS, MOST_FIGHTS = 4, 150
FEW_FIGHTS = 8  # fewer than this can rule out only a change that is far off
MOST_WORK = 3_000  # actions, for one change
Z_SURE = 1.6
MOST_RUNGS = 40
MOST_TRIED = 16  # after which no further ladder is begun
MOST_GROWTH = 3  # times its size, beyond which a squad would make it another fight
GROUP_SHARE = 3  # a rung adds or takes this fraction of a group of mooks


class Aim(StrEnum):
    EASY = "easy"
    EVEN = "even"
    DESPERATE = "desperate"

    @property
    def band(self) -> tuple[float, float]:
        """Of the party's chance."""
        return {Aim.EASY: (0.83, 0.97), Aim.EVEN: (0.41, 0.59), Aim.DESPERATE: (0.13, 0.31)}[self]

    def miss(self, chance: float) -> float:
        """Positive if the party has it too easy, negative if too hard, and 0 if this suits."""
        low, high = self.band
        return max(chance - high, 0) + min(chance - low, 0)


class Search(Struct, frozen=True):
    tried: int = 0
    found: WhatIf | None = None  # once it is over
    suits: bool = False  # or else it is only the nearest

    @property
    def is_settled(self) -> bool:
        return self.found is not None


Searching = Generator[Search, None, WhatIf | None]


class Balancing:
    def __init__(self, supposing: Supposing, start: WhatIf, aim: Aim, dice_for: DiceFor) -> None:
        self.supposing, self.start, self.aim, self.dice_for = supposing, start, aim, dice_for
        self.played: list[tuple[WhatIf, Tally]] = []

    def search(self) -> Iterator[Search]:
        """Reports after every action. Raises Refusal if the fight can't be played as it starts."""
        self.supposing.self_play(self.start)
        found: WhatIf | None = self.start
        if miss := (yield from self._miss(self.start)):
            squads = self._by_danger(self.played[0][1])
            found = (yield from self._all_together(squads, _way(miss))) or (yield from self._one_by_one(squads))
        yield Search(len(self.played), found or self._best_first()[0][0], bool(found))

    def _all_together(self, squads: list[Squad], way: int) -> Searching:
        """By numbers or by strength, whichever is fewer changes. Failing that, numbers made up with strength."""
        numbers = self._ladder(self._numbers(self.start, squads, way))
        short, by_numbers = yield from self._climb(numbers, way)
        strengths = self._ladder(self._strengths(self.start, squads, way))
        _, by_strength = yield from self._climb(strengths[:short] if by_numbers else strengths, way)
        if by_strength or by_numbers or not short:
            return by_strength or by_numbers
        _, by_both = yield from self._climb(self._ladder(self._strengths(numbers[short - 1], squads, way)), way)
        return by_both

    def _one_by_one(self, squads: list[Squad]) -> Searching:
        """Where the rungs were too far apart: from the nearest misses, by the strength of a single squad."""
        for base, tally in self._best_first()[:2]:
            way = _way(self.aim.miss(tally.win))
            for squad in reversed(squads):
                if len(self.played) < MOST_TRIED:
                    _, found = yield from self._climb(self._ladder(self._strengths(base, [squad], way)), way)
                    if found:
                        return found
        return None

    def _best_first(self) -> list[tuple[WhatIf, Tally]]:
        return sorted(self.played, key=lambda each: abs(self.aim.miss(each[1].win)))

    def _climb(self, rungs: list[WhatIf], way: int) -> Generator[Search, None, tuple[int, WhatIf | None]]:
        """How many rungs fall short, and the next one if it suits."""
        short, enough, stride, found = 0, len(rungs), 1, None
        while short < enough:
            at = min(short + stride, enough) - 1 if enough == len(rungs) else (short + enough) // 2
            miss = yield from self._miss(rungs[at])
            if miss * way > 0:
                short, stride = at + 1, stride * 2
            else:
                enough, found = at, found if miss else rungs[at]
        return short, found

    def _miss(self, what_if: WhatIf) -> Generator[Search, None, float]:
        if known := next((tally for each, tally in self.played if each == what_if), None):
            return self.aim.miss(known.win)
        report, (low, high) = Search(len(self.played)), self.aim.band
        for tally in self.supposing.self_play(what_if).tallies(self.dice_for):
            least, most = tally.interval(Z_95 if tally.fights < FEW_FIGHTS else Z_SURE)
            is_clear = tally.fights >= FEWEST_FIGHTS and (most < low or least > high)
            if is_clear or tally.fights >= MOST_FIGHTS or tally.actions >= MOST_WORK:
                break
            yield report
        self.played.append((what_if, tally))
        return self.aim.miss(tally.win)

    def _ladder(self, rungs: Iterator[WhatIf]) -> list[WhatIf]:
        """As far as there is a fight to play."""
        ladder = []
        for rung in islice(rungs, MOST_RUNGS):
            try:
                self.supposing.self_play(rung)
            except Refusal:
                break
            ladder.append(rung)
        return ladder

    def _by_danger(self, tally: Tally) -> list[Squad]:
        """Those who are in the fight, by the harm that each head does, most first."""

        def danger(squad: Squad) -> float:
            return sum(harm for key, harm in tally.dealt.items() if squad.includes(key)) / _size(self.start, squad)

        squads = (squad for squad in self.supposing.squads(self.start) if _size(self.start, squad))
        return sorted(squads, key=danger, reverse=True)

    def _numbers(self, what_if: WhatIf, squads: list[Squad], way: int) -> Iterator[WhatIf]:
        """The rank and file come and go. Nobody who is one of a kind is copied, or taken out of the story."""
        ranks = [squad for squad in reversed(squads) if squad.is_group or _size(what_if, squad) > 1]
        while moves := [(squad, more) for squad in ranks if (more := _next_more(what_if, squad, way))]:
            for squad, more in moves:
                yield (what_if := what_if.with_more(squad.key, more))

    def _strengths(self, what_if: WhatIf, squads: list[Squad], way: int) -> Iterator[WhatIf]:
        while movable := [squad for squad in squads if what_if.steps.get(squad.key, 0) + way in squad.steps]:
            for squad in movable:
                yield (what_if := what_if.with_steps(squad.key, way))


def _way(miss: float) -> int:
    return 1 if miss > 0 else -1


def _size(what_if: WhatIf, squad: Squad) -> int:
    return squad.size + what_if.more.get(squad.key, 0)


def _next_more(what_if: WhatIf, squad: Squad, way: int) -> int:
    """0 if it has gone as far as it can."""
    more = way * (max(squad.size // GROUP_SHARE, 1) if squad.is_group else 1)
    size = _size(what_if, squad) + more
    return more if 0 < size <= MOST_GROWTH * squad.size and size - squad.size in squad.more else 0
