"""Making a new or edited sheet whole."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook import limits
from rulebook.feng_shui import settings, values, wounds
from rulebook.feng_shui._chases import sheets as vehicles
from rulebook.feng_shui.sheet import (
    FengShuiSheet,
    Kind,
    Load,
    Place,
    State,
)
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import Item, Shelf


class Numbers(NamedTuple):
    attack: int
    defense: int
    toughness: int
    speed: int
    max_fortune: int = 0
    group_size: int = 0


_STARTING = {
    Kind.HERO: Numbers(13, 13, 6, 7, 6),
    Kind.ALLY: Numbers(12, 12, 6, 6),
    Kind.FEATURED: Numbers(13, 13, 6, 6),
    Kind.BOSS: Numbers(16, 15, 7, 7),
    Kind.UBER_BOSS: Numbers(18, 17, 8, 8),
}


def starting_numbers(kind: Kind, rules: Rules) -> Numbers:
    mooks = Numbers(
        settings.MOOK_ATTACK.of(rules), settings.MOOK_DEFENSE.of(rules), 0, settings.MOOK_SPEED.of(rules), 0, 5
    )
    return _STARTING.get(kind, mooks)


def starting_sheet(key: str, shelf: Shelf, kind: Kind, rules: Rules) -> FengShuiSheet:
    skill = "Martial Arts" if kind is Kind.HERO else "Attack"
    numbers = starting_numbers(kind, rules)._asdict()
    return fresh(FengShuiSheet(key=key, shelf=shelf, kind=kind, attack_skill=skill, template=kind, **numbers))


def fresh(sheet: FengShuiSheet) -> FengShuiSheet:
    sheet = sheet.copy()
    sheet._forget_play()
    sheet.wounds, sheet.marks, sheet.state, sheet.call = 0, 0, State.UP, None
    sheet.fortune, sheet.mooks, sheet.condition_points = sheet.max_fortune, sheet.group_size, 0
    for weapon in sheet.weapons:
        weapon.load = Load.LOADED
        if weapon.place is Place.DROPPED:
            weapon.place = Place.STOWED
    if sheet.weapons and not sheet.in_hand:
        sheet.weapons[0].place = Place.IN_HAND
    return sheet


def revise(old: FengShuiSheet | None, new: FengShuiSheet, rules: Rules) -> FengShuiSheet:
    sheet = following_kind(new, rules)
    sheet.template = None
    if old and old.is_vehicle != sheet.is_vehicle:
        raise Refusal(f"{old.name} is a {'vehicle' if old.is_vehicle else 'character'}, and must stay one.")
    if sheet.is_vehicle:
        if old is None and new.template and sheet.shelf is Shelf.FIGHT:
            raise Refusal("A vehicle is kept in the party or the bestiary.", "shelf")
        vehicles.complete(sheet, rules)
    if not sheet.is_mooks:
        sheet.group_size = 0
    elif old and not old.is_mooks:
        sheet.group_size = sheet.group_size or starting_numbers(Kind.MOOKS, rules).group_size
    _check(sheet, rules)
    if old is None:
        return fresh(sheet)
    sheet.fortune = _within(sheet.fortune, old.max_fortune, sheet.max_fortune)
    sheet.mooks = _within(sheet.mooks, old.group_size, sheet.group_size)
    if sheet.is_mooks:
        sheet.wounds, sheet.state = 0, State.UP
    for weapon in sheet.weapons:
        if weapon.reload is None:
            weapon.load = Load.LOADED
    if sheet.weapons and not old.weapons and not sheet.in_hand:
        sheet.weapons[0].place = Place.IN_HAND
    wounds.settle_state(sheet, rules)
    return sheet


def _within(held: int, old_most: int, most: int) -> int:
    """A new maximum adds what it grew by, and caps what it shrank below."""
    return held if most == old_most else min(held + max(most - old_most, 0), most)


def following_kind(sheet: FengShuiSheet, rules: Rules) -> FengShuiSheet:
    """A copy. If a new sheet's kind has changed, each number that was left alone becomes that kind's."""
    sheet = sheet.copy()
    if sheet.template:
        given, due = starting_numbers(sheet.template, rules), starting_numbers(sheet.kind, rules)
        for name in Numbers._fields:
            if getattr(sheet, name) == getattr(given, name):
                setattr(sheet, name, getattr(due, name))
        sheet.template = sheet.kind
    return sheet


def _check(sheet: FengShuiSheet, rules: Rules) -> None:
    if sheet.backup_skill.strip() and sheet.backup is None:
        raise Refusal("Give the backup attack a value.", "backup")
    if sheet.is_mooks and not sheet.group_size:
        raise Refusal("A group has at least 1 mook.", "group_size")
    for field in ("impaired_at", "badly_impaired_at", "down_at"):
        if getattr(sheet, field) == 0:
            raise Refusal("A threshold must be at least 1.", field)
    at = values.thresholds(sheet, rules)
    has_own = not sheet.is_mooks and (sheet.impaired_at or sheet.badly_impaired_at)
    if has_own and at.impaired > at.badly_impaired:
        raise Refusal(
            f"The −1 threshold can't be above the −2 threshold: they are {at.impaired} and {at.badly_impaired}.",
            "impaired_at" if sheet.impaired_at else "badly_impaired_at",
        )
    lists: dict[str, Sequence[Item]] = {
        "weapons": sheet.weapons,
        "skills": sheet.skills,
        "schticks": sheet.schticks,
        "named attacks": sheet.named_attacks,
    }
    for name, items in lists.items():
        if len(items) > limits.SHEET_ROWS:
            raise Refusal(f"A sheet holds at most {limits.SHEET_ROWS} {name}.")
