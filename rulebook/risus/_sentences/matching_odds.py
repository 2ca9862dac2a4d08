"""The odds of matching dice whose faces are changed by sentences, for one character on each side."""

from collections import Counter
from functools import lru_cache
from math import comb

from rulebook.distribution import Distribution
from rulebook.risus._sentences.chances import A_LOOK, Inexact, Work
from rulebook.risus._sentences.dice_words import Discard, Drop, Explode, Faces, Keep, RerollEnd
from rulebook.risus._sentences.face_odds import rerolled
from rulebook.risus._sentences.odds import is_lucky
from rulebook.risus._sentences.rolling import RollRules
from rulebook.risus._sentences.tally import Recipe, active_on, count
from rulebook.risus.house_rules.matching.sets import Hand, compare_hands
from rulebook.risus.rolls.roll import Side, Verdict
from rulebook.story import Die, Mark

_NOT_COVERED = "With Matching dice, these rules have no exact odds for this roll."

_Rolled = tuple[Recipe, int, bool]  # with how many of them are Drama Dice, and whether they are an Expert's


def matches(rules: RollRules) -> Distribution[int]:
    return _hands(_rolled(rules, rules.roll.sides[0])).map(lambda hand: hand.matches)


def verdicts(rules: RollRules) -> Distribution[Verdict]:
    if rules.roll.is_crowded:
        raise Inexact(_NOT_COVERED)
    return _verdicts(*(_rolled(rules, side) for side in rules.roll.sides))


def _rolled(rules: RollRules, side: Side) -> _Rolled:
    recipe, pool = rules.recipe(side.leader), side.leader.pool
    waits = any(not due.is_reaction for due in rules.late) or any(is_lucky(rules, due) for due in rules.dues)
    # Picking dice by rank spares a Drama Die, which is then no longer as likely to be any one die as another.
    by_rank = pool.drama and recipe.having(RerollEnd, Drop, Keep)
    if side.helpers or rules.is_thrown or waits or by_rank or recipe.having(Explode):
        raise Inexact(_NOT_COVERED)
    return recipe, min(pool.drama, pool.count), pool.expert


@lru_cache(maxsize=256)
def _verdicts(first: _Rolled, second: _Rolled) -> Distribution[Verdict]:
    def verdict(ours: Hand, theirs: Hand) -> Verdict:
        lead = compare_hands(ours, theirs)[0]
        return Verdict(lead, dramatic=bool(lead) and (ours, theirs)[lead < 0].dramatic_success, both_lose=not lead)

    work, ours, theirs = Work(), _hands(first), _hands(second)
    work.spend(len(ours.ways) * len(theirs.ways) * A_LOOK // 3)
    return work.pairs(ours, theirs, verdict)


@lru_cache(maxsize=256)
def _hands(rolled: _Rolled) -> Distribution[Hand]:
    """Only their sets, marked as dramatic if a Drama Die is in any."""
    (recipe, drama, expert), work = rolled, Work()

    def sets_in(faces: Faces) -> tuple[tuple[int, int], ...]:
        counted = Counter(faces[at] for at in count(recipe, active_on(recipe, faces, Discard), faces).counted)
        return tuple(sorted(((size, face) for face, size in counted.items() if size > 1), reverse=True))

    def hands(sets: tuple[tuple[int, int], ...]) -> Distribution[Hand]:
        placings, plain = comb(recipe.count, drama), comb(recipe.count - sum(size for size, _ in sets), drama)
        ways = {
            Hand(tuple((Die(face, mark=mark),) * size for size, face in sets), (), (), expert, recipe.count): ways
            for mark, ways in ((Mark.PLAIN, plain), (Mark.DRAMA, placings - plain))
            if ways
        }
        return Distribution(ways, placings)

    return work.mix((ways, hands(sets)) for sets, ways in work.map(rerolled(work, recipe), sets_in).ways.items())
