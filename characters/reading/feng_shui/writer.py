"""Write a Feng Shui sheet as a stat block."""

from characters.reading.feng_shui import _vehicles
from characters.reading.feng_shui.stats import ATTACK_SKILLS
from characters.reading.notation import Quote, labelled, number
from rulebook.feng_shui._chases.sheets import written
from rulebook.feng_shui.sheet import FengShuiSheet, FortuneName, NamedAttack, Schtick, Using, Weapon


def fields(sheet: FengShuiSheet, quote: Quote) -> list[tuple[str, str]]:
    """Every sheet has the same labels, since they head a spreadsheet's columns."""
    numbers = [(name.title(), number(getattr(sheet, name)) * sheet.is_vehicle) for name in _vehicles.NUMBERS]
    usual = _character_fields(sheet, quote)
    return [(label, text * (not sheet.is_vehicle or label in ("Kind", "Schtick"))) for label, text in usual] + numbers


def _character_fields(sheet: FengShuiSheet, quote: Quote) -> list[tuple[str, str]]:
    attack_skill = "" if sheet.attack_skill == "Attack" else quote(sheet.attack_skill)
    has_backup = sheet.backup is not None
    return [
        ("Kind", sheet.kind.label),
        ("Attack skill", attack_skill),
        ("Attack", str(sheet.attack)),
        ("Backup skill", quote(sheet.backup_skill) if has_backup else ""),
        ("Backup", number(sheet.backup)),
        *_numbers(sheet),
        *_lists(sheet, quote),
    ]


def lines(sheet: FengShuiSheet, quote: Quote) -> list[str]:
    if sheet.is_vehicle:
        return [sheet.kind.label, ", ".join(written(sheet)), *labelled(_lists(sheet, quote))]
    stats = [_attack("Attack", sheet.attack_skill, sheet.attack, quote)]
    if sheet.backup is not None:
        stats.append(_attack("Backup", sheet.backup_skill, sheet.backup, quote))
    stats += [f"{label} {text}" for label, text in _numbers(sheet) if text]
    return [sheet.kind.label, ", ".join(stats), *labelled(_lists(sheet, quote))]


def _attack(label: str, skill: str, value: int, quote: Quote) -> str:
    if skill in ATTACK_SKILLS and label == "Attack":
        return f"{skill} {value}"
    is_unnamed = not skill or skill == label == "Attack"
    return f"{label} {value}" if is_unnamed else f"{label} ({quote(skill)}) {value}"


def _numbers(sheet: FengShuiSheet) -> list[tuple[str, str]]:
    needless = sheet.is_mooks and not sheet.toughness
    has_fortune = sheet.max_fortune or sheet.fortune_name is not FortuneName.FORTUNE
    return [
        ("Defense", str(sheet.defense)),
        ("Toughness", "" if needless else str(sheet.toughness)),
        ("Speed", str(sheet.speed)),
        *(
            (name.value, str(sheet.max_fortune) if has_fortune and name is sheet.fortune_name else "")
            for name in FortuneName
        ),
        ("Number", str(sheet.group_size) if sheet.is_mooks else ""),
        ("Impaired at", number(sheet.impaired_at)),
        ("Badly impaired at", number(sheet.badly_impaired_at)),
        ("Down at", number(sheet.down_at)),
    ]


def _lists(sheet: FengShuiSheet, quote: Quote) -> list[tuple[str, str]]:
    return [
        ("Weapons", ", ".join(_weapon(weapon, quote) for weapon in sheet.weapons)),
        ("Skills", ", ".join(f"{quote(skill.name)} {skill.value}" for skill in sheet.skills)),
        *([("Schtick", _schtick(each, sheet.fortune_name, quote)) for each in sheet.schticks] or [("Schtick", "")]),
        *([("Named attack", _named(attack, quote)) for attack in sheet.named_attacks] or [("Named attack", "")]),
        ("Archetype", quote(sheet.archetype)),
        ("Melodramatic Hook", quote(sheet.hook)),
        ("Attuned sites", quote(sheet.sites)),
    ]


def _weapon(weapon: Weapon, quote: Quote) -> str:
    rating = f"{weapon.damage}{'*' * weapon.mook_bonus}"
    if weapon.concealment is not None or weapon.reload is not None:
        rating += f"/{number(weapon.concealment) or '-'}/{number(weapon.reload) or '-'}"
    options = [] if weapon.reload_cost is None else [f"reload cost {weapon.reload_cost}"]
    if weapon.gun:
        options.append("gun")
    if weapon.using is not Using.BEST_FIT:
        options.append(f"{weapon.using} attack")
    return f"{quote(weapon.name)} ({rating})" + (f" [{', '.join(options)}]" if options else "")


def _schtick(schtick: Schtick, fortune: FortuneName, quote: Quote) -> str:
    amounts = {fortune.value: schtick.fortune, "shot" if schtick.shots == 1 else "shots": schtick.shots}
    costs = [f"{amount} {what}" for what, amount in amounts.items() if amount is not None]
    return _with_brackets(quote(schtick.name), costs) + (f": {quote(schtick.text)}" if schtick.text else "")


def _named(attack: NamedAttack, quote: Quote) -> str:
    values = {key: getattr(attack, key) for key in ("value", "defense", "damage", "toughness", "shots")}
    overrides = [f"{key} {value}" for key, value in values.items() if value is not None]
    return _with_brackets(quote(attack.name), overrides + [f"with {quote(attack.weapon)}"] * bool(attack.weapon))


def _with_brackets(name: str, details: list[str]) -> str:
    return f"{name} ({', '.join(details)})" if details else name
