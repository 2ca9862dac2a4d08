"""A sheet in words: one line for lists, and the facts beside its card."""

from rulebook.feng_shui import values
from rulebook.feng_shui._chases import sheets as vehicles
from rulebook.feng_shui.actions.effects import describe
from rulebook.feng_shui.rolls.strike import named_numbers
from rulebook.feng_shui.sheet import FengShuiSheet, Schtick
from rulebook.lines import counted
from rulebook.rules import Rules


def summary(sheet: FengShuiSheet) -> str:
    if sheet.is_vehicle:
        return " · ".join([sheet.kind.label, *vehicles.written(sheet)])
    kind = counted(sheet.group_size, "mook") if sheet.is_mooks else sheet.kind.label
    toughness = [] if sheet.is_mooks else [f"Tou {sheet.toughness}"]
    numbers = [f"{sheet.attack_skill or 'Attack'} {sheet.attack}", f"Def {sheet.defense}", *toughness]
    return " · ".join([kind, *numbers, f"Spd {sheet.speed}"])


def facts(sheet: FengShuiSheet, rules: Rules) -> list[tuple[str, str]]:
    if sheet.is_vehicle:
        return [*vehicles.facts(sheet, rules), *_schticks(sheet)]
    at = values.thresholds(sheet, rules)
    last = "Up Checks from" if sheet.kind.is_heroic else "may fall from" if sheet.kind.is_boss else "down at"
    found = [
        ("Kind", sheet.kind.label),
        ("Archetype", sheet.archetype),
        ("Melodramatic hook", sheet.hook),
        ("Attuned sites", sheet.sites),
        ("Wounds", "" if sheet.is_mooks else f"−1 at {at.impaired}, −2 at {at.badly_impaired}, {last} {at.down}"),
        ("Skills", ", ".join(f"{skill.name} {skill.value}" for skill in sheet.skills)),
        *_schticks(sheet),
        *((attack.name, named_numbers(attack)) for attack in sheet.named_attacks),
        ("Lasting effects", ", ".join(map(describe, sheet.effects))),
    ]
    return [(label, text) for label, text in found if text]


def _schticks(sheet: FengShuiSheet) -> list[tuple[str, str]]:
    return [(schtick.name, _schtick_text(sheet, schtick)) for schtick in sheet.schticks]


def _schtick_text(sheet: FengShuiSheet, schtick: Schtick) -> str:
    price = sheet._price_of(schtick).replace(" and ", ", ")
    return " ".join(filter(None, [schtick.text, f"({price})" * bool(price)])) or "A schtick"
