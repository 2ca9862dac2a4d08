"""Exact odds of Feng Shui rolls.

    check(value=13, difficulty=15, fortune=True).success            # also .way_awful
    odds = attack(Attack(value=13, defense=13, damage=10, toughness=(6,)))
    odds.hit, odds.mean_wounds, odds.malfunction                    # 4/7, 3.885714, 3/7
    volley([Attack(8, 13, 7, (7,))] * 5).any_hit                    # also .mean_hits, .mean_wounds
    up_check(toughness=6)
    hazard(swerved_damage(15), toughness=7).mean_wounds             # or random_damage(), certainly(15)

Values are final: impairment, effects, the penalty for several targets, a stunt and a dodge's +3 are
already counted. Only the dice are added here. A chance is 0.0 or 1.0 only when that is certain.

Boxcars roll the swerve afresh, so they change no number: one roll in 36 has them, whatever its swerve.
Checks and attacks sum the endless run of sixes in closed form. The spreads follow it `DEPTH` dice deep.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import prod

from msgspec import Struct

from rulebook.distribution import Distribution, add, certainly, ratio, subtract

BOXCARS = Fraction(1, 36)
DEPTH = 20

_D6 = Distribution(dict.fromkeys(range(1, 7), 1), 6)
_LONGEST_RUN = 100
_MEAN_EXPLODING_DIE = Fraction(21, 5)


class CheckOdds(Struct, frozen=True):
    success: float
    way_awful: float


class Attack(Struct, frozen=True):
    """One attack roll against the highest `defense` among its targets.

    `toughness` has an entry for each target who can be wounded (none for mooks). `fortune` adds a d6 to
    the attack, and `dodge_dice` is how many Fortune dice are added to the Defense.
    """

    value: int
    defense: int
    damage: int = 0
    toughness: tuple[int, ...] = ()
    fortune: bool = False
    dodge_dice: int = 0


class AttackOdds(Struct, frozen=True):
    """`malfunction` supposes a gun, before any Reload check. `wounds` is each target's mean, misses too."""

    hit: float
    malfunction: float
    wounds: tuple[float, ...]

    @property
    def mean_wounds(self) -> float:
        return sum(self.wounds, 0.0)


class VolleyOdds(Struct, frozen=True):
    any_hit: float
    mean_hits: float
    mean_wounds: float


class HazardOdds(Struct, frozen=True):
    any_wounds: float
    mean_wounds: float


@lru_cache(maxsize=1024)
def check(value: int, difficulty: int, fortune: bool = False) -> CheckOdds:
    success = way_awful = Fraction(0)
    for bonus, share in _fortune_dice(fortune, 0):
        succeeds, not_negative = _at_least(difficulty - value - bonus), _at_least(-value - bonus)
        success += share * succeeds
        no_negative_failure = max(not_negative, succeeds)
        way_awful += share * (1 - no_negative_failure + BOXCARS * (no_negative_failure - succeeds))
    return CheckOdds(_chance(success), _chance(way_awful))


def up_check(toughness: int, difficulty: int = 5, fortune: bool = False) -> float:
    """The chance of staying up. With its own difficulty, a Death Check too."""
    return check(toughness, difficulty, fortune).success


@lru_cache(maxsize=1024)
def attack(roll: Attack) -> AttackOdds:
    hit = malfunction = Fraction(0)
    wounds = [Fraction(0)] * len(roll.toughness)
    for bonus, share in _fortune_dice(roll.fortune, roll.dodge_dice):
        needed = roll.defense - roll.value - bonus
        hits, no_negative_miss = _at_least(needed), _at_least(min(needed, 0))
        hit += share * hits
        malfunction += share * (1 - no_negative_miss + BOXCARS * (no_negative_miss - hits))
        for target, toughness in enumerate(roll.toughness):
            wounds[target] += share * _mean_wounds(needed, roll.damage - toughness)
    return AttackOdds(_chance(hit), _chance(malfunction), tuple(map(float, wounds)))


def volley(attacks: Iterable[Attack]) -> VolleyOdds:
    """Separate rolls, one for each mook."""
    rolls = [(attack(roll), count) for roll, count in Counter(attacks).items()]
    all_miss = prod(((1 - Fraction(odds.hit)) ** count for odds, count in rolls), start=Fraction(1))
    return VolleyOdds(
        any_hit=_chance(1 - all_miss),
        mean_hits=sum(odds.hit * count for odds, count in rolls),
        mean_wounds=sum(odds.mean_wounds * count for odds, count in rolls),
    )


def reload_fails(reload: int) -> float:
    """The chance that a Reload check leaves the gun empty or jammed."""
    return _D6.chance(lambda face: face <= reload)


@cache
def swerve() -> Distribution[int]:
    """The swerve that stands once any boxcars have been rolled afresh."""
    die = _exploding_die()
    plain = Distribution({face: ways for face, ways in die.ways.items() if face < 6}, die.total * 5 // 6)
    exploded = Distribution({face: ways for face, ways in die.ways.items() if face > 6}, die.total // 6)
    ways = Counter(subtract(die, plain).ways) + Counter(subtract(plain, exploded).ways)
    return Distribution(dict(sorted(ways.items())), ways.total())


def swerved_damage(listed: int) -> Distribution[int]:
    return swerve().map(lambda rolled: max(listed + rolled, 0))


@cache
def random_damage() -> Distribution[int]:
    return reduce(add, [_exploding_die()] * 3)


def hazard(damage: Distribution[int], toughness: int, defence: tuple[int, int] | None = None) -> HazardOdds:
    """Wounds from easy damage. `defence` is the victim's Defense and the difficulty, if they get a roll."""
    if defence is not None:
        value, difficulty = defence
        damage = subtract(damage, swerve().map(lambda rolled: max(value + rolled - difficulty, 0)))
    wounds = damage.map(lambda dealt: max(dealt - toughness, 0))
    return HazardOdds(wounds.chance(bool), wounds.mean(int))


def _exploding_die() -> Distribution[int]:
    ways = {6 * sixes + face: 6 ** (DEPTH - sixes - 1) for sixes in range(DEPTH) for face in range(1, 6)}
    return Distribution({**ways, 6 * DEPTH: 1}, 6**DEPTH)


@lru_cache(maxsize=16)
def _fortune_dice(fortune: bool, dodge_dice: int) -> tuple[tuple[int, Fraction], ...]:
    """What Fortune dice add to the Outcome, with the chance of each amount."""
    bonus = reduce(subtract, [_D6] * dodge_dice, _D6 if fortune else certainly(0))
    return tuple((amount, Fraction(ways, bonus.total)) for amount, ways in bonus.ways.items())


def _mean_wounds(needed: int, on_bare_hit: int) -> Fraction:
    """`on_bare_hit` is damage less Toughness: what a swerve of exactly `needed` would deal."""
    return _mean_excess(needed + max(-on_bare_hit, 0)) + _at_least(needed) * max(on_bare_hit, 0)


# Boxcars aside, the first two dice fall in 35 ways. The negative die shows 1 to 5 in 30 of them, against a
# positive die that is free to explode. In the other five it explodes, and the swerve is below 0.


@lru_cache(maxsize=512)
def _at_least(needed: int) -> Fraction:
    """The chance of a swerve of `needed` or more."""
    if needed < 0:
        return 1 - _at_least(1 - needed)
    return sum(_die_exceeds(needed + negative - 1) for negative in range(1, 6)) * Fraction(6, 35)


@lru_cache(maxsize=512)
def _mean_excess(floor: int) -> Fraction:
    """The mean amount by which the swerve exceeds `floor`, counting 0 when it doesn't."""
    if floor < 0:
        return _mean_excess(-floor) - floor
    return sum(_die_excess(floor + negative) for negative in range(1, 6)) * Fraction(6, 35)


def _die_exceeds(floor: int) -> Fraction:
    sixes, face = divmod(floor, 6)
    return Fraction(6 - face, 6 ** (min(sixes, _LONGEST_RUN) + 1))


def _die_excess(floor: int) -> Fraction:
    sixes, face = divmod(floor, 6)
    used_up = Fraction(sum(range(6, 6 - face, -1)), 6)
    return (_MEAN_EXPLODING_DIE - used_up) * Fraction(1, 6 ** min(sixes, _LONGEST_RUN))


def _chance(exact: Fraction) -> float:
    return ratio(exact.numerator, exact.denominator)
