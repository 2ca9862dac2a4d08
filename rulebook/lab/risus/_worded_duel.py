"""A duel under rules in plain words, which may tell the attacker from the defender, and one round from another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from rulebook.lab.risus.duel import LONGEST, Ending, shares
from rulebook.lab.risus.matchup import FOE, HERO, Blows, Matchup
from rulebook.refusal import Refusal
from rulebook.risus._sentences.chances import Inexact
from rulebook.risus._sentences.situation import RisusSituation, wording_of
from rulebook.risus._sentences.words import FallsOn
from rulebook.sentences._timekeeping import is_held_down

MOST_STEPS = 1_000_000  # of about a microsecond
_A_STAGING, _A_SENTENCE, _A_RESULT = 1_500, 200, 3

Left = tuple[int, int]  # what each side can still lose: dice, or the counter that its damage falls on


class WordedDuel:
    """`a` attacks first, and a round is one attack by each. Turns are counted from 0."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self._counted, self._scene = matchup, matchup._counted, matchup._scene
        self._counted.vet_duel()
        rules = self._counted.rules
        self._at = [RisusSituation(self._scene, wording_of(rules.on, rules.revision), key) for key in (HERO, FOE)]
        self._counters = [_vital_counter(at) for at in self._at]
        self._dice = matchup.stakes
        a, b = (
            at.start_of(at.you, name) if name else dice
            for at, name, dice in zip(self._at, self._counters, self._dice, strict=True)
        )
        self._start = a, b
        self._first_usual = 2 * self._counted.special_rounds
        self._reads_counters = self._counted.rolls_read_counters
        self._steps = 0
        self._odds, self._is_held_down = cache(self._stage), cache(self._test_falling)
        self._results = lru_cache(maxsize=4096)(self._follow)

    def ending(self) -> Ending:
        return self._ending

    def lengths(self, at_least: int = 1) -> list[float]:
        """The chance of ending on the first exchange, the second, and so on while that is worth drawing."""
        standing, ends, self._steps = {self._start: 1.0}, list[float](), 0
        while len(ends) < at_least or (sum(standing.values()) > 5e-3 and len(ends) < LONGEST):
            after: defaultdict[Left, float] = defaultdict(float)
            ended = 0.0
            self._spend(len(standing) * 2 * _A_RESULT)
            for left, reached in standing.items():
                for rest, out, chance in self._results(left, self._like(len(ends))):
                    if any(out):
                        ended += reached * chance
                    else:
                        after[rest] += reached * chance
            standing = after
            ends.append(ended)
        return ends

    @cached_property
    def _ending(self) -> Ending:
        """Nobody gains, so each state is visited after all that lead to it."""
        waiting: defaultdict[Left, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
        waiting[self._start][0] = 1.0
        ends: defaultdict[tuple[bool, bool], float] = defaultdict(float)
        length = 0.0
        while waiting:
            self._spend(len(waiting) // 20)
            left = max(waiting)
            for turn, visits in self._visits(left, waiting.pop(left)):
                length += visits
                for rest, out, chance in self._results(left, turn):
                    if any(out):
                        ends[out] += visits * chance
                    elif rest != left:
                        waiting[rest][self._like(turn + 1)] += visits * chance
        win, lose, both_out = shares(ends[False, True], ends[True, False], ends[True, True])
        return Ending(win, lose, both_out, length)

    def _visits(self, left: Left, arriving: defaultdict[int, float]) -> Iterator[tuple[int, float]]:
        """How often, on average, each turn is played with this much left."""
        for turn in range(min(arriving), self._first_usual):
            if visits := arriving[turn]:
                yield turn, visits
                arriving[turn + 1] += visits * self._staying(left, turn)[0]
        ours, theirs = self._first_usual, self._first_usual + 1
        if arriving[ours] or arriving[theirs]:
            # From here the two turns hand the duel back and forth until one of them changes something.
            (stays, moves), (comes_back, moves_next) = self._staying(left, ours), self._staying(left, theirs)
            if not (moves or moves_next):
                raise Refusal("Under these rules the duel can go on for ever, with nobody put out.")
            visits = (arriving[ours] + comes_back * arriving[theirs]) / (moves + stays * moves_next)
            yield ours, visits
            yield theirs, arriving[theirs] + stays * visits

    def _staying(self, left: Left, turn: int) -> tuple[float, float]:
        """The chances that nothing changes and that something does, summed apart so that a small one isn't lost."""
        results = self._results(left, turn)
        stays = sum(chance for rest, _, chance in results if rest == left)
        return stays, sum(chance for rest, _, chance in results if rest != left)

    def _like(self, turn: int) -> int:
        """The earliest turn that is played as this one is."""
        return min(turn, self._first_usual + turn % 2)

    def _follow(self, left: Left, turn: int) -> list[tuple[Left, tuple[bool, bool], float]]:
        """What is left after an exchange, who is out, and the chance."""
        a, b = (
            start if (not self._reads_counters if name else self.matchup.spares_cliches) else now
            for name, start, now in zip(self._counters, self._start, left, strict=True)
        )
        odds, results = self._odds((a, b), turn), []
        self._spend(_A_RESULT * len(odds))
        for blows, chance in odds.items():
            rest = max(0, left[0] - blows.taken), max(0, left[1] - blows.dealt)
            results.append((rest, (self._falls(0, left[0], rest[0]), self._falls(1, left[1], rest[1])), chance))
        return results

    def _falls(self, side: int, before: int, after: int) -> bool:
        if not self._counters[side]:
            return not after
        return self._is_held_down(side, after) and not self._is_held_down(side, before)

    def _test_falling(self, side: int, count: int) -> bool:
        at = self._at[side]
        at.sheet.counters = {self._counters[side]: count}
        return is_held_down(at)

    def _stage(self, left: Left, turn: int) -> dict[Blows, float]:
        self._spend(_A_STAGING + _A_SENTENCE * len(self._counted.sentences))
        for at, name, count in zip(self._at, self._counters, left, strict=True):
            at.sheet.counters = {name: count} if name else {}
        a, b = (dice if name else now for name, dice, now in zip(self._counters, self._dice, left, strict=True))
        ends = self.matchup._worded_exchange(a, b, turn=turn)
        self._spend(2 * ends.total.bit_length())  # the more rolls there are, the longer they took to count
        return ends.map(lambda end: Blows(end.second, end.first)).chances()

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Inexact("Under these rules a duel has too many ways to go for the lab to work it out exactly.")


def _vital_counter(at: RisusSituation) -> str:
    """Of several, play uses the last."""
    names = [falls.counter for held in at.sentences() for falls in held.words(FallsOn)]
    return names[-1] if names else ""
