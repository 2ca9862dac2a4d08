"""Plays an action through the real resolver with every possible roll."""

from collections import Counter
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations_with_replacement, product
from math import factorial, prod
from unittest.mock import patch

from rulebook.dice import GivenDice, OutOfFaces, Pool
from rulebook.play import Asked, Progress, answered, resolve

MOST_ROLLS = 30_000


def as_drafted(question):
    return question.draft


def resolved(game, table, action, faces, reply_to=as_drafted):
    dice, progress = GivenDice(faces), Progress()
    while True:
        try:
            result = resolve(game, table, action, dice, progress)
        except Asked as asked:
            progress = answered(asked.progress, asked.question.id, reply_to(asked.question))
        else:
            assert not dice.left
            return result


def throws(*handfuls):
    """Each way for handfuls of (dice, sides) to fall, and its chance. Order within a handful is ignored."""
    each = [list(_falls(dice, sides)) for dice, sides in handfuls]
    for falls in product(*each):
        yield [face for faces, _ in falls for face in faces], prod(chance for _, chance in falls)


def _falls(dice, sides):
    for faces in combinations_with_replacement(range(1, sides + 1), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orders, sides**dice)


class _Wanted(Exception):
    """The resolver has asked for a pool that the faces so far don't reach."""


def every_ending(game, table, action, neglecting=0, in_order=lambda pool: 0, reply_to=as_drafted):
    """(result, chance) for each way that the throws which the resolver asks for can fall, and the chance left out.

    The likeliest unfinished roll goes on first, until those left have a chance of at most `neglecting`.
    Order within a pool is ignored, except among as many of its first dice as `in_order` says.
    """
    results, unfinished, rest, roll_pool = [], [], Fraction(0), Pool.roll

    def roll_or_stop(pool, dice, earlier):
        if pool.count and not dice.left:
            single = min(in_order(pool), pool.count)
            raise _Wanted(*[(1, pool.sides)] * single, (pool.count - single, pool.sides))
        return roll_pool(pool, dice, earlier)

    def play(faces, chance):
        """Returns the chance that it leaves unfinished."""
        try:
            results.append((resolved(game, table, action, faces, reply_to), chance))
        except _Wanted as wanted:
            heappush(unfinished, (-chance, faces, wanted.args))
        except OutOfFaces as wanted:  # any other kind of throw goes a die at a time
            heappush(unfinished, (-chance, faces, ((1, wanted.sides),)))
        else:
            return 0
        return chance

    with patch.object(Pool, "roll", roll_or_stop):
        rest += play([], Fraction(1))
        while rest > neglecting:
            negated, faces, handfuls = heappop(unfinished)
            rest += negated + sum(play(faces + more, -negated * chance) for more, chance in throws(*handfuls))
            assert len(results) + len(unfinished) <= MOST_ROLLS, "too many rolls: use fewer dice, or neglect more"
    return results, rest


def exploded(game, table, action, most_faces):
    """(result, chance) for every roll that ends within so many faces, and the chance of the rest."""
    results, rest, open_rolls = [], Fraction(0), [()]
    while open_rolls:
        faces = open_rolls.pop()
        try:
            results.append((resolved(game, table, action, faces), Fraction(1, 6 ** len(faces))))
        except OutOfFaces:
            if len(faces) == most_faces:
                rest += Fraction(1, 6**most_faces)
            else:
                open_rolls += [(*faces, face) for face in range(1, 7)]
    return results, rest
