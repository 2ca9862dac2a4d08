from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns._once import key_for
from campaigns._signals import edited
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import writing
from characters.models import Character
from characters.storage import copy_of, create_characters, load_sheet, load_sheets, unused_name
from rulebook._text import natural_order
from rulebook.table import Shelf

_SEARCHED = 500  # characters of a description. The page itself does the searching.


@gm_only
def roster(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    game, rules = campaign.game, campaign.rules
    listed = campaign.characters.filter(removed=False, shelf__in=[Shelf.PARTY, Shelf.BESTIARY])
    retired = set(listed.filter(retired=True).values_list("key", flat=True))
    descriptions = dict(listed.values_list("key", "description"))
    shelves: dict[str, list[object]] = {"party": [], "bestiary": [], "retired": []}
    sheets = [stored.sheet for stored in load_sheets(campaign, listed).values()]
    for sheet in sorted(sheets, key=lambda sheet: natural_order("" if sheet.is_hero else sheet.name)):
        shelf = shelves["retired" if sheet.key in retired else sheet.shelf]
        shelf.append((sheet, game.summary(sheet, rules), descriptions.get(sheet.key, "")[:_SEARCHED]))
    return render(request, "characters/roster.html", {"audience": audience, **shelves})


@require_POST
@gm_only
def duplicate(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign, character = audience.campaign, find_character(audience, key)
    shelf = Shelf.PARTY if character.is_hero else Shelf.BESTIARY
    with writing(campaign, audience.name):
        name = unused_name(character.name, campaign.characters.filter(shelf=shelf).values_list("name", flat=True))
        sheet = campaign.game.fresh(load_sheet(campaign, character))
        copy = copy_of(character, sheet, name, shelf)
        copy.sheet.key = key_for(request)
        if not campaign.characters.filter(key=copy.sheet.key).exists():
            create_characters(campaign, [copy])
    return redirect("sheet-edit", campaign.id, copy.sheet.key)


@require_POST
@gm_only
def retire(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    character, retired = find_character(audience, key), "restore" not in request.POST
    with writing(audience.campaign, audience.name) as log:
        Character.objects.filter(id=character.id).update(retired=retired)
        edited.send(Character, log=log)
    messages.success(request, f"{character.name} is {'retired' if retired else 'back'}.")
    return redirect("roster", audience.campaign.id)


@require_POST
@gm_only
def remove(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """Only flagged, because the log and past fights mention it."""
    character = find_character(audience, key)
    with writing(audience.campaign, audience.name) as log:
        Character.objects.filter(id=character.id).update(removed=True)
        edited.send(Character, log=log)
    messages.success(request, f"{character.name} is removed.")
    return redirect("roster", audience.campaign.id)


def find_character(audience: Audience, key: str) -> Character:
    return get_object_or_404(audience.campaign.characters, key=key)
