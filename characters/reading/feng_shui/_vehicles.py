"""A vehicle's five numbers. One of their labels alone proves nothing, since a skill can be called Animal Handling."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise

from characters.reading.feng_shui.stats import FILLER, read_stats
from characters.reading.lines import Line

NUMBERS = ("acceleration", "handling", "squeal", "frame", "crunch")
_SECOND = {"handling": "squeal", "frame": "crunch"}  # what follows a slash
_LABEL = (
    r"(?:(?P<acceleration>acc(?:el(?:eration)?)?)|(?P<handling>(?:handling|han|hand|hdl)(?: ?/ ?squeal| \(squeal\))?)"
    r"|(?P<squeal>squeal)|(?P<frame>(?:frame|frm)(?: ?/ ?crunch| \(crunch\))?)|(?P<crunch>crunch))\b\.?"
)
_VALUE = r"(?P<value>\d{1,4}+)(?: ?/ ?(?P<second>\d{1,4}+)| ?\((?P<bracketed>\d{1,4}+)\))?(?![.,]?\d|/\d)"
_ANY_LABEL = re.compile(rf"(?<![\w'’-]){_LABEL}", re.I)
_STAT = re.compile(rf"(?<![\w'’-]){_LABEL}(?:[ :=\t]{{0,12}}+|[ ]?[-–—] ){_VALUE}", re.I)
_CELL = re.compile(r"\d{1,3}+(?: ?/ ?\d{1,3}+)?")
_KIND_IN_NAME = re.compile(r"^vehicles?(?:: | [-–—] |$)| ?(?:[(\[]vehicle[)\]]|[,:] vehicle| [-–—] vehicle)$", re.I)
_LONGEST_LINE = 1_000


@dataclass(frozen=True, slots=True)
class VehicleLine:
    head: str
    numbers: tuple[tuple[str, int], ...]
    rest: tuple[str, ...]


def is_label(text: str) -> bool:
    return _ANY_LABEL.fullmatch(text.replace(" squeal", "/squeal").replace(" crunch", "/crunch")) is not None


def is_value(text: str) -> bool:
    return re.fullmatch(_VALUE, text) is not None


def has_a_vehicle(text: str) -> bool:
    return len({_key(found) for found in islice(_ANY_LABEL.finditer(text), 50)}) > 2


def read_vehicle(text: str) -> VehicleLine | None:
    found = list(_STAT.finditer(text)) if len(text) < _LONGEST_LINE else []
    if len(set(map(_key, found))) < 2 or ((stats := read_stats(text)) and len(stats.stats) > 1):
        return None
    head, tail = text[: found[0].start()].rstrip(), text[found[-1].end() :]
    between = [text[one.end() : other.start()] for one, other in pairwise(found)]
    rest = [re.sub(r"^and$", "", part.strip(FILLER + "()[]|")) for part in (*between, tail)]
    if re.match(r" [a-z]", tail) or all(rest[:-1]):  # a sentence that mentions them
        return None
    numbers = []
    for each in found:
        key, second = _key(each), each["second"] or each["bracketed"]
        numbers += [(key, int(each["value"])), *([(_SECOND.get(key, key), int(second))] if second else [])]
    return VehicleLine(without_kind(head.strip(FILLER + "([|")), tuple(numbers), tuple(filter(None, rest)))


def without_kind(name: str) -> str:
    return _KIND_IN_NAME.sub("", name)


def on_one_line_each(lines: list[Line]) -> list[Line]:
    """Numbers that stand one to a line, or under a row of labels that has lost its grid."""
    if not any(_ANY_LABEL.search(line.text, 0, _LONGEST_LINE) for line in lines):
        return lines
    joined: list[Line] = []
    for is_lone, run in groupby(_labelled(lines), _is_a_lone_number):
        first, *others = run
        text = ", ".join(line.text for line in (first, *others))
        joined += [replace(first, text=text, bullet=False)] if is_lone and read_vehicle(text) else [first, *others]
    return joined


def _labelled(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    labels: list[str] = []
    header = None
    for line in lines:
        if labels and (row := _row(line, labels)):
            if header:
                name = found.pop().text[: header.start()].strip(FILLER)
                found += [Line(name)] * (bool(name) and without_kind(name).lower() not in ("", "name"))
            found.append(row)
            header = None
            continue
        named = [] if line.column or re.search(r"\d", line.text) else list(_ANY_LABEL.finditer(line.text[:200]))
        labels, header = ([each[0] for each in named], named[0]) if len(named) > 2 else ([], None)
        found.append(line)
    return found


def _row(line: Line, labels: list[str]) -> Line | None:
    cells = list(_CELL.finditer(line.text[:_LONGEST_LINE]))[-len(labels) :]
    if len(cells) < len(labels) or _CELL.sub("", line.text[cells[0].start() :]).strip(FILLER):
        return None
    name = line.text[: cells[0].start()].strip(FILLER)
    numbers = ", ".join(f"{label} {cell[0]}" for label, cell in zip(labels, cells, strict=True))
    text = f"{name}: {numbers}" if name else numbers
    return replace(line, text=text) if read_vehicle(text) else None


def _is_a_lone_number(line: Line) -> bool:
    return not line.column and _STAT.fullmatch(line.text.strip(FILLER)) is not None


def _key(found: re.Match[str]) -> str:
    return next(key for key in NUMBERS if found[key])
