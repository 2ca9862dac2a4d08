"""Decide what each line of a Feng Shui text is: stats, weapons, a label or prose."""

import re
from dataclasses import replace
from functools import lru_cache

from characters.reading.blocks import Block, Entry, could_be_name, is_titled, opens_sentence
from characters.reading.feng_shui import _vehicles
from characters.reading.feng_shui.extras import read_skill
from characters.reading.feng_shui.labels import INNER_LABEL, LABELS, SECTIONS, SKILL, Field, kind_named
from characters.reading.feng_shui.naming import read_naming
from characters.reading.feng_shui.stats import ATTACK_SKILLS, CORE, lone_labels, lone_values, read_stats
from characters.reading.feng_shui.weapons import read_weapons
from characters.reading.labels import Common, split_label
from characters.reading.lines import Line, fold

_TABLE_START = re.compile(rf"\b(?:attack|atk|{'|'.join(ATTACK_SKILLS.values())}) (?=def)", re.I)
_LISTS = (Field.WEAPONS, Field.DAMAGE, Field.SKILLS, Field.SCHTICKS)
_LEAST_DAMAGE = 5


def entries_of(lines: list[Line]) -> list[Entry]:
    lines = _vehicles.on_one_line_each(lines)
    entries = [
        _entry(part)
        for line in _unwrapped(_paired([part for line in lines for part in _name_apart(line)]))
        for part in _parts(line)
    ]
    _recognise_vehicles(entries)
    _recognise_kinds_without_stats(entries)
    _claim_lines_under_labels(entries)
    for at, entry in enumerate(entries):
        if entry.is_plain and not entry.continues and not entry.line.heading:
            _recognise_list(entry, entries[at + 1 : at + 3])
    _apply_sections(entries)
    return entries


def _name_apart(line: Line) -> list[Line]:
    """A PDF may run a name and its whole table into one line."""
    found = _TABLE_START.search(line.text, 1, 200) if line.text[-1:].isdigit() and not line.column else None
    if found is None or lone_labels(line.text)[0]:
        return [line]
    labels, rest = lone_labels(line.text[found.start() :])
    if len(labels) < 3 or len(labels) != len(lone_values(rest)):
        return [line]
    return [replace(line, text=line.text[: found.start()].strip()), Line(line.text[found.start() :])]


def _paired(lines: list[Line]) -> list[Line]:
    """Join a run of labels to the run of numbers after it: a table that lost its grid."""
    paired: list[Line] = []
    at = 0
    while at < len(lines):
        labels, values, end = _run(lines, at)
        if labels and len(labels) == len(values):
            pairs = [f"{label} {value}" for label, value in zip(labels, values, strict=True) if value[0].isdigit()]
            paired.append(replace(lines[at], text=", ".join(pairs), heading=0))
        else:
            paired += lines[at:end]
        at = end
    return paired


def _run(lines: list[Line], start: int) -> tuple[list[str], list[str], int]:
    labels: list[str] = []
    values: list[str] = []
    for at in range(start, len(lines)):
        more, rest = ([], lines[at].text) if values or lines[at].column else lone_labels(lines[at].text)
        numbers = lone_values(rest) if (labels or more) and not lines[at].column else []
        if rest and (not numbers or (len(more) == 1 and not labels)):
            return labels, values, max(at, start + 1)
        labels += more
        values += numbers
        if values and len(values) >= len(labels):
            return labels, values, at + 1
    return labels, values, len(lines)


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Join the lines of a list of weapons or skills that was wrapped."""
    groups: list[list[Line]] = []
    in_list = False
    for line in lines:
        found = split_label(line.text, LABELS)
        is_plain = not (found or line.after_blank or line.bullet or line.column)
        if in_list and is_plain and _is_cut(groups[-1][-1].text, line.text):
            groups[-1].append(line)
        else:
            groups.append([line])
            in_list = bool(found and found[0] in _LISTS[:3] and found[2])
    return [replace(group[0], text=" ".join(line.text for line in group)) for group in groups]


def _is_cut(text: str, following: str) -> bool:
    if read_stats(following) or not re.search(r"\d", following):
        return False
    return text[-1] == "," or (text[-1].isalpha() and ": " not in following) or bool(re.match(r"\(\d", following))


def _parts(line: Line) -> list[Line]:
    first, *others = [line.text] if line.column else INNER_LABEL.split(line.text)
    return [replace(line, text=first.strip()), *(Line(text.strip()) for text in others if text.strip())]


def _entry(line: Line) -> Entry:
    text = line.text
    if line.column == Field.STATS.name and read_stats(text):
        return Entry(line, text, has_stats=True)
    if line.column:
        return Entry(line, text, LABELS.get(fold(line.column), Common.DETAIL), line.column)
    if fold(text) in SECTIONS:
        return Entry(line, text, Field.SECTION)
    if kind_named(text):
        return Entry(line, text, Field.KIND)
    if found := split_label(text, LABELS):
        field, label, text = found
        if field not in (Field.STATS, Common.NAME) or not read_stats(text):
            return Entry(line, text, field, label)
    stats = read_stats(text)
    if stats and (could_be_name(stats.head) or not opens_sentence(stats.head)):
        is_core = any(stat.key in CORE for stat in stats.stats)
        return Entry(line, text, None if is_core else Field.STATS, has_stats=is_core, head=stats.head)
    return Entry(line, text)


def _recognise_vehicles(entries: list[Entry]) -> None:
    """After a label such as “Vehicle:”, in the middle of someone's sheet, the numbers are a note of theirs."""
    for at, entry in enumerate(entries):
        line = entry.line
        if line.column:
            is_free = line.column == Field.VEHICLE.name
        else:
            is_first = line.after_blank or not at or entries[at - 1].field is Field.VEHICLE
            is_free = not entry.label or entry.field is Common.NAME or (is_first and fold(entry.label) == "vehicle")
        if not (is_free and (vehicle := _vehicles.read_vehicle(entry.text if entry.label else line.text))):
            continue
        entries[at] = Entry(line, entry.text, Field.VEHICLE, has_stats=True, head=vehicle.head)
        for above in entries[max(at - 2, 0) : at]:
            if above.line.column or above.has_stats:
                continue
            if fold(above.line.text) in ("vehicle", "vehicles"):
                above.field, above.text, above.label = Field.SECTION, "", ""
            elif fold(above.label) == "vehicle" and above is entries[at - 1] and not vehicle.head:
                above.field = Common.NAME


def _recognise_kinds_without_stats(entries: list[Entry]) -> None:
    """“Brute (boss)” and “6 mooks” are whole characters, unless they name the stats that follow."""
    awaits_stats = False
    for entry in reversed(entries):
        if entry.has_stats:
            awaits_stats = not entry.head
        elif entry.is_plain and could_be_name(entry.text):
            naming = read_naming(entry.text)
            is_group = naming.count is not None and naming.name.lower().endswith("mooks")
            if not awaits_stats and (naming.kind or is_group):
                entry.head, entry.text, entry.field, entry.has_stats = entry.text, "", Field.KIND, True
            elif naming.kind and ": " in entry.text:  # What follows this colon isn't a description.
                entry.text = entry.text.replace(": ", " (", 1) + ")"


def _claim_lines_under_labels(entries: list[Entry]) -> None:
    label: Entry | None = None
    for at, entry in enumerate(entries):
        above, line = entries[at - 1], entry.line
        if entry.field is not None:
            label = entry if entry.field in _LISTS or isinstance(entry.field, Common) else None
        elif label is None or line.heading or entry.has_stats:
            label = None
        elif above is label and not label.text and label.field is Common.NAME:
            label.text, entry.text, label = entry.text, "", None
        elif (above is label and not label.text) or (line.bullet and above.continues):
            entry.continues = True
        elif line.after_blank:
            label = label if label.field is Field.SCHTICKS and is_titled(entry.text) else None
        elif label.field is Field.SCHTICKS and entry.text.endswith(".") and "/" not in entry.text:
            entry.continues = True  # “Add 2 damage.” isn't a weapon.
        elif above.continues and label.field in (Field.SKILLS, Field.WEAPONS) and read_skill(entry.text):
            entry.continues = not any(following.has_stats for following in entries[at + 1 : at + 2])


def _recognise_list(entry: Entry, following: list[Entry]) -> None:
    """Weapons and skills often come without a label."""
    armoury = read_weapons(entry.text) if re.search(r"\d", entry.text) else None
    if not armoury or not armoury.weapons or len(armoury.unread) > armoury.certain * len(armoury.weapons):
        return
    names = [weapon.name for weapon in armoury.weapons]
    is_prose = any(len(name.split()) > 6 or ": " in name or opens_sentence(name) for name in names)
    if is_prose and not SKILL.fullmatch(names[0]):
        return
    if not armoury.certain:
        leads_stats = any(other.has_stats and not other.head for other in following[:1])
        if max(weapon.damage for weapon in armoury.weapons) < _LEAST_DAMAGE:
            return  # More likely the rank of a schtick.
        if armoury.remarks or (leads_stats and entry.line.after_blank) or names == ["Weapon"]:
            return
    entry.field = Field.SKILLS if all(map(SKILL.fullmatch, names)) and not armoury.certain else Field.WEAPONS


def _apply_sections(entries: list[Entry]) -> None:
    """Stats carry the heading that they stand under as their label. Under “Mooks”, damage is enough."""
    section = ""
    for at, entry in enumerate(entries):
        if entry.field is Field.SECTION:
            section = fold(entry.text)
        elif entry.has_stats and not entry.label:
            entry.label = section
        elif section == "mooks" and entry.field is Field.DAMAGE and at:
            above = entries[at - 1]
            if above.is_plain and above.line.after_blank and is_titled(above.text):
                entry.has_stats, entry.label = True, section


@lru_cache(maxsize=64)
def _keys(text: str) -> frozenset[str]:
    line = read_stats(text)
    return frozenset(stat.name if stat.key == "attack" else stat.key for stat in (line.stats if line else ()))


def starts_anew(block: Block, gap: list[Entry], entry: Entry, has_name: bool) -> bool:
    if Field.VEHICLE in (entry.field, block.stats[-1].field) and not entry.line.column:
        return True
    if entry.line.column and not has_name:
        return False
    seen = {key for earlier in block.stats[-12:] for key in _keys(earlier.text)}
    keys = _keys(entry.text)
    if keys & seen & {"defense", "toughness", "speed"}:
        return True
    level = block.entries[0].line.heading
    if level and all(other.line.heading > level for other in gap if other.line.heading) and not keys & seen:
        has_name = has_name and not any(other.line.heading for other in gap)  # A section under the name's heading.
    apart = any(other.line.after_blank for other in gap)
    if "defense" not in seen:
        return has_name and (apart or bool(keys & seen))
    return (has_name and (apart or gap[-1].is_plain)) or bool(keys & seen and entry.line.after_blank)
