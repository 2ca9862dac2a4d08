"""Weapons in play: which is in use, and the Reload check."""

from typing import Any

from rulebook.dice import Pool
from rulebook.feng_shui import odds
from rulebook.feng_shui._circumstances import Circumstances, RollKind
from rulebook.feng_shui._referee import referee
from rulebook.feng_shui._sentences import moments
from rulebook.feng_shui._sentences.forecast import Forecast
from rulebook.feng_shui._sentences.number_words import Number
from rulebook.feng_shui.rolls.swerve import dice_of
from rulebook.feng_shui.sheet import UNARMED, FengShuiSheet, Load, Place, Using, Weapon
from rulebook.feng_shui.state import FengShuiPlay, FengShuiTable, has_alias, is_hidden
from rulebook.feng_shui.values import Sum, _attack_skill, _ruled, has_unlisted_gun
from rulebook.lines import Line, say
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Roll


def owned(sheet: FengShuiSheet, key: str) -> Weapon:
    weapon = sheet.weapon(key)
    if weapon is None:
        raise Refusal(say("{} has no such weapon.", sheet), "weapon")
    return weapon


def named(table: FengShuiTable, sheet: FengShuiSheet, weapon: Weapon) -> str:
    """A signature weapon would give away who is behind an alias."""
    return ("gun" if weapon.is_gun else "weapon") if has_alias(table, sheet.key) else weapon.name


def whose(table: FengShuiTable, sheet: FengShuiSheet, weapon: Weapon) -> Line:
    return say("{}’s {}", sheet, named(table, sheet, weapon))


def is_ready(sheet: FengShuiSheet, weapon: Weapon) -> bool:
    return weapon.place is Place.IN_HAND and (weapon.works or sheet.is_mooks)


def can_run_dry(sheet: FengShuiSheet, weapon: Weapon) -> bool:
    return weapon.reload is not None and not sheet.is_mooks


def stopped_guns(sheet: FengShuiSheet) -> list[Weapon]:
    return [weapon for weapon in sheet.in_hand if not is_ready(sheet, weapon)]


def in_use(table: FengShuiTable, sheet: FengShuiSheet) -> str:
    """The key of what this character would attack with now: the last thing used, if it is still ready."""
    last = table.fighters[sheet.key].weapon if sheet.key in table.fighters else ""
    ready = [weapon.key for weapon in sheet.weapons if is_ready(sheet, weapon)]
    return last if last in (*ready, UNARMED) else next(iter(ready), UNARMED)


def holding_up(table: FengShuiTable, sheet: FengShuiSheet) -> Weapon | None:
    """The empty or jammed gun that leaves this character with bare hands, unless they have chosen those."""
    last = table.fighters[sheet.key].weapon
    if last == UNARMED or in_use(table, sheet) != UNARMED:
        return None
    return min(stopped_guns(sheet), key=lambda gun: gun.key != last, default=None)


def called(sheet: FengShuiSheet, weapon: Weapon | None, using: Using = Using.BEST_FIT) -> str:
    """What an attack is made with."""
    if weapon:
        return weapon.name
    return "unlisted gun" if has_unlisted_gun(sheet) and using in (Using.BEST_FIT, Using.MAIN) else "unarmed"


def wielded(table: FengShuiTable, sheet: FengShuiSheet, key: str) -> Weapon | None:
    """The weapon to attack with, or None for unarmed. Refuses one that can't be used."""
    key = key or in_use(table, sheet)
    if key == UNARMED:
        return None
    weapon = owned(sheet, key)
    if weapon.place is not Place.IN_HAND:
        fix = "Pick it up" if weapon.place is Place.DROPPED else "Switch to it"
        raise Refusal(say("{} is {}. {} first.", whose(table, sheet, weapon), weapon.place.value, fix), "weapon")
    if not is_ready(sheet, weapon):
        raise Refusal(say("{} is {} and can't fire.", whose(table, sheet, weapon), weapon.load.value), "weapon")
    return weapon


def reload_check(play: FengShuiPlay, sheet: FengShuiSheet, gun: Weapon, failure: Load) -> None:
    """A d6 above the Reload number keeps the gun firing."""
    assert gun.reload is not None
    prompt = f"Reload check for the {named(play.table, sheet, gun)}"
    rules = _reloading_rules(play.table, sheet, gun)
    rules = rules and rules.begun(play)
    (thrown,) = play.throw(Pool(f"{failure} {sheet.key} {gun.key}", sheet.key, prompt, 1))
    check = Sum("Reload check", thrown.sum)
    check = rules.number(Number.RELOAD_CHECKS, check) if rules else check
    passed = check.total > gun.reload
    result = (
        f"{check.total} in all " * bool(check.terms) + f"{'beats' if passed else 'doesn’t beat'} Reload {gun.reload}"
    )
    if check.terms:
        play.story.explain(say("{}: {} = {}", sheet, str(check), check.total), [sheet])
    label = whose(play.table, sheet, gun)
    play.story.rolls.append(Roll(sheet.key, (Cluster(dice_of(thrown.faces)),), result, label, thrown.typed))
    referee(play).use_up(sheet.key, Circumstances(RollKind.RELOAD_CHECK, weapon=gun))
    if not passed:
        stop(play, sheet, gun, failure)
        referee(play).notice(moments.FAILS_RELOAD_CHECK, sheet.key)


def _reloading_rules(table: FengShuiTable, sheet: FengShuiSheet, gun: Weapon) -> Any:
    skill = _attack_skill(sheet, gun, Using.BEST_FIT, table.rules).label
    return _ruled(table, sheet.key, Circumstances(RollKind.RELOAD_CHECK, weapon=gun, skill=skill)).rules


def _chance_of_stopping(table: FengShuiTable, sheet: FengShuiSheet, gun: Weapon) -> float | None:
    """In a Reload check."""
    if not (rules := _reloading_rules(table, sheet, gun)):
        return odds.reload_fails(gun.reload or 0)
    bonus = rules.number(Number.RELOAD_CHECKS, Sum("", 0))
    return Forecast(rules).mean(
        lambda counted: odds.reload_fails((gun.reload or 0) - rules.again(bonus, counted).total)
    )


def stop(play: FengShuiPlay, sheet: FengShuiSheet, gun: Weapon, load: Load) -> None:
    gun.load = load
    play.story.flags.append(_stopped_flag(sheet, gun))
    news = say("{} {}.", whose(play.table, sheet, gun), "jams" if load is Load.JAMMED else "is empty")
    # Players read the sentence of a new sequence, so it can't name a hidden foe.
    if is_hidden(play.table, sheet.key) and play.story.sentence:
        play.story.explain(news, [sheet])
    else:
        play.story.tell("{}", news)


def just_stopped(table: FengShuiTable, flags: list[str]) -> list[tuple[FengShuiSheet, Weapon]]:
    """The guns that a log entry left empty or jammed, and that still are."""
    sheets = (table.sheets[key] for key in table.present()) if flags else ()
    return [(sheet, gun) for sheet in sheets for gun in stopped_guns(sheet) if _stopped_flag(sheet, gun) in flags]


def _stopped_flag(sheet: FengShuiSheet, gun: Weapon) -> str:
    return f"stopped {sheet.key} {gun.key}"
