"""Feng Shui behind the reader's interface."""

import re
from dataclasses import asdict
from typing import Any

from campaigns.keys import new_key
from characters.reading.blocks import split_blocks
from characters.reading.drafts import Draft
from characters.reading.feng_shui import _vehicles, writer
from characters.reading.feng_shui.columns import COLUMNS
from characters.reading.feng_shui.draft import FengShuiDraft, SchtickDraft, SkillDraft
from characters.reading.feng_shui.entries import entries_of, starts_anew
from characters.reading.feng_shui.filler import FengShuiFiller
from characters.reading.lines import Line
from characters.reading.notation import Notation, Quote
from rulebook.feng_shui._chases import sheets as vehicles
from rulebook.feng_shui.revising import Numbers, starting_numbers
from rulebook.feng_shui.sheet import FengShuiSheet, Kind, NamedAttack, Schtick, Skill, Weapon
from rulebook.rules import Rules
from rulebook.table import Shelf

_NEXT = (
    r"\b[\W_]{0,20}+"
    r"(?:\d|(?:tou(?:gh(?:ness)?)?|tgh|speed|spd|att(?:ack)?|atk|fortune|guns|damage|weapons?|name)\b)"
)
_DEFENSE = re.compile(rf"\bd[eé]f(?:en[cs]e)?(?:{_NEXT}|\d)", re.I)
_OTHER = re.compile(r"\b(?:tou(?:gh(?:ness)?)?|tgh|speed|spd)(?:\b|\d)", re.I)
_WEAK_SIGN = re.compile(r"\d\*{0,2} ?/ ?\d\d? ?/ ?[\d–-]|\b(?:mooks|boss|featured foe)\b", re.I)
_FEW_DICE = re.compile(r"[(\[][1-6][)\]]")
_MOOKS_IN_BRIEF = re.compile(r"\(\d\d? ?/ ?\d\d ?/ ?\d\)\W*$")
_RATED = re.compile(r"\d\*{0,2} ?/ ?\d\d? ?/ ?[\d–-]|[a-z] \(?\d\d?\)?,?$")
_PROSE = re.compile(r"\([^()]*\)|\b(?:attack|guns|defen[cs]e|toughness|speed|damage|mooks)\b|(\b[a-z]{2,}\b)")


class FengShuiNotation(Notation):
    sheet_type = FengShuiSheet
    game_name = "Feng Shui"
    example = (
        "Madame Kwan\nGuns 14, Defense 13, Toughness 6, Speed 8\nWeapons: Pearl Pistol (10/2/4), Hatpin (8)\n\n"
        "6 Waiters (8/13/5)\nDamage: 9 (cleavers)"
    )
    advice = "A Feng Shui character needs stats, like “Guns 13, Defense 13, Toughness 6, Speed 7”."
    columns = COLUMNS

    def likeness(self, text: str) -> int:
        defense = _DEFENSE.search(text)
        if defense and _OTHER.search(text) and not _FEW_DICE.search(text, defense.start(), defense.end() + 1):
            return 5
        if _vehicles.has_a_vehicle(text):
            return 3
        return 1 if defense or _WEAK_SIGN.search(text) else 0

    def _is_stat_line(self, line: str) -> bool:
        has_stats = self.likeness(line) >= 3 or _MOOKS_IN_BRIEF.search(line)
        return bool(has_stats) and sum(map(bool, _PROSE.findall(line))) <= len(re.findall(r"\d+", line))

    def _has_a_rating(self, line: str) -> bool:
        return bool(_RATED.search(line))

    def read(self, lines: list[Line]) -> list[Draft]:
        drafts: list[Draft] = []
        for block in split_blocks(entries_of(lines), starts_anew):
            filler = FengShuiFiller()
            filler.fill(block)
            drafts.append(filler.foe)
        return drafts

    def build(self, draft: FengShuiDraft, shelf: Shelf, rules: Rules) -> FengShuiSheet:
        kind = draft.kind or (Kind.HERO if shelf is Shelf.PARTY else Kind.FEATURED)
        if not draft.name:
            draft.doubt("No name was found.")
        if kind is Kind.VEHICLE:
            return _vehicle(draft, shelf, rules)
        sheet = FengShuiSheet(
            key=new_key(),
            name=draft.name or ("Mooks" if kind is Kind.MOOKS else "Nameless"),
            shelf=shelf,
            kind=kind,
            attack_skill=(draft.attack and draft.attack.name) or "Attack",
            backup_skill=draft.backup.name if draft.backup else "",
            backup=draft.backup.value if draft.backup else None,
            fortune=draft.fortune or 0,
            max_fortune=draft.fortune or 0,
            fortune_name=draft.fortune_name,
            impaired_at=draft.impaired_at,
            badly_impaired_at=draft.badly_impaired_at,
            down_at=draft.down_at,
            weapons=[Weapon(key=new_key(), **asdict(weapon)) for weapon in draft.weapons],
            skills=[Skill(key=new_key(), **asdict(skill)) for skill in draft.skills],
            schticks=[Schtick(key=new_key(), **_schtick(schtick)) for schtick in draft.schticks],
            named_attacks=[NamedAttack(key=new_key(), **asdict(attack)) for attack in draft.named_attacks],
            **_background(draft),
        )
        _set_numbers(sheet, draft, starting_numbers(kind, rules))
        return sheet

    def looks_like_hero(self, draft: FengShuiDraft) -> bool:
        return draft.kind.is_heroic if draft.kind else bool(draft.fortune)

    def _stated_shelf(self, draft: FengShuiDraft) -> Shelf | None:
        if draft.kind is None or draft.kind is Kind.VEHICLE:
            return None
        return Shelf.PARTY if draft.kind.is_heroic else Shelf.BESTIARY

    def as_json(self, draft: FengShuiDraft) -> dict[str, Any]:
        if draft.kind is Kind.VEHICLE:
            numbers = {name: getattr(draft, name) for name in _vehicles.NUMBERS}
            return {"kind": draft.kind, **numbers, "schticks": [_schtick(schtick) for schtick in draft.schticks]}
        weapon_keys = ("name", "damage", "concealment", "reload", "mook_bonus")
        return {
            "kind": "mook" if draft.kind is Kind.MOOKS else draft.kind,
            **_attack("attack", draft.attack),
            **_attack("backup", draft.backup),
            "defense": draft.defense,
            "toughness": draft.toughness,
            "speed": draft.speed,
            "fortune": draft.fortune,
            "fortune_name": draft.fortune_name,
            "count": draft.group_size,
            "weapons": [
                {key: getattr(weapon, key) for key in weapon_keys if weapon.mook_bonus or key != "mook_bonus"}
                for weapon in draft.weapons
            ],
            "skills": [asdict(skill) for skill in draft.skills],
            "schticks": [_schtick(schtick) for schtick in draft.schticks],
            **_background(draft),
        }

    def fields(self, sheet: FengShuiSheet, quote: Quote) -> list[tuple[str, str]]:
        return writer.fields(sheet, quote)

    def lines(self, sheet: FengShuiSheet, quote: Quote) -> list[str]:
        return writer.lines(sheet, quote)


def _vehicle(draft: FengShuiDraft, shelf: Shelf, rules: Rules) -> FengShuiSheet:
    sheet = vehicles.blank(new_key(), shelf)
    sheet.name, sheet.template = draft.name or "Vehicle", None
    sheet.schticks = [Schtick(key=new_key(), **_schtick(schtick)) for schtick in draft.schticks]
    assumed = []
    for name in _vehicles.NUMBERS:
        if (value := getattr(draft, name)) is not None:
            setattr(sheet, name, value)
        elif usual := getattr(sheet, name):
            assumed.append(f"{name.title()} {usual}")
    if assumed:
        draft.doubt(f"Not found, so assumed: {', '.join(assumed)}.")
    vehicles.complete(sheet, rules)
    return sheet


def _set_numbers(sheet: FengShuiSheet, draft: FengShuiDraft, usual: Numbers) -> None:
    given = {
        "attack": draft.attack.value if draft.attack else None,
        "defense": draft.defense,
        "toughness": draft.toughness,
        "speed": draft.speed,
    }
    for stat, value in given.items():
        setattr(sheet, stat, getattr(usual, stat) if value is None else value)
    assumed = [f"{stat.title()} {getattr(sheet, stat)}" for stat, value in given.items() if value is None]
    if assumed and not sheet.is_mooks:
        draft.doubt(f"Not found, so assumed: {', '.join(assumed)}.")
    if sheet.is_mooks:
        sheet.group_size = sheet.mooks = usual.group_size if draft.group_size is None else max(draft.group_size, 1)
        if draft.group_size == 0:
            draft.doubt("A group can't be empty, so it has 1 mook.")
    elif draft.group_size is not None:
        draft.set_aside(f"Number: {draft.group_size}", "Only mooks come in groups")


def _background(draft: FengShuiDraft) -> dict[str, Any]:
    return {name: "\n".join(lines) for name in FengShuiSheet._BACKGROUND if (lines := getattr(draft, name))}


def _attack(key: str, attack: SkillDraft | None) -> dict[str, Any]:
    return {key: attack and attack.value, f"{key}_skill": attack.name if attack else ""}


def _schtick(schtick: SchtickDraft) -> dict[str, Any]:
    return asdict(schtick) | {"text": " ".join(filter(None, schtick.text))}
