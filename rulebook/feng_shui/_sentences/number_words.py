"""The numbers that a sentence can name, and the words that change them."""

from enum import IntEnum, StrEnum
from functools import partial
from typing import Any, NoReturn

from msgspec import Struct

from rulebook.feng_shui._circumstances import CLOSE, DRIVING, RANGED, UNARMED, Circumstances, OnRoad, RollKind
from rulebook.sentences._grammar import Senseless, Words
from rulebook.sentences._tree import BEFORE_DICE, DICE, Change, Quantity, Who, amount_says

WORDS = Words(heading="Numbers")
ATTACK_SKILLS = ("Guns", "Martial Arts", "Sorcery", "Creature Powers", "Scroungetech", "Mutant")
# Only those that are suggested, and that need no "checks" after them. Any other is read too.
_SKILLS = ("Notice", "Driving", "Medicine", "Intrusion", "Deceit", "Intimidation", "Strength", "Constitution", "Will")


class Number(StrEnum):
    ATTACK = "attack"
    DEFENSE = "Defense"
    TOUGHNESS = "Toughness"
    DAMAGE = "damage"
    SPEED = "Speed"
    INITIATIVE = "Initiative"
    IMPAIRMENT = "Impairment"
    SHOT_COST = "shot cost"
    UP_CHECKS = "Up Checks"
    DEATH_CHECKS = "Death Checks"
    RELOAD_CHECKS = "Reload checks"
    CHECKS = "checks"
    DRIVING = DRIVING  # unlike other skills, it is rolled against as well
    ACCELERATION = "Acceleration"
    HANDLING = "Handling"
    SQUEAL = "Squeal"
    FRAME = "Frame"
    CRUNCH = "Crunch"
    BUMP = "Bump"


OF_POINTS = (Number.HANDLING, Number.SQUEAL, Number.FRAME, Number.CRUNCH, Number.BUMP)  # none is needed before the dice

# Each is worked out on top of the number that such a roll starts from.
OF_THE_ROLL = {
    RollKind.UP_CHECK: Number.UP_CHECKS,
    RollKind.DEATH_CHECK: Number.DEATH_CHECKS,
    RollKind.RELOAD_CHECK: Number.RELOAD_CHECKS,
    RollKind.INITIATIVE: Number.INITIATIVE,
}
_SWERVED = (RollKind.ATTACK, RollKind.CHECK, RollKind.UP_CHECK, RollKind.DEATH_CHECK)


class Step(IntEnum):
    """In the order of the arithmetic."""

    SET = 0
    ADD = 1
    DOUBLE = 2
    HALVE = 3
    CAP = 4


class Named(Struct, frozen=True):
    """`way` narrows an attack or a check to one skill, or an attack to ranged, close or unarmed ones."""

    number: Number
    way: str = ""

    def __str__(self) -> str:
        if not self.way:
            return self.number
        is_skill = self.number is Number.ATTACK and self.way in ATTACK_SKILLS
        return self.way if is_skill else f"{self.way} {self.number}"

    def fits(self, roll: Circumstances) -> bool:
        return not self.way or roll.is_made(self.way)


class RollChange(Change, frozen=True):
    @property
    def is_defensive(self) -> bool:
        """Whether its "next attack" is the next one against you."""
        return False

    def bears_on(self, roll: Circumstances) -> bool:
        """Whether it could matter to whoever sees the roll this way."""
        raise TypeError(self)


class NumberChange(RollChange, frozen=True):
    of: Named
    step: Step = Step.ADD

    @property
    def is_defensive(self) -> bool:
        return self.of.number in (Number.DEFENSE, Number.TOUGHNESS, Number.HANDLING, Number.FRAME)

    def bears_on(self, roll: Circumstances) -> bool:
        return self.of.number in numbers_in(roll) and self.of.fits(roll)

    def applied_to(self, value: int) -> int:
        match self.step:
            case Step.SET:
                return self.size
            case Step.ADD:
                return value + self.size
            case Step.DOUBLE:
                return value * 2
            case Step.HALVE:
                return (value + 1) // 2
        return min(value, self.size)

    @property
    def helps(self) -> bool:
        """Whether it counts as a bonus to whoever has the number."""
        raises = self.step is Step.DOUBLE or (self.step is Step.ADD and self.sign > 0)
        return self.step is Step.SET or raises != (self.of.number in (Number.IMPAIRMENT, Number.SHOT_COST, Number.BUMP))

    @property
    def how(self) -> str:
        """All but an addition, after the name of its number or of its rule."""
        amount = amount_says(self.amount or 0)
        return {Step.SET: f"set to {amount}", Step.DOUBLE: "doubled", Step.HALVE: "halved"}.get(
            self.step, f"capped at {amount}"
        )

    def says(self, who: Who) -> str:
        if self.step is not Step.ADD:
            return f"have {who.own} {self.of} {self.how}" + ", rounding up" * (self.step is Step.HALVE)
        return f"{'raise' if self.sign > 0 else 'lower'} {who.own} {self.of} by {amount_says(self.amount or 0)}"

    def brief(self) -> str:
        if self.step is not Step.ADD:
            return f"{self.of} {self.how}"
        amount = amount_says(self.amount or 0)
        return f"{'+' if self.sign > 0 else '−'}{f'({amount})' if ' ' in amount else amount} {self.of}"


class LateChange(NumberChange, frozen=True):
    """To a number that isn't needed until the dice are down."""

    MAY_READ = BEFORE_DICE | DICE


class IgnoreImpairment(NumberChange, frozen=True):
    def says(self, who: Who) -> str:
        return "suffer no penalty for Impairment"

    def brief(self) -> str:
        return "ignore impairment"


class FreeFortune(RollChange, frozen=True):
    def bears_on(self, roll: Circumstances) -> bool:
        return roll.is_check or (roll.kind in _SWERVED and not roll.defending)

    def says(self, who: Who) -> str:
        return "roll a Fortune die without paying for it"

    def brief(self) -> str:
        return "a free Fortune die"


_AT_THE_WHEEL = (Number.DRIVING, Number.IMPAIRMENT)
_MANOEUVRING = (*_AT_THE_WHEEL, Number.CHECKS, Number.SHOT_COST)
_ON_THE_ROAD = {  # with whether it is the defender's side
    (OnRoad.DRIVEN, False): (Number.ACCELERATION, Number.INITIATIVE),
    (OnRoad.STEERING, False): (*_MANOEUVRING, Number.SQUEAL),
    (OnRoad.STEERING, True): (*_AT_THE_WHEEL, Number.HANDLING),
    (OnRoad.RAMMING, False): (*_MANOEUVRING, Number.CRUNCH, Number.FRAME, Number.BUMP),
    (OnRoad.RAMMING, True): (*_AT_THE_WHEEL, Number.FRAME),
    (OnRoad.ATTACKED, False): (Number.ATTACK, Number.IMPAIRMENT, Number.SHOT_COST),
    (OnRoad.ATTACKED, True): _AT_THE_WHEEL,
    (OnRoad.RUNNING_DOWN, False): (*_AT_THE_WHEEL, Number.CRUNCH, Number.SHOT_COST),
}


def numbers_in(roll: Circumstances) -> tuple[Number, ...]:
    """Those that this side of a roll can use."""
    if (
        roll.on_road
        and roll.kind is not RollKind.NONE
        and (numbers := _ON_THE_ROAD.get((roll.on_road, roll.defending)))
    ):
        return numbers
    if roll.kind is RollKind.ATTACK and not roll.defending:
        return Number.ATTACK, Number.DAMAGE, Number.IMPAIRMENT, Number.SHOT_COST
    if roll.kind is RollKind.ATTACK:
        return Number.DEFENSE, Number.TOUGHNESS, Number.IMPAIRMENT
    if roll.kind is RollKind.HAZARD:
        return (Number.TOUGHNESS, *(Number.DEFENSE, Number.IMPAIRMENT, Number.CHECKS) * roll.is_check)
    if roll.kind is RollKind.CHECK:
        own = next((n for n in (Number.DEFENSE, Number.TOUGHNESS, Number.SPEED) if n == roll.skill), None)
        impaired = (Number.IMPAIRMENT,) * (own in (None, Number.DEFENSE))
        rolled = (Number.CHECKS, Number.SHOT_COST) * roll.is_check + (Number.DRIVING,) * roll.uses_driving
        return (*filter(None, (own,)), *(Number.ATTACK,) * roll.has_attack_skill, *impaired, *rolled)
    if roll.kind in (RollKind.UP_CHECK, RollKind.DEATH_CHECK):
        return Number.TOUGHNESS, OF_THE_ROLL[roll.kind]
    if roll.kind is RollKind.INITIATIVE:
        return Number.SPEED, Number.INITIATIVE
    if roll.kind is RollKind.RELOAD_CHECK:
        return (Number.RELOAD_CHECKS,)
    return tuple(Number) if roll.kind is RollKind.NONE else (Number.SHOT_COST,)


def change_of(of: Named, step: Step = Step.ADD, amount: Quantity | None = None, sign: int = 1) -> NumberChange:
    if of.number is Number.RELOAD_CHECKS and step is not Step.ADD:
        raise Senseless("A Reload check is a bare die. Add to it, or take from it.")
    is_late = of.number in (Number.DAMAGE, Number.TOUGHNESS, Number.SHOT_COST, *OF_POINTS)
    return (LateChange if is_late else NumberChange)(of, step, amount=amount, sign=sign)


def add_number(number: Number, *patterns: str) -> None:
    WORDS.fixed("numbered", Named(number), *patterns)


def _checks_with(skill: str) -> Named:
    return Named(Number.DRIVING) if skill.casefold() == DRIVING.casefold() else Named(Number.CHECKS, skill)


def _stat(who: Who | None, of: Named) -> tuple[Who | None, Any]:
    return who, partial(change_of, of)


def _restated(who: Who, of: Named, how: tuple[Step, Quantity | None]) -> tuple[Who, NumberChange]:
    return who, change_of(of, *how)


def _say_wounds(*_: object) -> NoReturn:
    raise Senseless("In Feng Shui, damage is a weapon’s value. For harm, say wounds: “take 5 wounds”.")


for _skill in ATTACK_SKILLS:
    WORDS.fixed("attack_skill", _skill, _skill)
for _skill in _SKILLS:
    WORDS.fixed("usual_skill", _skill, _skill)
WORDS.either("skill", "usual_skill", "attack_skill", "name")
for _number in (Number.DEFENSE, Number.TOUGHNESS, Number.SPEED):
    WORDS.fixed("skill", _number.value, f"~{_number}")
WORDS.fixed("reach", RANGED, "ranged")
WORDS.fixed("reach", CLOSE, "(close|close combat|melee)")
WORDS.fixed("reach", UNARMED, "unarmed")
WORDS.either("way", "reach", "attack_skill", "name")

add_number(Number.ATTACK, "attack [value|rolls]", "all attacks")
add_number(Number.DEFENSE, "(Defense|Defence)")
add_number(Number.TOUGHNESS, "Toughness")
add_number(Number.DAMAGE, "damage [value]")
add_number(Number.SPEED, "Speed")
add_number(Number.INITIATIVE, "Initiative [rolls|checks]")
add_number(Number.IMPAIRMENT, "Impairment")
add_number(Number.SHOT_COST, "shot cost")
add_number(Number.UP_CHECKS, "Up Checks")
add_number(Number.DEATH_CHECKS, "Death Checks")
add_number(Number.RELOAD_CHECKS, "Reload checks")
add_number(Number.CHECKS, "~[all] [skill] checks")
WORDS.add("numbered", partial(Named, Number.ATTACK), "{attack_skill}", "{way} attacks")
WORDS.add("numbered", _checks_with, "{skill} checks", "{usual_skill}")

WORDS.add("stat", partial(_stat, None), "{numbered}", "{own} {numbered}")
WORDS.add("stat", _stat, "~{whose} {numbered}")
WORDS.fixed("bonus", (None, FreeFortune()), "~a free (Fortune|Chi|Magic|Genome) die")
WORDS.add("bonus", lambda amount: (None, change_of(Named(Number.ATTACK), amount=amount, sign=-1)), "~- {amount} to hit")
WORDS.add(
    "bonus",
    lambda amount: (None, change_of(Named(Number.ATTACK), amount=amount)),
    "+ {amount} to hit",
    examples=["+2 attack", "+2 Defense", "+3 damage", "+2 Toughness", "+2 Initiative", "-1 shot cost"],
)
WORDS.add(
    "bonus",
    lambda sign, amount, of: (None, change_of(of, amount=amount, sign=sign)),
    "~{sign} {amount} on [{own}] {numbered}",
)

WORDS.add("restated", lambda amount: (Step.SET, amount), "{amount}")
WORDS.fixed("restated", (Step.DOUBLE, None), "doubled")
WORDS.fixed("restated", (Step.HALVE, None), "halved")
WORDS.add("restated", lambda amount: (Step.CAP, amount), "(at most|no more than) {amount}")
WORDS.add(
    "effect",
    _restated,
    "{whose} {numbered} (is|becomes|counts as) {restated}",
    examples=["your damage is 10", "your damage is doubled", "the opponent's Toughness is at most 5"],
)
WORDS.add("effect", partial(_restated, Who.YOU), "~{numbered} is {restated}")
for _verb, _step in (("double", Step.DOUBLE), ("halve", Step.HALVE)):
    WORDS.add("effect", lambda stat, step=_step: (stat[0], stat[1](step)), f"~{_verb} {{owned}}")
WORDS.add("owned", partial(_stat, None), "{own} {numbered}")
WORDS.add("owned", _stat, "{whose} {numbered}")

_IGNORING = IgnoreImpairment(Named(Number.IMPAIRMENT), Step.CAP, amount=0)
WORDS.fixed("effect", _IGNORING, "ignore [{own}|all] impairment")
WORDS.fixed("effect", FreeFortune(), "add a free Fortune die", "roll a free Fortune die")

_DAMAGE = Named(Number.DAMAGE)
WORDS.add("effect", lambda sign, amount: change_of(_DAMAGE, amount=amount, sign=sign), "~deal {sign} {amount} damage")
WORDS.add("effect", lambda amount: change_of(_DAMAGE, amount=amount), "~deal {some} (more|extra) damage")
WORDS.add("effect", lambda amount: change_of(_DAMAGE, amount=amount, sign=-1), "~deal {some} (less|fewer) damage")
WORDS.add("effect", partial(change_of, _DAMAGE, Step.SET), "~deal {amount} damage")
WORDS.fixed("effect", change_of(_DAMAGE, Step.DOUBLE), "~deal double damage")
WORDS.fixed("effect", change_of(_DAMAGE, Step.HALVE), "~deal half damage")
WORDS.add("effect", _say_wounds, "~heal {some} damage", "deal no damage", "take (half|double) damage")
