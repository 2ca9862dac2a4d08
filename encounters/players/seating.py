"""Seats, the heroes that they play, and links. The functions that take a log run under the campaign's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import presence
from campaigns.log import Log, writing
from campaigns.models import Campaign, Link, LinkKind, Seat
from campaigns.models.seats import new_token
from characters import _vehicles
from characters.models import Character
from characters.storage import load_sheets, on_shelf
from rulebook.refusal import Refusal
from rulebook.table import Shelf

MOST_SEATS = 50


@dataclass(frozen=True)
class Hero:
    key: str
    name: str
    summary: str
    seat: Seat | None


def players_of(campaign: Campaign) -> dict[str, Seat]:
    """By hero's key."""
    seats = campaign.seats.in_bulk()
    return {key: seats[seat_id] for key, seat_id in presence.claims(campaign) if seat_id in seats}


def party(campaign: Campaign) -> list[Hero]:
    seats = players_of(campaign)
    return [
        Hero(key, stored.sheet.name, campaign.game.summary(stored.sheet, campaign.rules), seats.get(key))
        for key, stored in load_sheets(campaign, _vehicles.heroes(campaign)).items()
    ]


def heroes_of(seat: Seat) -> QuerySet[Character]:
    return on_shelf(seat.campaign, Shelf.PARTY).filter(key__in=seat.claims.values("hero_key"))


def take_seat(log: Log, name: str, once: str) -> Seat:
    campaign = log.campaign
    if earlier := campaign.seats.filter(once=once).first():
        return earlier
    players = list(campaign.seats.values_list("name", flat=True))
    if len(players) >= MOST_SEATS:
        raise Refusal(f"A campaign seats at most {MOST_SEATS} players. Ask the GM to make room.")
    if name.casefold() in map(str.casefold, players):
        raise Refusal("Someone here has that name. If it's you, press “That's me” beside it.", "name")
    if name.casefold() in map(str.casefold, campaign.gms.values_list("username", flat=True)):
        raise Refusal("A GM here has that name. Choose another.", "name")
    return campaign.seats.create(name=name, once=once, last_seen=timezone.now())


def claim(log: Log, seat: Seat, hero_key: str) -> None:
    campaign = log.campaign
    if not _vehicles.heroes(campaign).filter(key=hero_key).exists():
        raise Refusal("That hero isn't in the party any more.")
    holder = players_of(campaign).get(hero_key)
    if holder is None:
        campaign.claims.create(hero_key=hero_key, seat=seat)
    elif holder != seat:
        raise Refusal(f"{holder.name} plays that hero already.")


def assign(log: Log, hero_key: str, seat: Seat | None) -> None:
    with _retiring_sheet_links(log):
        log.campaign.claims.filter(hero_key=hero_key).delete()
        if seat:
            log.campaign.claims.create(hero_key=hero_key, seat=seat)


def _unseat(log: Log, seats: QuerySet[Seat]) -> None:
    with _retiring_sheet_links(log):
        seats.delete()


def replace_personal_link(log: Log, seat: Seat) -> None:
    log.campaign.seats.filter(id=seat.id).update(token=new_token(), once="", last_seen=None)
    seat.requests.all().delete()  # or a device that was let in could fetch the new token
    played = [key for key, seat_id in presence.claims(log.campaign) if seat_id == seat.id]
    log.campaign.links.filter(kind=LinkKind.SHEET, character_key__in=played).delete()  # a lost phone has them too


def link_to(campaign: Campaign, kind: LinkKind, character_key: str = "") -> Link:
    """Made when it is first asked for, so deleting one replaces it."""
    if link := campaign.links.filter(kind=kind, character_key=character_key).first():
        return link
    with writing(campaign, ""):
        return campaign.links.get_or_create(kind=kind, character_key=character_key)[0]


@contextmanager
def _retiring_sheet_links(log: Log) -> Iterator[None]:
    """Whoever plays a hero can get its Share link, so the link goes when they stop playing it."""
    before = set(presence.claims(log.campaign))
    yield
    given_up = [key for key, _ in before.difference(presence.claims(log.campaign))]
    log.campaign.links.filter(kind=LinkKind.SHEET, character_key__in=given_up).delete()
