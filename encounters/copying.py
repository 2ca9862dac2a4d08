"""Fresh copies of fights and campaigns, to be played again."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns._pictures.storing import copy_pictures, in_use
from campaigns.models import Campaign
from campaigns.models._revisions import store_revision
from characters.models import Character
from characters.storage import copy_of, create_characters, load_sheets, unused_name
from encounters.models import Fight
from encounters.mustering import create_fight, seat
from encounters.play.scene import Place, load_scene, table_in
from rulebook.fights import Start
from rulebook.table import AnyTable, Fighter, Presence, Shelf, Status

COPIED_SETTINGS = (
    *("game_id", "rule_settings", "written_rules", "notes"),
    *("players_roll", "players_see_numbers", "players_see_odds", "look", "cover"),
)


def duplicate_fight(campaign: Campaign, fight: Fight, key: str = "") -> Fight:
    heroes = {hero.key: hero for hero in campaign.characters.filter(shelf=Shelf.PARTY, retired=False, removed=False)}
    name = unused_name(fight.name, campaign.fights.filter(removed=False).values_list("name", flat=True))
    return _copy_fight(fight, campaign, name, heroes, key)


@transaction.atomic
def copy_fresh(source: Campaign) -> Campaign:
    """Healed characters, unplayed fights, unshown handouts and no log."""
    name = unused_name(source.name, Campaign.objects.filter(gms__in=source.gms.all()).values_list("name", flat=True))
    campaign = Campaign.objects.create(name=name, **{field: getattr(source, field) for field in COPIED_SETTINGS})
    store_revision(campaign, source.rules.revision)
    campaign.gms.set(source.gms.all())
    copy_pictures(source, campaign, in_use(source).values_list("key", flat=True))
    for handout in source.handouts.order_by("id"):
        campaign.handouts.create(title=handout.title, text=handout.text, picture=handout.picture)
    for page in source.pages.order_by("id"):
        campaign.pages.create(key=page.key, text=page.text)
    kept = source.characters.filter(shelf__in=[Shelf.PARTY, Shelf.BESTIARY], removed=False).order_by("id")
    sheets, originals = load_sheets(source, kept), list(kept)
    fresh = [copy_of(old, source.game.fresh(sheets[old.key].sheet), old.name, Shelf(old.shelf)) for old in originals]
    pairs = list(zip(originals, create_characters(campaign, fresh), strict=True))
    campaign.characters.filter(key__in=[new.key for old, new in pairs if old.retired]).update(retired=True)
    heroes = {old.key: new for old, new in pairs if old.is_hero and not old.retired}
    for fight in source.fights.filter(removed=False).order_by("id"):
        _copy_fight(fight, campaign, fight.name, heroes)
    return campaign


def _copy_fight(source: Fight, campaign: Campaign, name: str, heroes: Mapping[str, Character], key: str = "") -> Fight:
    game, table = campaign.game, load_scene(source.campaign, Place(source.key)).table
    assert table.fight is not None
    opening = _opening(source, table)
    own_plan = _plan_of(opening.fight, {})
    fight = create_fight(campaign, name, source.notes, key, table.fight.keeps_order, table.fight.abilities, own_plan)
    fight.backdrop = source.backdrop
    fight.save(update_fields=["backdrop"])
    characters = {each.key: each for each in source.campaign.characters.filter(key__in=table.sheets)}
    cast = []
    for plan in _as_planned(opening.fighters, table.fighters).values():
        who, sheet = heroes.get(plan.key), table.sheets[plan.key]
        if not sheet.is_hero:
            copy = copy_of(characters[plan.key], game.fresh(sheet), sheet.name, Shelf.FIGHT)
            [who] = create_characters(campaign, [copy])
        if who:
            cast.append((who, plan))
    seats, keys = (
        [],
        {
            plan.key: who.key
            for who, plan in cast
            if plan.key in opening.fighters and opening.fighters[plan.key].presence is not Presence.ABSENT
        },
    )
    for who, plan in cast:
        as_shown = {field: getattr(plan, field) for field in ("side", "position", "hidden", "alias", "ask_first")}
        as_shown |= _plan_of(plan, keys) if plan.key in keys else {}
        seats.append((who, game.fighter_type(key=who.key, presence=plan.presence, **as_shown)))
    seat(fight, seats)
    return fight


def _plan_of(piece: Any, keys: Mapping[str, str]) -> dict[str, Any]:
    """What else its game lets a GM prepare, such as seats. `keys` are those of the copies, by their originals'."""
    plan = {name: getattr(piece, name) for name in piece._PLAN}
    for name in plan.keys() & piece.POINTERS:
        held = plan[name]
        plan[name] = sorted(keys[key] for key in held if key in keys) if isinstance(held, list) else keys.get(held, "")
    return plan


def _opening(fight: Fight, now: AnyTable) -> AnyTable:
    campaign = fight.campaign
    starts = campaign.entries.filter(fight_key=fight.key, kind=Start.KIND).exclude(standing="undone")
    start = None if fight.status == Status.PREPARED else starts.order_by("number").first()
    return table_in(start.snapshot, campaign.game, campaign.rules) if start else now


def _as_planned(opening: Mapping[str, Fighter], now: Mapping[str, Fighter]) -> dict[str, Fighter]:
    """The fighters as they stood when it began. Those who came later wait as reinforcements."""
    planned = {key: fighter for key, fighter in opening.items() if fighter.presence is not Presence.ABSENT}
    for key, fighter in now.items():
        if key not in planned and fighter.presence is not Presence.ABSENT:
            planned[key] = fighter.copy()
            planned[key].presence = Presence.WAITING
    return planned
