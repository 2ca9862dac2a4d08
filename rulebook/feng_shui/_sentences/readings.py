"""Numbers as a test or an amount reads them: with impairment and lasting changes, but before any rule of the roll."""

from typing import Any

from rulebook.feng_shui import settings, values
from rulebook.feng_shui._chases import numbers, road
from rulebook.feng_shui._circumstances import RollKind
from rulebook.feng_shui._sentences.number_words import OF_POINTS, Named, Number, NumberChange
from rulebook.feng_shui.sheet import UNARMED, FengShuiSheet, Stat, Until, Using, Weapon
from rulebook.feng_shui.state import standing
from rulebook.feng_shui.values import Sum

_AS_TOUGHNESS = (Number.UP_CHECKS, Number.DEATH_CHECKS)


def number(at: Any, key: str, of: Named) -> int:
    """`at` is a situation. Nobody's number is 0."""
    sheet = at.table.sheets.get(key)
    if sheet is None:
        return 0
    if of.number is Number.IMPAIRMENT:
        return impairment(at, key)
    if of.number is Number.INITIATIVE:
        return int(at.table.fighters[key].initiative) if key in at.table.fighters else 0
    if of.number in _AS_TOUGHNESS:
        return _with_lasting(at, key, of, number(at, key, Named(Number.TOUGHNESS)))
    if of.number is Number.DRIVING:
        own = impairment(at, key)
        impaired = own + road.added_impairment(at.table, key, own)
        return _with_lasting(at, key, of, numbers.listed_driving(sheet, at.table.rules).base - impaired)
    if of.number in (Number.ACCELERATION, *OF_POINTS):
        vehicle = sheet if sheet.is_vehicle else at.table.sheets.get(road.vehicle_of(at.table, key))
        return _with_lasting(at, key, of, getattr(vehicle, of.number.lower(), 0) or 0)
    base, stat = _base(at, sheet, of)
    if of.number in (Number.ATTACK, Number.DEFENSE, Number.CHECKS) and stat not in (Stat.TOUGHNESS, Stat.SPEED):
        base -= impairment(at, key)
    if stat:
        base = values._with_effects(at.table, sheet, stat, Sum("", base)).total
    return _with_lasting(at, key, of, base)


def impairment(at: Any, key: str) -> int:
    sheet = at.table.sheets.get(key)
    from_wounds = values.impairment(sheet, at.table.rules) if sheet else 0
    return max(_with_lasting(at, key, Named(Number.IMPAIRMENT), from_wounds), 0) if sheet else 0


def shot(at: Any) -> int:
    """The attacker's, or else the highest that everyone can see."""
    table, attacker = at.table, _attacker(at)
    if attacker in table.fighters:
        return int(table.fighters[attacker].shot)
    seen = (key for key in standing(table) if table.fight and (key == at.you or not at.is_hidden(key)))
    return max((int(table.fighters[key].shot) for key in seen), default=0)


def weapon(at: Any, sheet: FengShuiSheet) -> Weapon | None:
    """That of their attack or, at any other time, the one that they would attack with."""
    if sheet.key == _attacker(at):
        found: Weapon | None = at.circumstances.weapon
        return found
    last = at.table.fighters[sheet.key].weapon if sheet.key in at.table.fighters else ""
    return None if last == UNARMED else min(sheet.in_hand, key=lambda each: each.key != last, default=None)


def last_attack_missed(at: Any, key: str) -> bool | None:
    """None until they have attacked."""
    uses = at.table.fighters[key].uses if key in at.table.fighters else {}
    return bool(uses.get("missed")) if "attacked" in uses else None


def _attacker(at: Any) -> str:
    roll = at.circumstances
    if roll.kind is not RollKind.ATTACK:
        return ""
    return str(at.opponent if roll.defending else at.that or at.you)


def _base(at: Any, sheet: FengShuiSheet, of: Named) -> tuple[int, Stat | None]:
    rules = at.table.rules
    if of.number is Number.DAMAGE:
        arm = weapon(at, sheet)
        return arm.damage if arm else settings.UNARMED_DAMAGE.of(rules), Stat.DAMAGE
    if of.number is Number.SHOT_COST:
        return settings.ACTION_SHOTS.of(rules), None
    if of.number is Number.RELOAD_CHECKS:
        return 0, None
    name = of.way if of.way and not of.way.islower() else str(of.number)
    if name == Number.ATTACK:
        rolled = at.circumstances.skill if sheet.key == _attacker(at) else ""
        name = rolled or values._attack_skill(sheet, weapon(at, sheet), Using.BEST_FIT, rules).label
    known = (pair for pair in values.checkable(sheet, rules) if pair[0].label.casefold() == name.casefold())
    return next(((value.base, stat) for value, stat in known), (settings.UNSKILLED.of(rules), None))


def _with_lasting(at: Any, key: str, of: Named, value: int) -> int:
    """One that has a scope, or that waits for a roll, belongs to that roll."""
    waiting = (Until.NEXT_ROLL, Until.NEXT_ATTACK)
    left = (at.wording.left_by(effect) for effect in at.effects(key) if effect.until not in waiting)
    clauses = (held.sentence.clauses[0] for held in left if held)
    changes = [c.effect for c in clauses if isinstance(c.effect, NumberChange) and not c.scopes]
    for change in sorted(changes, key=lambda each: each.step):
        if change.of in (of, Named(of.number)):
            value = change.applied_to(value)
    return value
