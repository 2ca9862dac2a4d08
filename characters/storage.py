"""Sheets to rows and back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns import statements
from campaigns.keys import new_key
from campaigns.log import as_json
from campaigns.models import Campaign
from characters.models import PART_MODELS, Character, Part
from rulebook import limits
from rulebook.table import Item, Sheet, Shelf


@dataclass(frozen=True)
class StoredSheet:
    id: int
    sheet: Sheet
    real_dice: bool
    notes: str = ""
    gm_notes: str = ""


@dataclass(frozen=True)
class NewCharacter:
    sheet: Sheet
    description: str = ""
    notes: str = ""
    gm_notes: str = ""
    portrait: str = ""  # the key of a picture in the campaign that it will join


def on_shelf(campaign: Campaign, shelf: Shelf) -> QuerySet[Character]:
    return campaign.characters.filter(shelf=shelf, retired=False, removed=False)


def load_sheets(campaign: Campaign, characters: QuerySet[Character]) -> dict[str, StoredSheet]:
    """By key, oldest first."""
    sheet_type = campaign.game.sheet_type
    model = PART_MODELS[sheet_type.PARTS]
    columns = ("id", "key", "real_dice", "notes", "gm_notes", "traits", "play", *Character.COLUMNS)
    rows = list(characters.order_by("id").values(*columns))
    parts = defaultdict(list)
    found = model._default_manager.filter(character_id__in=[row["id"] for row in rows], removed=False)
    for part in found.order_by("position", "pk").values("character_id", "key", "traits", "play", *model.COLUMNS):
        parts[part["character_id"]].append(model.fields_in(dict(part)))
    return {
        row["key"]: StoredSheet(
            row["id"],
            msgspec.convert(Character.fields_in(dict(row)) | {sheet_type.PARTS: parts[row["id"]]}, sheet_type),
            row["real_dice"],
            row["notes"],
            row["gm_notes"],
        )
        for row in rows
    }


def load_sheet(campaign: Campaign, character: Character) -> Sheet:
    return load_sheets(campaign, Character.objects.filter(id=character.id))[character.key].sheet


def create_characters(campaign: Campaign, newcomers: Sequence[NewCharacter]) -> list[Character]:
    characters = Character.objects.bulk_create(
        Character(
            campaign=campaign,
            key=new.sheet.key,
            initial=as_json(new.sheet),
            description=new.description,
            notes=new.notes,
            gm_notes=new.gm_notes,
            portrait=new.portrait,
            **Character.trait_columns(new.sheet, apart=new.sheet.PARTS),
            **Character.play_columns(new.sheet),
        )
        for new in newcomers
    )
    model = PART_MODELS[campaign.game.sheet_type.PARTS]
    model._default_manager.bulk_create(
        model(character=character, key=part.key, **_part_columns(model, part, position))
        for character, new in zip(characters, newcomers, strict=True)
        for position, part in enumerate(new.sheet.parts)
    )
    return characters


def copy_of(character: Character, sheet: Sheet, name: str, shelf: Shelf) -> NewCharacter:
    copy = msgspec.structs.replace(sheet.copy(), key=new_key(), name=name, shelf=shelf)
    return NewCharacter(copy, character.description, character.notes, character.gm_notes, character.portrait)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Goblin, then Goblin 2, then Goblin 3."""
    used = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in used:
        number += 1
        candidate = f"{name[: limits.NAME_LENGTH - 6]} {number}"
    return candidate


def store_changes(character_id: int, before: Sheet, after: Sheet) -> None:
    """Write only the columns that differ. The caller logs any change to a play value."""
    if before == after:
        return
    old, new = (Character.trait_columns(s, apart=s.PARTS) | Character.play_columns(s) for s in (before, after))
    statements.update(Character, _changed(old, new), id=character_id)
    if before.parts != after.parts:
        _store_parts(PART_MODELS[after.PARTS], character_id, before.parts, after.parts)


def _store_parts(model: type[Part], character_id: int, before: list[Item], after: list[Item]) -> None:
    rows = model._default_manager
    old = {part.key: (position, part) for position, part in enumerate(before)}
    for position, part in enumerate(after):
        was = old.pop(part.key, None)
        if was == (position, part):
            continue
        columns = _part_columns(model, part, position)
        if was is None:
            rows.update_or_create(character_id=character_id, key=part.key, defaults=columns | {"removed": False})
        else:
            changed = _changed(_part_columns(model, was[1], was[0]), columns)
            statements.update(model, changed, character=character_id, key=part.key)
    if old:
        rows.filter(character_id=character_id, key__in=old).update(removed=True)


def _part_columns(model: type[Part], part: Item, position: int) -> dict[str, Any]:
    return model.trait_columns(part) | model.play_columns(part) | {"position": position}


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if old[name] != value}
