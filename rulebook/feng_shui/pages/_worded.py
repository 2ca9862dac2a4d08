"""What the rules in plain words put on the board. A table that has none is spared the work."""

from rulebook.board import Badge, Notice, Offer, Value
from rulebook.feng_shui._sentences.situation import situation
from rulebook.feng_shui.state import FengShuiTable, is_running
from rulebook.sentences import _cards
from rulebook.viewer import Viewer


def tags(table: FengShuiTable, key: str, viewer: Viewer) -> tuple[Badge, ...]:
    return tuple(_cards.tags(situation(table, key), viewer, frozenset())) if table.rules.revision else ()


def buttons(table: FengShuiTable, key: str) -> tuple[Offer, ...]:
    is_live = table.rules.revision and (table.fight is None or is_running(table))
    return tuple(_cards.buttons(situation(table, key))) if is_live else ()


def menu(table: FengShuiTable, key: str, viewer: Viewer) -> list[Offer]:
    return list(_cards.menu(situation(table, key), viewer)) if table.rules.revision else []


def party_badges(table: FengShuiTable, viewer: Viewer) -> tuple[Badge, ...]:
    return tuple(_cards.party_badges(situation(table, ""), viewer)) if table.rules.revision else ()


def reminders(table: FengShuiTable, viewer: Viewer) -> tuple[Notice, ...]:
    return tuple(_cards.reminders(table, viewer)) if table.rules.revision else ()


def counters(table: FengShuiTable, key: str) -> list[Value]:
    """A character's or, given its key, the party's."""
    if not table.rules.revision:
        return []
    if key == table.party.key:
        return list(_cards.party_values(situation(table, "")))
    return list(_cards.counter_values(situation(table, key)))
