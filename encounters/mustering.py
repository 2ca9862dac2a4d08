"""Making fights and putting characters into them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import structs

from campaigns.keys import new_key
from campaigns.log import Log, as_json
from campaigns.models import Campaign
from characters import _vehicles
from characters.models import Character
from characters.storage import NewCharacter, copy_of, create_characters, load_sheet, unused_name
from encounters.models import Combatant, Fight
from encounters.play.acting import Order, perform_locked
from encounters.play.scene import Place
from rulebook import limits
from rulebook.fights import Join
from rulebook.refusal import Refusal
from rulebook.table import FOES, HEROES, Fighter, Presence, Shelf


@dataclass(frozen=True)
class Entrance:
    """How newcomers enter a fight."""

    side: str = FOES
    waiting: bool = False
    hidden: bool = False
    once: str = ""


def create_fight(
    campaign: Campaign,
    name: str,
    notes: str = "",
    key: str = "",
    keeps_order: bool = True,
    abilities: tuple[str, ...] = (),
    _plan: Mapping[str, object] | None = None,
) -> Fight:
    piece = campaign.game.fight_type(key=key or new_key(), name=name, keeps_order=keeps_order, abilities=abilities)
    piece = structs.replace(piece, **_plan or {})
    return campaign.fights.create(
        key=piece.key, name=name, notes=notes, initial=as_json(piece), **Fight.play_columns(piece)
    )


def prepare_fight(campaign: Campaign, name: str, notes: str = "", key: str = "") -> Fight:
    """A new fight, with the heroes in it. Their vehicles come only when they are called for."""
    fight = create_fight(campaign, name, notes, key)
    party = _vehicles.heroes(campaign).order_by("id")[: limits.COMBATANTS]
    fighter_type = campaign.game.fighter_type
    seat(fight, [(hero, fighter_type(key=hero.key, side=HEROES, position=n)) for n, hero in enumerate(party)])
    return fight


def seat(fight: Fight, fighters: Sequence[tuple[Character, Fighter]]) -> None:
    Combatant.objects.bulk_create(
        Combatant(fight=fight, character=who, key=who.key, initial=as_json(fighter), **Combatant.play_columns(fighter))
        for who, fighter in fighters
    )


def add_foes(log: Log, fight: Fight, foes: Sequence[NewCharacter], entrance: Entrance) -> None:
    """Each becomes a character of this fight alone, under a name that nobody else in it has."""
    if len(foes) > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")
    taken = list(fight.combatants.exclude(presence=Presence.ABSENT).values_list("character__name", flat=True))
    copies = []
    for foe in foes:
        sheet = foe.sheet.copy()
        sheet.key, sheet.shelf, sheet.name = new_key(), Shelf.FIGHT, unused_name(sheet.name or "Foe", taken)
        taken.append(sheet.name)
        copies.append(NewCharacter(sheet, foe.description, foe.notes, foe.gm_notes, foe.portrait))
    _join(log, fight, create_characters(log.campaign, copies), entrance)


def add_from_bestiary(log: Log, fight: Fight, foe: Character, count: int, entrance: Entrance) -> None:
    copy = copy_of(foe, load_sheet(log.campaign, foe), foe.name, Shelf.FIGHT)
    add_foes(log, fight, [copy] * count, entrance)


def add_heroes(log: Log, fight: Fight, heroes: Sequence[Character], once: str = "") -> None:
    _join(log, fight, heroes, Entrance(HEROES, once=once))


def _join(log: Log, fight: Fight, characters: Sequence[Character], entrance: Entrance) -> None:
    """They are seated as absent and then join, so that the joining is logged and can be undone."""
    seated = set(fight.combatants.values_list("key", flat=True))
    fighter_type = log.campaign.game.fighter_type
    absent = [
        (who, fighter_type(key=who.key, side=entrance.side, hidden=entrance.hidden, presence=Presence.ABSENT))
        for who in characters
        if who.key not in seated
    ]
    seat(fight, absent)
    join = Join(who=tuple(who.key for who in characters), waiting=entrance.waiting)
    perform_locked(log, Place(fight.key), Order(join, once=entrance.once))
