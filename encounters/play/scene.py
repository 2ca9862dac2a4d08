"""The rulebook's table, loaded from rows and stored to them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec
from django.db.models import Q
from django.http import Http404

from campaigns import memory, statements
from campaigns.log import as_json
from campaigns.models import Campaign
from characters.storage import StoredSheet, load_sheets, store_changes
from encounters.models import Combatant, Fight
from encounters.play._garages import refuse_a_second_fight
from rulebook.game import Game
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.table import AnyTable, Party, Shelf, Status, Table

_RETIRED = Q(character__retired=True) | Q(character__removed=True)


@dataclass(frozen=True)
class Place:
    """Where play happens: in a fight, on one character's sheet, or (neither) among the party."""

    fight_key: str = ""
    sheet_key: str = ""


@dataclass(frozen=True)
class Scene:
    """Its table is shared and must not be changed: `resolve` and `Table.copy` make copies."""

    campaign: Campaign
    place: Place
    table: AnyTable
    stored: dict[str, StoredSheet]
    fight_id: int = 0
    fight_notes: str = ""


def load_scene(campaign: Campaign, place: Place, also: Collection[str] = ()) -> Scene:
    """Outside a fight, the characters with keys in `also` are loaded too."""
    if also and not place.fight_key:
        return _load_sheets(campaign, place, also)
    read = partial(_load_fight if place.fight_key else _load_sheets, campaign, place)
    return replace(memory.recall(campaign, place, read), campaign=campaign)


def store_table(scene: Scene, after: AnyTable) -> None:
    """The scene's campaign must be the log's, since the next table takes its party from there."""
    before = scene.table
    if before._garage:
        refuse_a_second_fight(scene.campaign, scene.fight_id, before, after)
    for key, sheet in after.sheets.items():
        store_changes(scene.stored[key].id, before.sheets[key], sheet)
    for key, fighter in after.fighters.items():
        if fighter != before.fighters[key]:
            statements.update(Combatant, Combatant.play_columns(fighter), fight=scene.fight_id, key=key)
    if after.fight and before.fight and after.fight != before.fight:
        if after.fight.status is Status.RUNNING and before.fight.status is not Status.RUNNING:
            _refuse_second_running_fight(scene.campaign)
        statements.update(Fight, Fight.play_columns(after.fight), id=scene.fight_id)
    if after.party != before.party:
        scene.campaign.party_data = as_json(after.party)
        statements.update(Campaign, {"party_data": scene.campaign.party_data}, id=scene.campaign.id)


def running_fight(campaign: Campaign) -> Fight | None:
    return memory.recall(
        campaign, memory.Steady("running"), lambda: campaign.fights.filter(status=Status.RUNNING).first()
    )


def snapshot_of(table: AnyTable) -> Any:
    pieces = {"sheets": list(table.sheets.values()), "fighters": list(table.fighters.values()), "fight": table.fight}
    return as_json(pieces if table.party == Party() else {**pieces, "party": table.party})


def table_in(snapshot: Any, game: Game, rules: Rules) -> AnyTable:
    sheets = [msgspec.convert(sheet, game.sheet_type) for sheet in snapshot["sheets"]]
    fighters = [msgspec.convert(fighter, game.fighter_type) for fighter in snapshot["fighters"]]
    fight = snapshot["fight"] and msgspec.convert(snapshot["fight"], game.fight_type)
    party = msgspec.convert(snapshot.get("party", {}), Party)
    return Table(rules, {each.key: each for each in sheets}, {each.key: each for each in fighters}, fight, party)


def _load_sheets(campaign: Campaign, place: Place, also: Collection[str] = ()) -> Scene:
    wanted = Q(key=place.sheet_key) if place.sheet_key else Q(shelf=Shelf.PARTY, retired=False, removed=False)
    stored = load_sheets(campaign, campaign.characters.filter(wanted | Q(key__in=list(also))))
    if place.sheet_key and place.sheet_key not in stored:
        raise Http404
    sheets = {key: each.sheet for key, each in stored.items()}
    return Scene(campaign, place, Table(campaign.rules, sheets, party=campaign.party), stored)


def _load_fight(campaign: Campaign, place: Place) -> Scene:
    game = campaign.game
    found = campaign.fights.filter(key=place.fight_key).values("id", "key", "notes", "play", *Fight.COLUMNS)[:1]
    if not found:
        raise Http404
    row = found[0]
    combatants = Combatant.objects.filter(fight_id=row["id"]).order_by("id")
    rows = list(combatants.values("character_id", "key", "play", *Combatant.COLUMNS, is_retired=_RETIRED))
    stored = load_sheets(campaign, campaign.characters.filter(id__in=[each["character_id"] for each in rows]))
    table: AnyTable = Table(
        campaign.rules,
        {key: each.sheet for key, each in stored.items()},
        {each["key"]: msgspec.convert(Combatant.fields_in(dict(each)), game.fighter_type) for each in rows},
        msgspec.convert(Fight.fields_in(dict(row)), game.fight_type),
        campaign.party,
        retired=frozenset(each["key"] for each in rows if each["is_retired"]),
    )
    return Scene(campaign, place, table, stored, row["id"], row["notes"])


def _refuse_second_running_fight(campaign: Campaign) -> None:
    # Not from memory: this same transaction may just have paused it.
    if other := campaign.fights.filter(status=Status.RUNNING).first():
        raise Refusal(f"Only one fight runs at a time. Pause or end “{other.name}” first.")
