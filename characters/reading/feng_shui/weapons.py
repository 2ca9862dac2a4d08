"""Weapons, in the spellings that stat blocks use."""

import re
from dataclasses import dataclass, field

from characters.reading.drafts import quoted
from characters.reading.feng_shui.draft import WeaponDraft
from characters.reading.feng_shui.labels import SKILL
from characters.reading.lines import items
from rulebook.feng_shui.sheet import Using

_NONE = r"[-–—−]++|n/a|x"
_DAMAGE = r"(?P<damage>\d{1,4}+)(?P<stars>\*{1,2})?"
_WORD = r"(?:damage|dmg|dam|dv)"
_RATINGS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?<![\w./])[(\[]?(?:{_WORD}:? )?{_DAMAGE} ?/ ?(?:(?P<concealment>\d{{1,4}}+)|{_NONE})"
        rf"(?: ?/ ?(?:(?P<reload>\d{{1,4}}+)|{_NONE}))?(?P<late>\*{{1,2}})?[)\]]?(?!/)",
        rf"[(\[]?\b{_WORD}[:.]? ?{_DAMAGE}(?:[,; ]{{1,2}}conc(?:ealment|eal)?[:.]? ?(?P<concealment>\d\d?))?"
        rf"(?:[,; ]{{1,2}}rel(?:oad)?[:.]? ?(?P<reload>\d\d?))?[)\]]?",
        rf"[(\[]{_DAMAGE}(?: {_WORD})?[)\]]",
        rf"(?P<bare>(?<=[ :=\t])|^){_DAMAGE}(?P<word> {_WORD})?(?=$| [(\[])",
    )
]
_OPTION = re.compile(
    r"\+(?P<bonus>[12]) (?:vs\.?|against|to hit) mooks"
    r"|reload cost (?P<cost>\d{1,4})|(?P<using>main|backup|unskilled)(?: attack)?|(?P<gun>gun)",
    re.I | re.A,
)
_SPELLED_OUT = re.compile(
    r"(?<=\d)[,;] (?=(?:conc(?:ealment|eal)?|rel(?:oad)?)[:.]? ?\d)"
    rf"|(?<=[^\W\d]), (?=\d\d? {_WORD}\b(?! \()|{_WORD}:? \d)",
    re.I,
)
_RUN_TOGETHER = re.compile(
    r"(?<=[\d–-]\))(?: and| or| /)? (?=[^\W\d])(?=[^()]*+\(\d)"
    r"|(?<=/[\d–-]) (?:and )?(?=[A-Z](?:[^/]*+/[\d–-]|[^\d()]*+(?<= )\d\d?$))"
)
_BARE_LIST = re.compile(r"(?>(?:[^\W\d][^\d()\[\]/]*+(?<= )(?:1[0-5]|[5-9])(?: (?!gauge)|$)){2,})", re.I)
_UNSLASHED = re.compile(r"(?<![\w./-])(\d\d?\*{0,2})([ -]|, ?)([0-7])\2([0-7]|-)(?![\w/-])")
_WEAPON_WORD = re.compile(
    r"(?:gun|pistol|revolver|rifle|smg|bow|arrow|sword|blade|katana|knife|knive|dagger|axe|spear|staff|club|machete"
    r"|cleaver|hammer|chain|whip|unarmed|fist|punch|kick|bite|claw|fang|talon|blast|shuriken|nunchaku|sabre|saber"
    r"|baton|tonfa|mace|halberd|lance|pipe|crowbar|knuckle|hatchet|grenade|weapon)s?\b",
    re.I,
)
_TRIM = " \t:=–—-"
_LARGEST_BARE = 30
_LARGEST_RATING = 9  # of Concealment or Reload


@dataclass(slots=True)
class Armoury:
    weapons: list[WeaponDraft] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    """Items that nothing but a label would show to be weapons, such as a word and one number."""
    certain: bool = False
    """Something is written as only a weapon would be."""
    _listed: list[str] = field(default_factory=list, kw_only=True, compare=False)


def read_weapons(text: str) -> Armoury:
    armoury = Armoury()
    for item in items(_UNSLASHED.sub(r"\1/\3/\4", _SPELLED_OUT.sub(" ", text))):
        for part in re.split(r"(?<=\d) ", item) if _is_bare_list(item) else _RUN_TOGETHER.split(item):
            _read_one(armoury, re.sub(r"^(?:and|or) ", "", part))
    return armoury


def _is_bare_list(text: str) -> bool:
    """Sword 10 Knife 8"""
    return _BARE_LIST.fullmatch(text) is not None and not re.search(rf"\b(?:{_WORD}|conc\w*+|reload)\b", text, re.I)


def _read_one(armoury: Armoury, text: str) -> None:
    found = next(filter(None, (pattern.search(text) for pattern in _RATINGS)), None)
    parts = found.groupdict() if found else {}
    is_bare = parts.get("bare") is not None and not parts["word"]
    if found is None or (is_bare and int(found["damage"]) > _LARGEST_BARE):
        armoury.unread.append(text)
        armoury._listed.append(text.rstrip("."))
        return
    name, remark = text[: found.start()].strip(_TRIM + "("), text[found.end() :].strip(_TRIM + ",")
    if remark[:1] in "([" and remark[-1:] in ")]":
        remark = remark[1:-1]
    elif remark.count(")") > remark.count("("):
        remark = remark.removesuffix(")")
    if not name:
        name, remark = remark or "Weapon", ""
    concealment, reload = (int(parts[key]) if parts.get(key) else None for key in ("concealment", "reload"))
    stars = len(parts["stars"] or parts.get("late") or "")
    weapon = WeaponDraft(name, int(found["damage"]), concealment, reload, stars)
    if remark and not _take_options(weapon, remark):
        armoury.remarks.append(f"{name}: {remark}")
        if re.search(r"(?:^| )\d\d?$", remark):
            armoury.doubts.append(
                f"In {quoted(text)}, {weapon.damage} was read as the damage. The rest is in the notes."
            )
    if is_bare and weapon.damage > 15 and found.start() and ":" not in text:
        armoury.doubts.append(f"In {quoted(text)}, {weapon.damage} was read as the damage, not as part of the name.")
    if max(concealment or 0, reload or 0) > _LARGEST_RATING:  # Born 12/3/85
        armoury.guesses.append(text)
    armoury.weapons.append(weapon)
    armoury._listed.append(name)
    if found.re in _RATINGS[:2] or re.search(rf"\b{_WORD}\b", found[0], re.I):
        armoury.certain = True
    elif not (stars or SKILL.fullmatch(name) or _WEAPON_WORD.search(name)):
        armoury.guesses.append(text)


def _take_options(weapon: WeaponDraft, text: str) -> bool:
    options = [_OPTION.fullmatch(item) for item in items(text)]
    for option in filter(None, options):
        if option["bonus"]:
            weapon.mook_bonus = int(option["bonus"])
        elif option["cost"]:
            weapon.reload_cost = int(option["cost"])
        elif option["gun"]:
            weapon.gun = True
        else:
            weapon.using = Using(option["using"].lower())
    return all(options)
