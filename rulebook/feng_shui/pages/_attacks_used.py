"""Which attack each weapon of a pasted sheet gets, where the sheet has two."""

from rulebook.feng_shui import values
from rulebook.feng_shui.sheet import FengShuiSheet, Using, Weapon
from rulebook.rules import Rules


def attacks_used(sheet: FengShuiSheet, rules: Rules) -> list[str]:
    if sheet.backup is None or not sheet.weapons:
        return []
    skills = values.attack_skills(sheet, rules)
    used = [(weapon, values.skill_for(sheet, weapon, rules)) for weapon in sheet.weapons]
    lines = ["Attack used: " + ", ".join(f"{skills[using].brief} for {weapon.name}" for weapon, using in used)]
    shooting = values.skill_for(sheet, Weapon(key="", gun=True), rules)
    if any(_may_be_a_gun(weapon) and using is not shooting for weapon, using in used):
        lines.append("If one of these is a gun with no Reload number, write [gun] after its numbers.")
    return lines


def _may_be_a_gun(weapon: Weapon) -> bool:
    return weapon.concealment is not None and weapon.using is Using.BEST_FIT and not weapon.is_gun
