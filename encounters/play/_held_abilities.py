"""Abilities aren't play values, so a roll notes who had which, in case it is amended or has to wait."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import structs

from rulebook.play import Progress
from rulebook.table import AnyTable


def noting(progress: Progress, table: AnyTable) -> Progress:
    if table.rules.revision is None:
        return progress
    return structs.replace(progress, abilities={path: keys for path, keys in _held(table).items() if keys})


def as_noted(table: AnyTable, progress: Progress) -> AnyTable:
    if progress.abilities is None:
        return table
    return _holding(table, dict.fromkeys(_held(table), ()) | progress.abilities)


def as_today(table: AnyTable, today: AnyTable) -> AnyTable:
    """For storing a table that was played `as_noted`."""
    return _holding(table, _held(today))


def _holding(table: AnyTable, wanted: Mapping[str, tuple[str, ...]]) -> AnyTable:
    if all(wanted.get(path, keys) == keys for path, keys in _held(table).items()):
        return table
    table = table.copy()
    for path, carrier in _carriers(table):
        carrier.abilities = wanted.get(path, carrier.abilities)
    return table


def _held(table: AnyTable) -> dict[str, tuple[str, ...]]:
    return {path: carrier.abilities for path, carrier in _carriers(table)}


def _carriers(table: AnyTable) -> Iterator[tuple[str, Any]]:
    for key, sheet in table.sheets.items():
        yield from ((key if each is sheet else f"{key}/{each.key}", each) for each in sheet._carriers)
