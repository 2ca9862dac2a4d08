"""A character's numbers as they stand, with impairment and effects, and the working that shows it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from rulebook.feng_shui import settings
from rulebook.feng_shui._chases import road
from rulebook.feng_shui._circumstances import NO_ROLL, Circumstances, RollKind
from rulebook.feng_shui.sheet import Effect, FengShuiSheet, Stat, Until, Using, Weapon
from rulebook.feng_shui.state import FengShuiTable
from rulebook.rules import Rules

UNSKILLED = "Unskilled"
_GUNS = "guns"

_Gatherer = TypeVar("_Gatherer", bound=Callable[..., Any])
_gather: Callable[[FengShuiTable, str, Circumstances], Any]


class Sum(Struct, frozen=True):
    """Reads "Guns 13 − 1 impaired + 2 Boost"."""

    label: str
    base: int
    terms: tuple[tuple[int, str], ...] = ()
    _is_typed: bool = False  # the base was given for this roll, so no rule sets it
    _source: Any = None  # how worded rules arrived at it

    def plus(self, amount: int, why: str) -> "Sum":
        if not amount:
            return self
        return Sum(self.label, self.base, (*self.terms, (amount, why)), self._is_typed, self._source)

    def _or(self, instead: int | None) -> "Sum":
        return self if instead is None else Sum(self.label, instead, _is_typed=True)

    @property
    def total(self) -> int:
        return self.base + sum(amount for amount, _ in self.terms) if self.terms else self.base

    @property
    def brief(self) -> str:
        return f"{self.label} {number(self.total)}"

    def __str__(self) -> str:
        terms = "".join(f" {'+' if amount > 0 else '−'} {abs(amount)} {why}" for amount, why in self.terms)
        return f"{self.label} {number(self.base)}{terms}"

    @property
    def bracketed(self) -> str:
        """For use inside other arithmetic."""
        return f"({self})" if self.terms else str(self)


class Thresholds(NamedTuple):
    impaired: int
    badly_impaired: int
    down: int


def number(value: int) -> str:
    return str(value).replace("-", "−")


def either(*numbers: int | None) -> int:
    """The first that is given."""
    for found in numbers:
        if found is not None:
            return found
    raise ValueError("No number is given.")


def usual_thresholds(sheet: FengShuiSheet, rules: Rules) -> Thresholds:
    foes = settings.BOSS_WOUNDS if sheet.kind.is_boss else settings.FEATURED_WOUNDS
    impaired, badly_impaired, down = settings.HERO_WOUNDS if sheet.kind.is_heroic else foes
    return Thresholds(impaired.of(rules), badly_impaired.of(rules), down.of(rules))


def thresholds(sheet: FengShuiSheet, rules: Rules) -> Thresholds:
    own = (sheet.impaired_at, sheet.badly_impaired_at, sheet.down_at)
    usual = usual_thresholds(sheet, rules)
    return usual if own == (None, None, None) else Thresholds(*map(either, own, usual))


def impairment(sheet: FengShuiSheet, rules: Rules) -> int:
    if sheet.is_mooks or not sheet.wounds:
        return 0
    at = thresholds(sheet, rules)
    return 2 if sheet.wounds >= at.badly_impaired else int(sheet.wounds >= at.impaired)


def effects_on(table: FengShuiTable, sheet: FengShuiSheet) -> list[Effect]:
    """But for those that a worded rule gave, which play as its sentences do."""
    fighter = table.fighters.get(sheet.key)
    effects = sheet.effects + (fighter.effects if fighter else [])
    return effects and [effect for effect in effects if not (effect.sentence or effect.condition)]


def _gathers_rules(kind: _Gatherer) -> _Gatherer:
    """Marks the class that `_ruled` makes. It reads these numbers, so they can't import it."""
    global _gather
    _gather = kind
    return kind


def _ruled(table: FengShuiTable, key: str, circumstances: Circumstances) -> Circumstances:
    """With the worded rules of this character's roll, if the table has any."""
    if table.rules.revision is None or (circumstances.rules and key in circumstances.rules.parties):
        return circumstances
    return structs.replace(circumstances, rules=_gather(table, key, circumstances))


def adjusted(
    table: FengShuiTable,
    sheet: FengShuiSheet,
    stat: Stat | None,
    base: Sum,
    in_attack: bool = False,
    circumstances: Circumstances = NO_ROLL,
) -> Sum:
    """`base` with whatever changes `stat`, which is None for a skill. Only an attack uses next-attack effects."""
    if table.rules.revision:
        worded: Sum = _ruled(table, sheet.key, circumstances).rules.adjusted(
            sheet, stat, base, in_attack, circumstances
        )
        return worded
    if stat in (None, Stat.ATTACK, Stat.DEFENSE):
        base = base.plus(-impairment(sheet, table.rules), "impaired")
    return _with_effects(table, sheet, stat, base, in_attack)


def _with_effects(
    table: FengShuiTable, sheet: FengShuiSheet, stat: Stat | None, base: Sum, in_attack: bool = False
) -> Sum:
    for effect in effects_on(table, sheet):
        if effect.stat is stat and (in_attack or effect.until is not Until.NEXT_ATTACK or stat is Stat.SPEED):
            base = base.plus(effect.change, effect.name)
    return base


def defense(
    table: FengShuiTable,
    sheet: FengShuiSheet,
    instead: int | None = None,
    in_attack: bool = False,
    circumstances: Circumstances = NO_ROLL,
) -> Sum:
    base = Sum("Defense", sheet.defense)._or(instead)
    return adjusted(table, sheet, Stat.DEFENSE, base, in_attack, circumstances)


def toughness(
    table: FengShuiTable,
    sheet: FengShuiSheet,
    instead: int | None = None,
    in_attack: bool = False,
    circumstances: Circumstances = NO_ROLL,
) -> Sum:
    base = Sum("Toughness", sheet.toughness)._or(instead)
    return adjusted(table, sheet, Stat.TOUGHNESS, base, in_attack, circumstances)


def speed(
    table: FengShuiTable, sheet: FengShuiSheet, instead: int | None = None, circumstances: Circumstances = NO_ROLL
) -> Sum:
    return adjusted(table, sheet, Stat.SPEED, Sum("Speed", sheet.speed)._or(instead), circumstances=circumstances)


def attack_skills(sheet: FengShuiSheet, rules: Rules) -> dict[Using, Sum]:
    skills = {Using.MAIN: Sum(sheet.attack_skill or "Attack", sheet.attack)}
    if sheet.backup is not None:
        skills[Using.BACKUP] = Sum(sheet.backup_skill or "Backup attack", sheet.backup)
    return skills | {Using.UNSKILLED: Sum(UNSKILLED, settings.UNSKILLED.of(rules))}


def has_unlisted_gun(sheet: FengShuiSheet) -> bool:
    """A foe who is jotted down as "Guns 13" shoots, though nobody has said with what."""
    return not (sheet.weapons or sheet.kind.is_heroic) and sheet.attack_skill.casefold() == _GUNS


def skill_for(sheet: FengShuiSheet, weapon: Weapon | None, rules: Rules) -> Using:
    """Guns for a gun and the other attack for anything else, unless the weapon says which."""
    return _best_fit(sheet, weapon, attack_skills(sheet, rules))


def _attack_skill(sheet: FengShuiSheet, weapon: Weapon | None, using: Using, rules: Rules) -> Sum:
    skills = attack_skills(sheet, rules)
    return skills[using if using in skills else _best_fit(sheet, weapon, skills)]


def _best_fit(sheet: FengShuiSheet, weapon: Weapon | None, skills: dict[Using, Sum]) -> Using:
    if weapon and weapon.using in skills:
        return weapon.using
    shooting = weapon.is_gun if weapon else has_unlisted_gun(sheet)
    for using in (Using.MAIN, Using.BACKUP):
        if using in skills and (skills[using].label.casefold() == _GUNS) == shooting:
            return using
    return Using.UNSKILLED if weapon is None and sheet.kind.is_heroic else Using.MAIN


def checkable(sheet: FengShuiSheet, rules: Rules) -> list[tuple[Sum, Stat | None]]:
    """Everything on the sheet that a check can be made with. Of two with one name, the first counts."""
    attacks = attack_skills(sheet, rules)
    unskilled = attacks.pop(Using.UNSKILLED)
    found: list[tuple[Sum, Stat | None]] = [(Sum(skill.name, skill.value), None) for skill in sheet.skills]
    found += [(value, Stat.ATTACK) for value in attacks.values()]
    found += [(Sum("Defense", sheet.defense), Stat.DEFENSE), (Sum("Toughness", sheet.toughness), Stat.TOUGHNESS)]
    return [*found, (Sum("Speed", sheet.speed), Stat.SPEED), (unskilled, None)]


def skill_value(table: FengShuiTable, sheet: FengShuiSheet, name: str, instead: int | None = None) -> Sum:
    """A skill that isn't on the sheet is unskilled."""
    return _check(table, sheet, Circumstances(RollKind.CHECK, skill=name), instead)[0]


def _check(
    table: FengShuiTable, sheet: FengShuiSheet, roll: Circumstances, instead: int | None = None
) -> tuple[Sum, Circumstances]:
    """The value of a check with the roll's skill, and the roll with its rules."""
    name = roll.skill
    unskilled = Sum(f"{name} (unskilled)" if name else UNSKILLED, settings.UNSKILLED.of(table.rules))
    known = (pair for pair in checkable(sheet, table.rules) if pair[0].label.casefold() == name.casefold())
    base, stat = next(known, (unskilled, None))
    roll = _ruled(table, sheet.key, structs.replace(roll, has_attack_skill=stat is Stat.ATTACK))
    value = adjusted(table, sheet, stat, base._or(instead), circumstances=roll)
    return _with_chase_points(table, sheet, value) if name.casefold() == road.DRIVING.casefold() else value, roll


def _with_chase_points(table: FengShuiTable, sheet: FengShuiSheet, driving: Sum) -> Sum:
    if table.rules.revision:  # rules can change Impairment, so they have counted it
        return driving
    return driving.plus(-road.added_impairment(table, sheet.key, impairment(sheet, table.rules)), "for Chase Points")
