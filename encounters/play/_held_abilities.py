"""Abilities aren't play values, so a roll notes who had which, in case it is amended or has to wait."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import structs

from rulebook.play import Progress
from rulebook.table import AnyTable

OF_A_TALENT = "#"


def noting(progress: Progress, table: AnyTable) -> Progress:
    if table.rules.revision is None:
        return progress
    return structs.replace(progress, abilities={path: keys for path, keys in _held(table).items() if keys})


def as_noted(table: AnyTable, progress: Progress) -> AnyTable:
    if progress.abilities is None:
        return table
    held = _held(table)
    wanted = dict.fromkeys(held, ()) | progress.abilities
    for path, keys in sorted(progress.abilities.items()):
        owner, is_talent, _ = path.partition(OF_A_TALENT)
        if is_talent and path not in held and owner in held:  # its line has gone, so the sheet stands in for it
            wanted[owner] += keys
    return _holding(table, wanted)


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
        talents = {each.key for each in sheet._talents}
        for each in sheet._carriers:
            mark = OF_A_TALENT if each.key in talents else "/"
            yield key if each is sheet else f"{key}{mark}{each.key}", each
