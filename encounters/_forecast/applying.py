"""Making a what-if's change to the foes real."""

from hashlib import sha256

from msgspec import json

from campaigns.log import Log
from characters.editing import save_edit
from characters.storage import copy_of
from encounters import mustering
from encounters.models import Fight
from encounters.play.acting import Order, perform_locked
from encounters.play.scene import Place, load_scene
from rulebook._selfplay.what_if import Supposing, WhatIf
from rulebook.fights import Leave
from rulebook.refusal import Refusal
from rulebook.table import Presence, Shelf


def foes_seen(supposing: Supposing, what_if: WhatIf) -> str:
    """A what-if counts from the foes as they were shown, so it mustn't be made twice, or to other foes."""
    game, sheets = supposing.game, supposing.table.sheets
    foes = [(each.members, each.size, game.fresh(sheets[each.key])) for each in supposing.squads(what_if)]
    return sha256(json.encode(foes, order="deterministic")).hexdigest()[:16]


def apply(log: Log, fight: Fight, what_if: WhatIf, seen: str) -> None:
    """Raises Refusal. Only this fight's copies change, never the bestiary."""
    place = Place(fight.key)
    table = load_scene(log.campaign, place).table
    supposing = Supposing(log.campaign.game, table)
    if seen != foes_seen(supposing, what_if):
        raise Refusal("The foes have changed meanwhile, so nothing more was done. This is the fight as it stands now.")
    what_if = supposing.fitted(what_if)
    supposing.self_play(what_if)  # it refuses a fight that is over, too full, or left with no foe
    changes = supposing.changes(what_if)
    characters = {each.key: each for each in log.campaign.characters.filter(key__in=table.sheets)}
    for sheet in changes.edited:
        save_edit(log, characters[sheet.key], table.sheets[sheet.key], sheet)
    for key in changes.leaving:
        perform_locked(log, place, Order(Leave(who=key)))
    for key in dict.fromkeys(original for original, _ in changes.joining):
        like = table.fighters[key]
        sheets = (sheet for original, sheet in changes.joining if original == key)
        copies = [copy_of(characters[key], sheet, sheet.name, Shelf.FIGHT) for sheet in sheets]
        # A copy of a foe under an alias would give its name away, so it waits for the GM to reveal it.
        entrance = mustering.Entrance(like.side, like.presence is Presence.WAITING, like.hidden or bool(like.alias))
        mustering.add_foes(log, fight, copies, entrance)
