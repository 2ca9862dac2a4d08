"""Changes to play values as before and after: found by comparing tables, and applied without any rule."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Struct

from rulebook.table import AnyTable, Item, Piece, Sheet


class Holder(StrEnum):
    SHEET = "sheet"
    FIGHTER = "fighter"
    FIGHT = "fight"
    PARTY = "party"


class Change(Struct, frozen=True, omit_defaults=True):
    """`part` names a cliché or weapon of the sheet. With no `field`, that whole part came or went."""

    holder: Holder
    key: str
    before: Any
    after: Any
    field: str = ""
    part: str = ""


class Conflict(Exception):
    """The value that a change starts from isn't the one on the table."""

    def __init__(self, change: Change) -> None:
        super().__init__(change)
        self.change = change


def differences(before: AnyTable, after: AnyTable) -> list[Change]:
    changes: list[Change] = []
    for key, sheet in after.sheets.items():
        changes += sheet_differences(before.sheets[key], sheet)
    for key, fighter in after.fighters.items():
        changes += _changed_values(Holder.FIGHTER, key, before.fighters[key], fighter)
    if after.fight and before.fight:
        changes += _changed_values(Holder.FIGHT, after.fight.key, before.fight, after.fight)
    changes += _changed_values(Holder.PARTY, after.party.key, before.party, after.party)
    return changes


def sheet_differences(before: Sheet, after: Sheet) -> list[Change]:
    if before == after:
        return []
    changes = list(_changed_values(Holder.SHEET, after.key, before, after))
    old, new = ({part.key: part for part in sheet.parts} for sheet in (before, after))
    for key in old | new:
        if key in old and key in new:
            changes += _changed_values(Holder.SHEET, after.key, old[key], new[key], part=key)
        else:
            changes.append(Change(Holder.SHEET, after.key, _json(old.get(key)), _json(new.get(key)), part=key))
    return changes


def _rise(changes: Iterable[Change], *fields: str) -> int:
    """By how much these numbers of a sheet went up in all."""
    return sum(c.after - c.before for c in changes if c.holder is Holder.SHEET and c.field in fields)


def reverse(changes: Iterable[Change]) -> list[Change]:
    return [msgspec.structs.replace(c, before=c.after, after=c.before) for c in changes][::-1]


def apply(table: AnyTable, changes: Iterable[Change]) -> None:
    """Make the changes on `table`. Raises Conflict, and ValidationError for a value of the wrong type."""
    for change in changes:
        piece = piece_of(table, change.holder, change.key, change.part if change.field else "")
        if piece is None:
            raise Conflict(change)
        if change.field:
            _set_value(piece, change)
        elif isinstance(piece, Sheet):
            _add_or_remove_part(piece, change)
        else:
            raise Conflict(change)


def piece_of(table: AnyTable, holder: Holder, key: str, part: str = "") -> Piece | None:
    if holder is Holder.PARTY:
        return table.party
    if holder is Holder.FIGHT:
        return table.fight if table.fight and table.fight.key == key else None
    if holder is Holder.FIGHTER:
        return table.fighters.get(key)
    sheet: Sheet | None = table.sheets.get(key)
    if sheet and part:
        return next((item for item in sheet.parts if item.key == part), None)
    return sheet


@cache
def field_types(struct: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(struct)}


def part_type(sheet_type: type[Sheet]) -> type[Item]:
    found: type[Item] = get_args(field_types(sheet_type)[sheet_type.PARTS])[0]
    return found


def _set_value(piece: Piece, change: Change) -> None:
    if change.field not in piece.PLAY:
        raise Conflict(change)
    kind = field_types(type(piece))[change.field]
    if getattr(piece, change.field) != msgspec.convert(change.before, kind):
        raise Conflict(change)
    setattr(piece, change.field, msgspec.convert(_json(change.after), kind))


def _add_or_remove_part(sheet: Sheet, change: Change) -> None:
    found = next((item for item in sheet.parts if item.key == change.part), None)
    if (found is None) != (change.before is None):
        raise Conflict(change)
    if found is None:
        sheet.parts.append(msgspec.convert(change.after, part_type(type(sheet))))
        return
    if any(_changed_values(Holder.SHEET, sheet.key, msgspec.convert(change.before, type(found)), found)):
        raise Conflict(change)
    sheet.parts.remove(found)


def _changed_values(holder: Holder, key: str, old: Piece, new: Piece, part: str = "") -> Iterator[Change]:
    if old == new:
        return
    for name in new.PLAY:
        before, after = getattr(old, name), getattr(new, name)
        if before != after:
            yield Change(holder, key, _json(before), _json(after), name, part)


def _json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
