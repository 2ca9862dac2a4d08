"""One number under worded rules, worked out in the order of the arithmetic, with a term for each rule."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from rulebook import limits
from rulebook.feng_shui._circumstances import Circumstances, RollKind
from rulebook.feng_shui._sentences.gathering import Counted
from rulebook.feng_shui._sentences.number_words import OF_THE_ROLL, IgnoreImpairment, Number, NumberChange, Step
from rulebook.feng_shui.sheet import Stat
from rulebook.feng_shui.values import Sum

UNNAMED = "from an ability"


class Recipe(NamedTuple):
    """All that a number is made of apart from the rules, as it stood when the roll was set up."""

    key: str
    roll: Circumstances
    numbers: tuple[Number, ...]  # each is worked out on top of the one before
    base: Sum
    impairment: int | None = None  # None where it doesn't count
    effects: tuple[tuple[int, str], ...] = ()
    is_first: bool = True  # it is the roll that "your next roll" means


class Source(NamedTuple):
    """Kept on a Sum, so that it can be worked out again once more is known."""

    recipe: Recipe
    terms: int  # any after these belong to the roll, as a dodge does
    is_untouched: bool = False  # no rule had anything to say about its owner


def numbers_for(stat: Stat | None, roll: Circumstances) -> tuple[Number, ...]:
    own = (Number(stat),) if stat else (Number.DRIVING,) * roll.uses_driving
    if roll.kind in (RollKind.UP_CHECK, RollKind.DEATH_CHECK):
        return *own, OF_THE_ROLL[roll.kind]
    is_rolled = roll.is_check and (roll.kind is RollKind.CHECK or stat is Stat.DEFENSE)
    return (*own, *[Number.CHECKS] * is_rolled)


def worked_out(recipe: Recipe, counted: Sequence[Counted]) -> Sum:
    value = recipe.base
    for number in recipe.numbers or (None,):
        changes = _changes_to(number, recipe, counted)
        settings = [each for each in changes if each[0].step is Step.SET]
        value = _applied(value, settings[-1:] * (not recipe.base._is_typed))
        if number is next(iter(recipe.numbers), None):
            value = _impaired(value, recipe, counted)
            value = structs.replace(value, terms=(*value.terms, *recipe.effects))
        value = _applied(value, changes[len(settings) :])
        if number is Number.SHOT_COST and value.total < 0:
            value = value.plus(-value.total, "(never below 0)")
    return value


def _impaired(value: Sum, recipe: Recipe, counted: Sequence[Counted]) -> Sum:
    if recipe.impairment is None:
        return value
    level, value = recipe.impairment, value.plus(-recipe.impairment, "impaired")
    running = level
    for change, name in _changes_to(Number.IMPAIRMENT, recipe, counted):
        running = min(change.applied_to(running), limits.NUMBER)
        why = name if isinstance(change, IgnoreImpairment) else f"{name} ({change.brief()})"
        value, level = value.plus(level - max(running, 0), why), max(running, 0)
    return value


def _changes_to(number: Number | None, recipe: Recipe, counted: Sequence[Counted]) -> list[tuple[NumberChange, str]]:
    found = []
    for key, change, bearing in counted:
        if key != recipe.key or not isinstance(change, NumberChange) or change.of.number is not number:
            continue
        if change.of.fits(recipe.roll) and (recipe.is_first or not bearing.is_for_one_roll):
            found.append((change, bearing.held.rule.name if bearing.secret in ("", key) else UNNAMED))
    return sorted(found, key=lambda each: each[0].step)


def _applied(value: Sum, changes: Iterable[tuple[NumberChange, str]]) -> Sum:
    for change, name in changes:
        after = max(min(change.applied_to(value.total), limits.NUMBER), -limits.NUMBER)
        value = value.plus(after - value.total, name if change.step is Step.ADD else f"{name} ({change.how})")
    return value
