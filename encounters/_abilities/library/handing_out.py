"""The dialog in which one entry is given to anyone, or taken back."""

from functools import partial
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank, new_key
from campaigns.log import Log
from campaigns.models import Campaign
from characters._library import library_of
from characters.storage import load_sheets
from encounters._abilities import giving
from encounters._abilities.holders import CharacterHolder, Spot, find_holder, owners_by_rule
from encounters._abilities.library import keeping
from encounters._abilities.pages import act_on_press
from encounters.models import Combatant
from encounters.views.replies import REFUSED, refused_aloud
from rulebook._text import natural_order
from rulebook._worded import WordedRule, name_key
from rulebook.table import Presence, Shelf, Status


class Taker(NamedTuple):
    key: str
    name: str
    has_it: bool
    has_own: bool = False  # a line by its name, which would become the library's


@gm_only
def show(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    error = act_on_press(request, audience, partial(_press, key, request.POST))
    errors = [error] if error else []
    entry = library_of(campaign).entries.get(key)
    if entry is None:
        return refused_aloud(keeping.GONE)
    context = {"entry": entry, "groups": _takers(campaign, entry), "errors": errors, "once": new_key()}
    response = render(request, "library/give.html", context, status=REFUSED if errors else 200)
    return trigger_client_event(response, "library-changed") if request.method == "POST" else response


def _press(key: str, posted: QueryDict, log: Log, once: str) -> None:
    entry = library_of(log.campaign).entries.get(key)
    if entry is None:
        return
    holder = find_holder(log.campaign, key_or_blank(posted.get("give") or posted.get("take")) or new_key())
    if "give" in posted:
        giving.give(log, holder, Spot(key), once)
    elif isinstance(holder, CharacterHolder):
        keeping.take(log, holder, entry, once)
    else:
        holder.change(log, remove=Spot(key), once=once)


def _takers(campaign: Campaign, entry: WordedRule) -> list[tuple[str, list[Taker]]]:
    have = {owner.key for owner in owners_by_rule(campaign)[entry.key]}
    listing = library_of(campaign).listing(entry.is_weapon)
    fights = list(campaign.fights.filter(removed=False).exclude(status=Status.ENDED).order_by("-id"))
    seats = Combatant.objects.filter(fight__in=fights).exclude(presence=Presence.ABSENT)
    fight_of = dict(seats.values_list("key", "fight__key"))
    characters = campaign.characters.filter(~Q(shelf=Shelf.FIGHT) | Q(key__in=list(fight_of)), removed=False)
    places: dict[str, list[Taker]] = {}
    for key, stored in load_sheets(campaign, characters.filter(Q(retired=False) | Q(key__in=have))).items():
        sheet = stored.sheet
        has_own = (
            any(name_key(line.name) == name_key(entry.name) for line in listing.lines(sheet)) if listing else False
        )
        place = fight_of[key] if sheet.shelf is Shelf.FIGHT else sheet.shelf
        places.setdefault(place, []).append(Taker(key, sheet.name, key in have, has_own))
    groups = [("The party", places.get(Shelf.PARTY, []))]
    for fight in fights:
        whole = [] if entry.is_weapon else [Taker(fight.key, "Everyone in this fight", fight.key in have)]
        groups.append((fight.name, [*places.get(fight.key, []), *whole]))
    groups.append(("Bestiary", sorted(places.get(Shelf.BESTIARY, []), key=lambda foe: natural_order(foe.name))))
    return [(title, takers) for title, takers in groups if takers]
