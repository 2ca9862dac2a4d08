"""The odds of one character's dice under sentences.

Dice that can go on for ever are followed until less than one chance in 10**16 is left.
"""

from collections.abc import Callable
from functools import partial, reduce
from math import comb
from typing import NamedTuple

from rulebook import limits
from rulebook.distribution import Distribution, certainly
from rulebook.risus._sentences.chances import Inexact, Work, ranked_sum
from rulebook.risus._sentences.dice_words import (
    Discard,
    Double,
    Drop,
    Explode,
    Faces,
    Ignore,
    Keep,
    Reroll,
    RerollEnd,
    RollAgain,
    ScoreCount,
    ScoreHighest,
)
from rulebook.risus._sentences.tally import Fall, Recipe, Step, active, active_on, count, of_kind, showing
from rulebook.risus._sentences.words import Shows
from rulebook.risus.odds import totals
from rulebook.sentences._tree import Change

NEGLIGIBLE = 10**16
MOST_ADDED = 1_000  # dice that explosions and further throws add to one pool
MOST_RANKED = 40  # dice, where only some of them count
_BITS = 12  # for the number of dice that show each face, when a handful is packed into one number

Coder = Callable[[Faces], int]


class Tally(NamedTuple):
    score: int
    shown: tuple[bool, ...] = ()  # the answer to each test of the faces that was asked for
    faces: Faces = ()  # the pool's own, if they were asked for


class _Alike(NamedTuple):
    """What a group of falls have in common, so that they can be followed together."""

    changes: tuple[Change, ...]
    again: tuple[Step, ...]
    bursting: int
    shown: tuple[bool, ...]
    faces: Faces


def tallies(work: Work, recipe: Recipe, tests: tuple[Shows, ...] = (), with_faces: bool = False) -> Distribution[Tally]:
    if recipe.count > totals.MAX_DICE:
        raise Inexact(f"Too many dice to calculate: the limit is {totals.MAX_DICE} a side.")
    if not (tests or with_faces or recipe.fixed) and (scores := _die_by_die(work, recipe)):
        return scores.map(Tally)

    def summary(faces: Faces) -> _Alike:
        changes = tuple(active_on(recipe, faces, Explode, Discard, Double))
        again = tuple(step for step in recipe.having(RollAgain) if repeats(recipe, step, faces, first=True))
        bursts = exploding(changes)
        shown = tuple(test.fits(faces) for test in tests)
        return _Alike(changes, again, sum(face in bursts for face in faces), shown, faces * with_faces)

    def finish(alike: _Alike, group: Distribution[Faces]) -> Distribution[Tally]:
        scores = _scores(work, recipe, list(alike.changes), alike.again, alike.bursting, group)
        return scores.map(lambda score: Tally(score, alike.shown, alike.faces))

    return work.split(rerolled(work, recipe), summary, finish)


def exploding(changes: "tuple[Change, ...] | list[Change]") -> frozenset[int]:
    return frozenset(face for explode in of_kind(Explode, changes) for face in explode.faces)


def repeats(recipe: Recipe, step: Step, faces: Faces, first: bool = False) -> bool:
    """Whether this throw calls for another. A test that doesn't read the dice calls for only one."""
    if step.test is True or not faces:
        return first and bool(faces)
    return bool(active([step], Fall(showing(faces), count(recipe, [], faces).score)))


def rerolled(work: Work, recipe: Recipe) -> Distribution[Faces]:
    first = work.falls(recipe.count, recipe.sides).map(lambda faces: tuple(sorted(faces + recipe.fixed)))
    if not recipe.having(Reroll):
        return first

    def reroll(falls: Distribution[Faces], change: Reroll) -> Distribution[Faces]:
        def kept(faces: Faces) -> Faces:
            picks = change.picks(faces)
            return tuple(face for at, face in enumerate(faces) if at not in picks)

        def filled(left: int, group: Distribution[Faces]) -> Distribution[Faces]:
            fresh = work.falls(recipe.count + len(recipe.fixed) - left, recipe.sides)
            work.spend(len(group.ways) * len(fresh.ways))
            return work.pairs(group, fresh, lambda old, new: tuple(sorted(old + new)))

        return work.split(work.map(falls, kept), len, filled)

    return work.split(
        first,
        lambda faces: tuple(active_on(recipe, faces, Reroll)),
        lambda changes, group: reduce(reroll, changes, group),
    )


def _adds_up(recipe: Recipe, changes: list[Change]) -> bool:
    by_rank = any(isinstance(change, Drop | Keep | Double) for change in changes)
    return recipe.leads and recipe.scoring.ADDS_UP and not (recipe.best_only or by_rank)


def _worth(recipe: Recipe, changes: list[Change], faces: Faces) -> int:
    return count(recipe, changes, faces).score - recipe.base


def _scores(
    work: Work, recipe: Recipe, changes: list[Change], again: tuple[Step, ...], bursting: int, own: Distribution[Faces]
) -> Distribution[int]:
    """Handfuls are coded as numbers that add as handfuls do: their worth where that will do, or else every face."""
    adds_up = _adds_up(recipe, changes)
    each = {
        face: _worth(recipe, changes, (face,)) if adds_up else 1 << _BITS * face for face in range(1, recipe.sides + 1)
    }

    def code(faces: Faces) -> int:
        return sum(map(each.__getitem__, faces))

    coded, bursts = own.map(code), exploding(changes)
    if recipe.extra is not None:
        coded = coded.map(code(recipe.extra).__add__)
    else:
        coded = work.add(coded, _bursts(work, recipe.sides, bursts, bursting, code))
        for step in again:
            coded = work.add(coded, _further_throws(work, recipe, step, bursts, code))
    if adds_up:
        return coded.map(recipe.base.__add__)

    def score(packed: int) -> int:
        faces = tuple(face for face in each for _ in range(packed >> _BITS * face & (1 << _BITS) - 1))
        return count(recipe, changes, faces).score

    return work.map(coded, score)


def _bursts(work: Work, sides: int, bursts: frozenset[int], dice: int, code: Coder) -> Distribution[int]:
    """What so many exploding dice add: each ends on a face that doesn't explode, after any number that do."""
    if not dice:
        return certainly(0)
    going, ending = (_one_of([f for f in range(1, sides + 1) if (f in bursts) is goes], code) for goes in (True, False))
    if going.total * 3 > sides * 2:
        raise Inexact("So many faces explode that the odds can’t be worked out exactly.")
    runs: list[tuple[int, Distribution[int]]] = []
    added, left, rolls = certainly(0), sides**dice, sides**dice
    while left * NEGLIGIBLE > rolls:
        ways = comb(len(runs) + dice - 1, dice - 1) * going.total ** len(runs) * ending.total**dice
        runs.append((ways, added))
        added, left, rolls = work.add(added, going), (left - ways) * sides, rolls * sides
    longest = len(runs) - 1
    run = work.mix((ways * sides ** (longest - length), dice_added) for length, (ways, dice_added) in enumerate(runs))
    return work.add(_rounded(run), reduce(work.add, [ending] * dice))


def _further_throws(work: Work, recipe: Recipe, step: Step, bursts: frozenset[int], code: Coder) -> Distribution[int]:
    dice = recipe.count + len(recipe.fixed)
    falls = work.falls(dice, recipe.sides)

    def throw(goes_on: bool) -> tuple[int, Distribution[int]]:
        ways = {faces: n for faces, n in falls.ways.items() if repeats(recipe, step, faces) is goes_on}
        if not ways:
            return 0, certainly(0)
        return sum(ways.values()), work.split(
            Distribution(ways, sum(ways.values())),
            lambda faces: sum(face in bursts for face in faces),
            lambda bursting, group: work.add(group.map(code), _bursts(work, recipe.sides, bursts, bursting, code)),
        )

    work.spend(len(falls.ways) * 10)
    (going_ways, going), (ending_ways, ending) = throw(True), throw(False)
    further, depth = ending, 1
    while going_ways**depth * NEGLIGIBLE > falls.total**depth:
        depth += 1
        if depth > limits.EXPLODING_RUN or depth * dice * 2 > MOST_ADDED:
            raise Inexact("The dice are thrown again so often that the odds can’t be worked out exactly.")
        further = _rounded(work.mix([(ending_ways, ending), (going_ways, work.add(going, further))]))
    return further


def _die_by_die(work: Work, recipe: Recipe) -> Distribution[int] | None:
    """Shortcuts for large pools, where every die is treated alike whatever the others show."""
    steps = recipe.having(Reroll, Explode, RollAgain, Discard, Double)
    if not (recipe.count and all(step.is_certain for step in steps)) or recipe.having(RerollEnd, RollAgain):
        return None
    changes, one = [step.change for step in steps], Recipe(1, recipe.sides, recipe.steps)
    if not (recipe.leads or recipe.steps or recipe.best_only):
        return totals.totals(totals.Side(totals.Pool(0), (totals.Pool(recipe.count, recipe.sides),)))
    if _adds_up(recipe, changes):
        die = work.split(
            rerolled(work, one), lambda faces: faces[0] in exploding(changes), partial(_scores, work, one, changes, ())
        )
        trim = _rounded if recipe.having(Explode) else lambda scores: scores
        return _times(work, trim(die), recipe.count, trim).map(recipe.base.__add__)
    scoring, bursts = recipe.scoring, exploding(changes)
    reads_faces = recipe.having(Ignore) or isinstance(scoring, ScoreCount) or scoring == ScoreHighest(True)
    if reads_faces or not (recipe.leads or recipe.best_only) or recipe.count * recipe.sides > MOST_RANKED * 6:
        return None
    if not bursts:
        return ranked_sum(rerolled(work, one).map(sum), _weights(recipe, changes)).map(recipe.base.__add__)
    return None if bursts != {recipe.sides} or recipe.having(Reroll) else _ranked_with_bursts(work, recipe, changes)


def _weights(recipe: Recipe, changes: list[Change], added: int = 0) -> tuple[int, ...]:
    """How many times each die counts, from the lowest up."""
    ranks = range(recipe.count + added)
    counted = count(recipe, changes, tuple(ranks))
    return tuple(map((counted.scoring + counted.doubled).count, ranks))


def _ranked_with_bursts(work: Work, recipe: Recipe, changes: list[Change]) -> Distribution[int]:
    """Where only the top face explodes, each die ends on a lower one, whatever number of top faces came before."""
    dice, top = recipe.count, recipe.sides
    tops = _bursts(work, top, frozenset({top}), dice, lambda faces: faces.count(top))
    ending = _one_of(list(range(1, top)), sum)

    def scores(added: int) -> Distribution[int]:
        weights = _weights(recipe, changes, added)
        return ranked_sum(ending, weights[:dice]).map((recipe.base + top * sum(weights[dice:])).__add__)

    work.spend(len(tops.ways) * dice * 100)
    return _rounded(work.mix((ways, scores(added)) for added, ways in tops.ways.items()))


def _times(
    work: Work, die: Distribution[int], dice: int, trim: Callable[[Distribution[int]], Distribution[int]]
) -> Distribution[int]:
    if dice == 1:
        return die
    half = _times(work, die, dice // 2, trim)
    both = trim(work.add(half, half))
    return trim(work.add(both, die)) if dice % 2 else both


def _one_of(faces: list[int], code: Coder) -> Distribution[int]:
    return Distribution(dict.fromkeys(faces, 1), len(faces)).map(lambda face: code((face,)))


def _rounded(endless: Distribution[int]) -> Distribution[int]:
    """To 72 bits, which is finer than the tail already cut off, so that the counts stay small."""
    shift = max(0, endless.total.bit_length() - 72)
    ways = {outcome: count >> shift for outcome, count in endless.ways.items() if count >> shift}
    ways.setdefault(min(endless.ways), 1)
    return Distribution(ways, sum(ways.values()))
