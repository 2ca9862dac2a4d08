"""Feng Shui in a spreadsheet: a row for each character, or for each weapon."""

import re

from characters.reading.feng_shui import _vehicles
from characters.reading.feng_shui.labels import LABELS, Field
from characters.reading.feng_shui.stats import ATTACK_SKILLS, is_stat_label
from characters.reading.labels import Common
from characters.reading.lines import Line, fold
from characters.reading.tables import Cell, Columns, cell_lines
from characters.reading.verbatim import seal

_WEAPON_PART = re.compile(
    r"(?P<name>weapons?(?: name)?)|(?P<damage>(?:weapon )?(?:damage|dmg|dam))|(?P<concealment>conc(?:ealment|eal)?)"
    r"|(?P<reload>rel(?:oad)?)"
)
_STAT_PART = re.compile(r"(?:max )?(?P<stat>.+?)(?: ?(?:(?P<name>name|skill|type)|value|score|rating|av|max))?")
_NOTHING = ("", "-", "–", "—", "n/a")


def _weapon_part(key: str) -> str:
    found = _WEAPON_PART.fullmatch(key.rstrip("0123456789 "))
    return (found and found.lastgroup) or ""


def _stat_part(key: str) -> tuple[str, bool]:
    """The stat that a header is about, if any, and whether the column names it rather than giving its number."""
    found = _STAT_PART.fullmatch(key)
    return (found["stat"], bool(found["name"])) if found and is_stat_label(found["stat"]) else ("", False)


def _slot(stat: str) -> str:
    """The same word for every spelling of a stat that can have a name."""
    if stat.startswith(("back", "second")):
        return "backup"
    return "attack" if stat.startswith(("att", "atk", "av", "main", "primary")) else stat


def _knows(key: str) -> bool:
    field = LABELS.get(key, Common.DETAIL)
    return (
        _vehicles.is_label(key)
        or bool(_stat_part(key)[0])
        or bool(_weapon_part(key))
        or field not in (Common.DETAIL, Common.NAME)
    )


def _lines(cells: list[Cell]) -> list[Line]:
    numbers = [cell for cell in cells if _vehicles.is_label(fold(cell.header)) and _vehicles.is_value(cell.text)]
    vehicle = ", ".join(f"{fold(cell.header).split()[0]} {cell.text}" for cell in numbers)
    if _vehicles.read_vehicle(vehicle):
        return [Line(vehicle, column=Field.VEHICLE.name), *_lines([cell for cell in cells if cell not in numbers])]
    parts = [_stat_part(fold(cell.header)) for cell in cells]
    names = {_slot(stat): cell for cell, (stat, is_name) in zip(cells, parts, strict=True) if is_name and cell.text}
    stats: list[str] = []
    weapons: list[dict[str, str]] = [{}]
    lines: list[Line] = []
    for cell, (stat, is_name) in zip(cells, parts, strict=True):
        key = fold(cell.header)
        if part := _weapon_part(key):
            if part in weapons[-1]:
                weapons.append({})
            weapons[-1][part] = cell.text
        elif is_name or (cell.text == "0" and stat.title() in ATTACK_SKILLS):
            continue
        elif stat and re.search(r"\d", cell.text):
            name = names.pop(_slot(stat), None)
            stats.append(f"{stat} ({_in_words(name.text)}) {cell.text}" if name else f"{stat.title()}: {cell.text}")
        elif cell.text.lower() not in _NOTHING:
            lines += cell_lines(cell, whole=isinstance(LABELS.get(key), Common))
    unused = [Line(cell.text, column=cell.header) for cell in names.values()]
    arms = [Line(text, column="weapons") for weapon in weapons for text in _weapon_texts(weapon) if text]
    return [Line(text, column=Field.STATS.name) for text in stats] + arms + lines + unused


def _in_words(name: str) -> str:
    """A skill as a program writes it: “martialArts”, “martial_arts”."""
    return next((skill for skill in ATTACK_SKILLS if fold(skill).replace(" ", "") == fold(name).replace(" ", "")), name)


def _weapon_texts(parts: dict[str, str]) -> list[str]:
    name, damage = parts.get("name", ""), parts.get("damage", "")
    if damage.lower() in _NOTHING:
        return [] if name.lower() in _NOTHING else name.split("\n")
    if "concealment" in parts or "reload" in parts:
        damage = f"{damage}/{parts.get('concealment') or '-'}/{parts.get('reload') or '-'}"
    return [f"{seal(name)} ({damage})" if name else damage]


COLUMNS = Columns(_knows, _lines, is_itemised=lambda keys: "weapon" in keys)
