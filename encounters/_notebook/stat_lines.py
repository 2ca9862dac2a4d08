"""Finding the foes among an adventure's prose. The paste reader then reads them, as it reads any sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from characters.reading import Reading, Unreadable, read_sheets
from characters.reading.notations import notation_of
from rulebook import limits
from rulebook.game import Game
from rulebook.rules import Rules

LONGEST_LINE = 600
_LONGEST_INTRODUCTION = 6  # lines
_LONGEST_ITEM = 8  # words
_LATER = r"reinforcements?|later|second wave"
_NOW = r"foes?|enem(?:y|ies)|opponents?|opposition|adversaries|villains?|stats|combatants"
LATER = re.compile(rf"(?:the )?(?:{_LATER}):?", re.I)
ROLL_CALL = re.compile(rf"(?:the )?(?:{_NOW}|{_LATER}):?", re.I)  # words that only bring on a scene's foes
_ROLL_CALL_LABEL = re.compile(rf"(?:the )?(?:{_NOW}|(?P<later>{_LATER})): *", re.I)
_LABELLED = re.compile(r"[^\W\d][^:.]{1,24}: ")
_NUMBERS = re.compile(r"[\d\s/*|–-]+")
_COUNTED = re.compile(r"(?P<before>\d\d?) ?[x×] (?P<after>.+)|(?P<name>.+?) \(?[x×] ?(?P<count>\d\d?)\)?")
_PERHAPS_COUNTED = re.compile(r"(?P<before>[2-9]|1\d) (?P<after>\D+)|(?P<name>\D+) \((?P<count>[2-9]|1\d)\)")


@dataclass(frozen=True)
class Foe:
    name: str
    count: int = 1
    is_later: bool = False
    reading: Reading | None = None  # None for one of the bestiary, whom the text only names


def without_label(line: str) -> tuple[str, bool]:
    """A line without its "Foes:", and whether that said that they come later."""
    label = _ROLL_CALL_LABEL.match(line)
    return (line[label.end() :], bool(label["later"])) if label else (line, False)


def could_be_a_name(line: str) -> bool:
    is_short = 0 < len(line.split()) <= 7 and len(line) <= 60
    return is_short and not (
        line[0].islower() or line.endswith((".", "!", "?", ",", "”", '"')) or ROLL_CALL.fullmatch(line)
    )


def stat_blocks(lines: list[str], game: Game) -> Iterator[range]:
    """Each run of a paragraph's lines that is about characters: a name, stats, and labelled lines below them."""
    notation = notation_of(game)
    are_stats = [len(line) <= LONGEST_LINE and notation._is_stat_line(without_label(line)[0]) for line in lines]
    at = 0
    while at < len(lines):
        if not are_stats[at]:
            at += 1
            continue
        start, end = at - (at > 0 and not are_stats[at - 1] and could_be_a_name(lines[at - 1])), at + 1
        while end < len(lines) and _carries_on(lines[end - 1], lines[end], are_stats[end], game):
            end += 1
        yield range(start, end)
        at = end


def read_foes(text: str, above: list[str], game: Game, rules: Rules) -> list[Foe]:
    """`above` are the lines before, which name them if they have no name of their own. Raises Unreadable."""
    text, is_later = without_label(text)
    readings = read_sheets(text, game, rules)
    wants_a_name = not readings[0]._draft.name and (readings[0].doubts or _LABELLED.match(text))
    if wants_a_name and (introduction := _from_a_name(above)):
        readings = read_sheets("\n".join([*introduction, text]), game, rules)
    if len(readings) > limits.COMBATANTS:
        raise Unreadable(f"That is more than {limits.COMBATANTS} characters.")
    return [_counted(reading, is_later) for reading in readings]


def as_one_sheet(name: str, items: list[str], game: Game, rules: Rules) -> str:
    """A bulleted list under a name as text, if it is that one character's stats and not a list of characters."""
    lines = [line[:LONGEST_LINE] for line in (*items, ", ".join(items))]
    if len(items) < 2 or not could_be_a_name(name) or not any(map(notation_of(game)._is_stat_line, lines)):
        return ""
    text = "\n- ".join([name, *items])
    try:
        return text if len(read_sheets(text, game, rules)) == 1 else ""
    except Unreadable:
        return ""


def _from_a_name(above: list[str]) -> list[str]:
    """A description may come between a name and its stats. A name that far off must look like a title."""
    lines = above[-_LONGEST_INTRODUCTION:]
    names = [at for at, line in enumerate(lines) if could_be_a_name(line)]
    titles = [at for at in names if not lines[at].partition(" (")[0].split()[-1].islower()]
    return lines[titles[-1] :] if titles else lines[-1:] if len(lines) - 1 in names else []


def _carries_on(before: str, line: str, is_stats: bool, game: Game) -> bool:
    if _ROLL_CALL_LABEL.match(line) or next(iter(game._checks_in(line[:LONGEST_LINE])), None):
        return False
    if is_stats or _LABELLED.match(line) or _NUMBERS.fullmatch(line):
        return True
    is_wrapped = before[-1:].isalpha() or before.endswith((",", "-"))
    is_an_item = not (before.endswith(".") or line.endswith(".")) and len(line.split()) <= _LONGEST_ITEM
    return (is_wrapped or is_an_item) and notation_of(game)._has_a_rating(line[:LONGEST_LINE])


def _counted(reading: Reading, is_later: bool) -> Foe:
    """A game that has crowds has already taken their number out of the name."""
    found = _COUNTED.fullmatch(reading.sheet.name)
    number = found or _PERHAPS_COUNTED.fullmatch(reading.sheet.name)
    if not number:
        return Foe(reading.sheet.name, 1, is_later, reading)
    name, count = number["after"] or number["name"], max(int(number["before"] or number["count"]), 1)
    reading.doubts = [doubt for doubt in reading.doubts if reading.sheet.name not in doubt]
    if not found:  # "3 Geese" may well be one grunt squad
        reading.doubts.append(f"Read as one foe. For {count} of them, write “{name} x{count}”.")
        return Foe(reading.sheet.name, 1, is_later, reading)
    reading.sheet.name = name
    return Foe(name, count, is_later, reading)
