"""Plays a roll under worded rules with every swerve, and with every face of any other die."""

from collections import Counter
from itertools import product
from math import floor
from unittest.mock import patch

from rulebook.dice import OutOfFaces, Thrown
from rulebook.feng_shui.rolls.swerve import SwerveThrow
from tests.rulebook.feng_shui.cast import GAME
from tests.rulebook.odds.every_roll import resolved

BOXCARS = 1 / 36


class _WantsSwerve(Exception):
    pass


def swerves(reach):
    """The chance of each. Those past `reach` are gathered on the two that keep their mean.

    So the result is exact for any rule that treats all of them alike, or in proportion to the Outcome.
    """
    runs = {6 * sixes + last: 6.0 ** -(sixes + 1) for sixes in range(20) for last in range(1, 6)}
    chances = Counter()
    for (up, one), (down, other) in product(runs.items(), repeat=2):
        if min(up, down) < 6:  # two sixes are thrown afresh
            chances[up - down] += one * other / (1 - BOXCARS)
    tail = sum(chance for total, chance in chances.items() if total > reach)
    mean = sum(total * chance for total, chance in chances.items() if total > reach) / tail
    far = {floor(mean): tail * (1 - mean % 1), floor(mean) + 1: tail * (mean % 1)}
    return {total: chances[total] for total in range(-reach, reach + 1)} | far | {-reach - 1: tail}


def every_swerve(table, action, reach=6, boxcars=False, most=4000):
    """(result, chance) for each way that it can go. Questions are sent as they start, which spends nothing."""
    kinds = {False: 1 - BOXCARS, True: BOXCARS} if boxcars else {False: 1}
    ways = [((total, boxed), c * share) for total, c in swerves(reach).items() for boxed, share in kinds.items()]
    results, unfinished = [], [((), (), 1.0)]

    def given(throw, dice, earlier):
        if not left:
            raise _WantsSwerve
        total, boxed = left.pop(0)
        return Thrown(throw.who, 6, (6, 6) * boxed, total)

    with patch.object(SwerveThrow, "roll", given):
        while unfinished:
            thrown, faces, chance = unfinished.pop()
            left = list(thrown)
            try:
                results.append((resolved(GAME, table, action, faces), chance))
            except _WantsSwerve:
                unfinished += [((*thrown, way), faces, chance * share) for way, share in ways]
            except OutOfFaces as wanted:
                unfinished += [(thrown, (*faces, face + 1), chance / wanted.sides) for face in range(wanted.sides)]
            if len(results) + len(unfinished) > most:
                raise OverflowError("too many rolls")
    return results


def mean(results, figure):
    return sum(chance * figure(result) for result, chance in results)
