"""The odds of a whole roll under sentences, including those that wait for the result and then change it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache, partial, reduce
from itertools import accumulate
from math import prod
from typing import NamedTuple

from msgspec import Struct, structs

from rulebook.distribution import Distribution, certainly, ratio, subtract
from rulebook.risus._sentences.chances import A_LOOK, BUDGET, Inexact, T, Work
from rulebook.risus._sentences.dice_words import AddToTotal, Explode, Reroll, RerollAll, RollAgain
from rulebook.risus._sentences.face_odds import Tally, tallies
from rulebook.risus._sentences.tally import Fall, Recipe, Step, total
from rulebook.risus._sentences.words import Shows
from rulebook.risus.rolls.roll import sign
from rulebook.sentences._tree import DICE, Change, Test, Truth, truth_given


class Late(NamedTuple):
    """A sentence that waits for the result. Sides are given by their place in the roll."""

    reader: int
    test: Truth
    changes: tuple[tuple[int, Change], ...]


class Spec(Struct, frozen=True, cache_hash=True):
    """All that the odds of a roll depend on."""

    sides: tuple[tuple[Recipe, ...], ...]  # each with its leader first
    late: tuple[Late, ...] = ()
    goal: int | None = None
    tie: int = 0  # the first side's lead on equal totals


class Seen(NamedTuple):
    """How a side ends up."""

    total: int
    shown: tuple[bool, ...] = ()


class _Standing(NamedTuple):
    recipe: Recipe  # the leader's
    tally: Tally
    help: int
    bonus: int = 0


Tests = tuple[tuple[Shows, ...], ...]  # of each side's faces
_State = tuple[tuple[_Standing, ...], frozenset[int]]  # and the late sentences that have fired


def fall_of(spec: Spec, tests: Tests, seen: tuple[Seen, ...], side: int) -> Fall:
    ours, answers = seen[side].total, dict(zip(tests[side], seen[side].shown, strict=False))
    if len(seen) == 1:
        theirs, lead = spec.goal or 0, None if spec.goal is None else 1 if ours >= spec.goal else -1
    else:
        theirs = seen[1 - side].total
        lead = sign(ours - theirs) or spec.tie * (-1 if side else 1)
    return Fall(answers.__getitem__, ours, theirs, lead, knows=DICE)


def margins(spec: Spec) -> Distribution[int]:
    """The first side's total, less the second's if there is one. Raises Inexact."""
    if isinstance(found := _margins(spec), str):
        raise Inexact(found)
    return found


def leads_by(spec: Spec, way: int, least: int) -> float:
    """For two sides that wait for no result. Exploding dice have hundreds of margins, and a form wants none of them."""
    ours, theirs = [*map(_totals, spec.sides)][::way]
    ranked = sorted(theirs.ways)
    at_most = [0, *accumulate(map(theirs.ways.__getitem__, ranked))]
    ways = sum(count * at_most[bisect_right(ranked, score - least)] for score, count in ours.ways.items())
    return ratio(ways, ours.total * theirs.total)


def beats_all(spec: Spec, side: int, wins_ties: list[bool]) -> float:
    """With more than two sides."""
    if spec.late:
        raise Inexact("A rule that waits for the result has no exact odds among several sides.")
    ours, *others = (_totals(recipes) for recipes in (spec.sides[side], *spec.sides[:side], *spec.sides[side + 1 :]))
    ways = sum(
        count * prod(_below(other, score + tie) for other, tie in zip(others, wins_ties, strict=True))
        for score, count in ours.ways.items()
    )
    return ratio(ways, ours.total * prod(other.total for other in others))


def outcomes(work: Work, spec: Spec, wanted: Tests) -> Distribution[tuple[Seen, ...]]:
    """Every way for the sides to end up, with the answers to the `wanted` tests."""
    tests = tuple(tuple(dict.fromkeys((*wanted[at], *_tests_of(spec, at)))) for at in range(len(spec.sides)))
    each = [_standings(work, recipes, tests[at], _needs_faces(spec, at)) for at, recipes in enumerate(spec.sides)]

    def seen(standing: _Standing, side: int, most: int | None = None) -> Seen:
        recipe, tally = standing.recipe, standing.tally
        score = max(tally.score, standing.help) if recipe.best_only else tally.score + standing.help
        answers = dict(zip(tests[side], tally.shown, strict=True))
        return Seen(total(recipe, answers.__getitem__, score, standing.bonus), tally.shown[:most])

    if not spec.late:
        return _together(work, [work.map(s, partial(seen, side=at, most=len(wanted[at]))) for at, s in enumerate(each)])

    @cache
    def view(standing: _Standing, side: int) -> Seen:
        return seen(standing, side)

    @cache
    def ready(sides: tuple[Seen, ...]) -> list[tuple[int, list[tuple[int, Change]]]]:
        work.spend(A_LOOK * len(spec.late))
        falls = {late.reader: fall_of(spec, tests, sides, late.reader) for late in spec.late}
        return [
            (number, [(at, change.given(falls[late.reader])) for at, change in late.changes])
            for number, late in enumerate(spec.late)
            if truth_given(late.test, falls[late.reader]) is True
        ]

    @cache
    def thrown(recipe: Recipe, side: int) -> Distribution[Tally]:
        return tallies(work, recipe, tests[side], _needs_faces(spec, side))

    def changed(standings: tuple[_Standing, ...], side: int, change: Change) -> Distribution[tuple[_Standing, ...]]:
        old = standings[side]
        if isinstance(change, AddToTotal):
            new = certainly(old._replace(bonus=old.bonus + change.size))
        else:
            recipe = _after(old, change)
            bare = structs.replace(recipe, count=recipe.count + len(recipe.fixed), fixed=())
            new = thrown(recipe, side).map(lambda tally: old._replace(recipe=bare, tally=tally))
        return new.map(lambda standing: (*standings[:side], standing, *standings[side + 1 :]))

    def step(state: _State) -> Distribution[_State]:
        standings, fired = state
        for number, changes in ready(tuple(map(view, standings, range(2)))):
            if number not in fired and any(_bites(standings[at], change) for at, change in changes):
                after = certainly(standings)
                for at, change in changes:
                    after = work.mix((ways, changed(each, at, change)) for each, ways in after.ways.items())
                return after.map(lambda each, now=fired | {number}: (each, now))  # type: ignore[misc]
        return certainly(state)

    states: Distribution[_State] = _together(work, each).map(lambda standings: (standings, frozenset()))
    for _ in spec.late:
        work.spend(len(states.ways) * 3)
        states = work.mix((ways, step(state)) for state, ways in states.ways.items())
    return states.map(
        lambda state: tuple(
            Seen(s.total, s.shown[: len(wanted[at])]) for at, s in enumerate(map(view, state[0], range(2)))
        )
    )


@lru_cache(maxsize=1024)
def _margins(spec: Spec) -> Distribution[int] | str:
    """Or why there are none, which is worth remembering too."""
    try:
        if spec.late:
            ends = outcomes(Work(BUDGET * 3), spec, ((),) * len(spec.sides))
            return ends.map(lambda seen: seen[0].total - sum(other.total for other in seen[1:]))
        return reduce(subtract, map(_totals, spec.sides))
    except Inexact as inexact:
        return str(inexact)


def _totals(recipes: tuple[Recipe, ...]) -> Distribution[int]:
    if isinstance(found := _totals_or_reason(recipes), str):
        raise Inexact(found)
    return found


@lru_cache(maxsize=1024)
def _totals_or_reason(recipes: tuple[Recipe, ...]) -> Distribution[int] | str:
    try:
        return outcomes(Work(), Spec((recipes,)), ((),)).map(lambda seen: seen[0].total)
    except Inexact as inexact:
        return str(inexact)


def _standings(
    work: Work, recipes: tuple[Recipe, ...], tests: tuple[Shows, ...], faces: bool
) -> Distribution[_Standing]:
    leader, help_ = recipes[0], certainly(0)
    for helper in recipes[1:]:
        adds = tallies(work, helper).map(lambda tally: tally.score)
        help_ = work.pairs(help_, adds, max) if leader.best_only else work.add(help_, adds)
    return work.pairs(
        tallies(work, leader, tests, faces), help_, lambda tally, helped: _Standing(leader, tally, helped)
    )


def _together(work: Work, each: list[Distribution[T]]) -> Distribution[tuple[T, ...]]:
    return reduce(lambda some, more: work.pairs(some, more, lambda old, new: (*old, new)), each, certainly(()))


def _tests_of(spec: Spec, side: int) -> Iterator[Shows]:
    tests = [step.test for step in spec.sides[side][0].having(AddToTotal)]
    for test in tests + [late.test for late in spec.late if late.reader == side]:
        yield from test.find(Shows) if isinstance(test, Test) else ()


def _needs_faces(spec: Spec, side: int) -> bool:
    changes = (change for late in spec.late for at, change in late.changes if at == side)
    return any(not isinstance(change, AddToTotal | RerollAll) for change in changes)


def _bites(standing: _Standing, change: Change) -> bool:
    if isinstance(change, RerollAll):
        return bool(standing.recipe.count)
    return not isinstance(change, Reroll) or bool(change.picks(standing.tally.faces))


def _after(standing: _Standing, change: Change) -> Recipe:
    """What is left to throw, and to read, once a late change is made."""
    recipe, faces = standing.recipe, standing.tally.faces
    steps = tuple(step for step in recipe.steps if not isinstance(step.change, Reroll))
    if isinstance(change, RerollAll):
        return structs.replace(recipe, steps=steps)
    if recipe.having(Explode, RollAgain):
        raise Inexact("Changing some dice after others have been added has no exact odds here.")
    picks = change.picks(faces) if isinstance(change, Reroll) else []
    steps += () if isinstance(change, Reroll) else (Step(True, change),)
    return structs.replace(
        recipe, steps=steps, count=len(picks), fixed=tuple(f for at, f in enumerate(faces) if at not in picks)
    )


def _below(totals: Distribution[int], score: int) -> int:
    return sum(ways for other, ways in totals.ways.items() if other < score)
