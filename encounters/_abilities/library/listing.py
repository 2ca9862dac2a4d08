"""The library's page, and what one press does there."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec import structs

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import writing
from campaigns.models import Campaign
from characters._library import library_of
from encounters._abilities.holders import Owner, names_of, owners_by_rule
from encounters._abilities.library import keeping
from encounters._abilities.library.gathering import finds, gather
from encounters._rule_editor.editor import language_of
from encounters.stage._abilities import trouble_with
from encounters.views.replies import refused_aloud
from rulebook._worded import WordedRule
from rulebook.refusal import Refusal
from rulebook.sentences._talents import as_written, has_only_known_words
from rulebook.table import Shelf, _Talent


class Row(NamedTuple):
    entry: WordedRule
    numbers: str
    trouble: str
    owners: list[Owner]
    offer: str  # the rule that its text would make


@gm_only
def show(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    language_of(campaign)
    library, owners = library_of(campaign), owners_by_rule(campaign)
    rows = [
        Row(
            *(entry, library.numbers_in_words(entry), trouble_with(campaign.game, campaign.rules, entry)),
            *(owners[key], _as_written(campaign, entry, owners[key])),
        )
        for key, entry in library.entries.items()
    ]
    found = [(find, library.numbers_in_words(find.entry)) for find in finds(campaign)]
    context = {"audience": audience, "rows": rows, "finds": found, "has_weapons": library.listing(is_weapon=True)}
    return render(request, "library/list.html", context)


@gm_only
@require_POST
def add_found(request: HttpRequest, audience: Audience) -> HttpResponse:
    language_of(audience.campaign)
    try:
        with writing(audience.campaign, audience.name) as log:
            find = next((each for each in finds(log.campaign) if each.id == request.POST.get("find")), None)
            if find is None:
                raise Refusal("That is in the library already, or has been edited. Reload the page.")
            gather(log, find)
    except Refusal as refusal:
        return refused_aloud(str(refusal))
    return redirect("library", audience.campaign.id)


@gm_only
@require_POST
def play_as_written(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    try:
        with writing(audience.campaign, audience.name) as log:
            entry, owners = library_of(log.campaign).entries.get(key), owners_by_rule(log.campaign)[key]
            offer = _as_written(log.campaign, entry, owners) if entry else ""
            if not (entry and offer and offer.split() == request.POST.get("rule", "").split()):
                raise Refusal("That has been edited meanwhile. Reload the page.")
            keeping.save_entry(log, structs.replace(entry, text=offer))
    except Refusal as refusal:
        return refused_aloud(str(refusal))
    return redirect("library", audience.campaign.id)


@gm_only
@require_POST
def delete(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    try:
        with writing(audience.campaign, audience.name) as log:
            entry, owners = library_of(log.campaign).entries.get(key), owners_by_rule(log.campaign)[key]
            if entry:
                keeping.delete(log, entry)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        kept = f" It stays with {names_of(owners)}, as their own." if owners else ""
        messages.success(request, f"“{entry.name}” is deleted from the library.{kept}" if entry else keeping.GONE)
    return redirect("library", audience.campaign.id)


def _as_written(campaign: Campaign, entry: WordedRule, owners: list[Owner]) -> str:
    """The rule that its text makes, at its price, if it has none yet."""
    language, rules = language_of(campaign), campaign.rules
    if entry.text or not has_only_known_words(language, entry.about):
        return ""
    shelf = Shelf.BESTIARY if all(owner.is_foe for owner in owners) else Shelf.PARTY
    sheet = campaign.game.blank_sheet(entry.key, shelf, rules)
    library_of(campaign).give(sheet, entry, new_key)
    return as_written(language, rules, sheet, next(iter(sheet._talents), _Talent(key="", text=entry.about)))
