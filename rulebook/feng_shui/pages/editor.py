"""The sheet editor."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from msgspec import structs

from rulebook.controls import Choice, Control, Group, Widget, hidden
from rulebook.feng_shui import values
from rulebook.feng_shui._chases import sheets as vehicles
from rulebook.feng_shui._sentences.language import LANGUAGE
from rulebook.feng_shui.house_rules import variant
from rulebook.feng_shui.pages import forms
from rulebook.feng_shui.revising import following_kind, starting_numbers
from rulebook.feng_shui.sheet import (
    FengShuiSheet,
    FortuneName,
    Kind,
    Load,
    NamedAttack,
    Schtick,
    Skill,
    Using,
    Weapon,
)
from rulebook.game import Section
from rulebook.lines import counted
from rulebook.rules import Rules
from rulebook.sentences._talents import as_written, rules_of
from rulebook.table import Item

Listed = TypeVar("Listed", bound=Item)


_USING = {Using.BEST_FIT: "Best fit", Using.MAIN: "Main", Using.BACKUP: "Backup", Using.UNSKILLED: "Unskilled"}
_WEAPONS_HELP = "A weapon with a Reload number is a gun. Tick Gun for one that never runs dry or jams."
_VEHICLES_SCHTICKS_HELP = "One that reads as a rule, such as “+1 Crunch”, can play itself for whoever drives."
_SCHTICKS_HELP = (
    "One with a cost gets a button that pays it. One that reads as a rule, such as “+2 Initiative”, can play itself."
)


def sheet_form(sheet: FengShuiSheet, rules: Rules, new_key: Callable[[], str]) -> list[Section]:
    sheet = following_kind(sheet, rules)

    def section(
        title: str, items: Sequence[Listed], blank: type[Listed], row: Callable[[Listed], Group], help: str
    ) -> Section:
        return Section(title, tuple(map(row, [*items, blank(key=new_key())])), help, is_list=True)

    schticks = section("Schticks", sheet.schticks, Schtick, partial(_schtick, sheet, rules), _SCHTICKS_HELP)
    if sheet.is_vehicle:
        numbers = Section("Numbers", vehicles.number_groups(sheet, rules))
        return [numbers, structs.replace(schticks, help=_VEHICLES_SCHTICKS_HELP)]
    return [
        Section("Numbers", _number_groups(sheet, rules)),
        section("Weapons", sheet.weapons, Weapon, partial(_weapon, sheet, rules), _WEAPONS_HELP),
        section("Skills", sheet.skills, Skill, _skill, "Medicine is the one that heals."),
        schticks,
        section("Named attacks", sheet.named_attacks, NamedAttack, _named_attack, "Blanks are worked out as usual."),
        *([_background(sheet)] if sheet.is_hero or sheet.archetype or sheet.hook or sheet.sites else []),
    ]


def _background(sheet: FengShuiSheet) -> Section:
    controls = (
        Control(Widget.TEXT, "archetype", "Archetype", sheet.archetype),
        Control(Widget.LONG_TEXT, "hook", "Melodramatic hook", sheet.hook),
        Control(Widget.LONG_TEXT, "sites", "Attuned sites", sheet.sites, placeholder="One to a line"),
    )
    return Section("Background", tuple(Group((control,)) for control in controls))


def _number_groups(sheet: FengShuiSheet, rules: Rules) -> tuple[Group, ...]:
    def number(name: str, label: str, usual: int | str = "") -> Control:
        return forms.number(name, label, getattr(sheet, name), usual)

    def unless_mooks(control: Control) -> Control:
        return hidden(control.name, control.value) if sheet.is_mooks else control

    people = (kind for kind in Kind if kind is not Kind.VEHICLE)
    kinds = tuple(
        Choice(kind, kind.label) for kind in people if kind.is_heroic or kind is sheet.kind or not sheet.is_hero
    )
    names = tuple(Choice(name, name) for name in FortuneName)
    usual = values.usual_thresholds(sheet, rules)
    size = sheet.group_size or starting_numbers(sheet.kind, rules).group_size
    last = "Up Checks from" if sheet.kind.is_heroic else "May fall from" if sheet.kind.is_boss else "Down at"
    thresholds = (
        number("impaired_at", "−1 at", usual.impaired),
        number("badly_impaired_at", "−2 at", usual.badly_impaired),
        number("down_at", last, usual.down),
    )
    return (
        *forms.group(
            Control(Widget.SELECT, "kind", "Kind", sheet.kind.value, kinds),
            forms.number("group_size", "Mooks in the group", size) if sheet.is_mooks else hidden("group_size", size),
            hidden("template", sheet.template.value) if sheet.template else None,
        ),
        *forms.group(
            Control(Widget.TEXT, "attack_skill", "Main attack", sheet.attack_skill, placeholder="Guns"),
            number("attack", "Attack value"),
            Control(Widget.TEXT, "backup_skill", "Backup attack", sheet.backup_skill),
            number("backup", "Backup value"),
        ),
        *forms.group(
            number("defense", "Defense"),
            unless_mooks(number("toughness", "Toughness")),
            number("speed", "Speed"),
            unless_mooks(number("max_fortune", "Fortune")),
            unless_mooks(Control(Widget.SELECT, "fortune_name", "Called", sheet.fortune_name.value, names)),
        ),
        *(() if sheet.is_mooks else forms.group(*thresholds, title="Own wound thresholds", more=True)),
    )


def _row(path: str, item: Item, name: str, numbers: dict[str, str], *others: Control) -> Group:
    at = f"{path}.{item.key}"
    boxes = (forms.number(f"{at}.{field}", label, getattr(item, field)) for field, label in numbers.items())
    return Group((Control(Widget.TEXT, f"{at}.name", name, item.name), *boxes, *others))


def _weapon(sheet: FengShuiSheet, rules: Rules, weapon: Weapon) -> Group:
    at = f"weapons.{weapon.key}"
    numbers = {"damage": "Damage", "concealment": "Concealment", "reload": "Reload"}
    bonuses = tuple(Choice(str(bonus), f"+{bonus}") for bonus in range(3))
    bonus = Control(Widget.SELECT, f"{at}.mook_bonus", "To hit mooks", str(weapon.mook_bonus), bonuses)
    using = forms.select(f"{at}.using", "Attack used", weapon.using.value, _attack_choices(sheet, rules, weapon))
    gun = forms.toggle(f"{at}.gun", "Gun", weapon.gun) if weapon.reload is None else hidden(f"{at}.gun", weapon.gun)
    usual = "" if weapon.reload is None else _reload_shots(rules, weapon, None)
    cost = forms.number(f"{at}.reload_cost", "Reload shots", weapon.reload_cost, usual)
    row = _row("weapons", weapon, "Weapon", numbers, cost, bonus, using, gun)
    shots = _reload_shots(rules, weapon, weapon.reload_cost)
    if weapon.reload_cost in (None, shots):
        return row
    return structs.replace(row, warning=f"Under the house rules, reloading takes {counted(shots, 'shot')} instead.")


def _attack_choices(sheet: FengShuiSheet, rules: Rules, weapon: Weapon) -> Iterator[Choice]:
    """Each says which attack it comes to."""
    skills = values.attack_skills(sheet, rules)
    for using, label in _USING.items():
        skill = skills[values.skill_for(sheet, structs.replace(weapon, using=using), rules)]
        yield Choice(using, label, str(skill.base) if skill.label == label else skill.brief)


def _reload_shots(rules: Rules, weapon: Weapon, own: int | None) -> int:
    return variant(rules).reload_price(structs.replace(weapon, reload_cost=own, load=Load.EMPTY)).shots


def _skill(skill: Skill) -> Group:
    return _row("skills", skill, "Skill", {"value": "Value"})


def _schtick(sheet: FengShuiSheet, rules: Rules, schtick: Schtick) -> Group:
    at, offer = f"schticks.{schtick.key}", as_written(LANGUAGE, rules, sheet, schtick)
    kept = "" if offer and schtick.as_written else " ".join(rule.text for rule in rules_of(schtick, rules))
    is_stopping = kept == offer  # its tick has been cleared
    help = f"Its rule: {kept}" if kept and not is_stopping else ""
    text = Control(Widget.LONG_TEXT, f"{at}.text", "What it does", schtick.text, help=help)
    tick = [forms.toggle(f"{at}.as_written", "Play it as written", schtick.as_written)] * bool(
        offer or schtick.as_written
    )
    row = _row("schticks", schtick, "Schtick", {"fortune": "Fortune cost", "shots": "Shot cost"}, text, *tick)
    if offer or not schtick.as_written:
        return row
    outcome = "It keeps its old rule, unless you clear the tick." if kept else "It is kept as text."
    return structs.replace(row, warning=f"This doesn’t read as a rule. {outcome}")


def _named_attack(attack: NamedAttack) -> Group:
    own = {"value": "Attack value", "damage": "Damage", "shots": "Shots"}
    weapon = Control(Widget.TEXT, f"named_attacks.{attack.key}.weapon", "With", attack.weapon, placeholder="any weapon")
    return _row(
        "named_attacks", attack, "Attack", own | {"defense": "Their Defense", "toughness": "Their Toughness"}, weapon
    )
