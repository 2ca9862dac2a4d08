"""The order of play, and the rolls that deserve a fanfare."""

from collections.abc import Iterator, Sequence

from rulebook._spotlight import BOXCARS, Fanfare, Turn
from rulebook.feng_shui import shots
from rulebook.feng_shui.rolls.checks import _AWFUL, _AWFUL_BOXCARS, _SPECTACULAR
from rulebook.feng_shui.state import FengShuiTable
from rulebook.lines import Line
from rulebook.story import Roll

_TITLES = {
    _SPECTACULAR: (BOXCARS, False),
    _AWFUL_BOXCARS: (BOXCARS, True),
    _AWFUL: ("Way-Awful Failure", True),
}


def turns(table: FengShuiTable) -> list[Turn]:
    sequence = table.fight.sequence if table.fight else 0
    return [Turn(key, f"Shot {table.fighters[key].shot}", round=sequence) for key in shots.waiting(table)]


def fanfares(sentence: Line, rolls: Sequence[Roll]) -> Iterator[Fanfare]:
    """Only what the rules remark on, so not the double six that one mook in a volley happens to throw."""
    for told, (title, is_grim) in _TITLES.items():
        if told in sentence:
            yield Fanfare(title, rolls[0].who if rolls else "", is_grim)
