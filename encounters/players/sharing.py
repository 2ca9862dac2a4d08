"""Read-only pages: shared sheets, the party, and the table view."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access import at_table, by_link, dead_link, gm_only
from campaigns.addresses import reach
from campaigns.audience import Audience
from campaigns.log import writing
from campaigns.models import LinkKind
from encounters.players import seating
from encounters.players._table_view import table_view_of
from encounters.stage._full_sheets import full_sheets, party_sheets
from encounters.stage._own_page import place_of_play
from encounters.stage._pauses import paused_names
from encounters.stage.building import Posted, build_stage
from rulebook.table import Shelf


@at_table
def party(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    players = seating.players_of(campaign)
    sheets = [(sheet, players.get(sheet.key)) for sheet in party_sheets(campaign)]
    return render(request, "players/party.html", {"audience": audience, "sheets": sheets})


@gm_only
def print_party(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, reached = audience.campaign, reach(request)
    sheets = [
        (
            sheet,
            ""
            if sheet.is_vehicle
            else reached.origin + seating.link_to(campaign, LinkKind.INVITE, sheet.key).get_absolute_url(),
        )
        for sheet in party_sheets(campaign)
    ]
    return render(request, "players/print.html", {"audience": audience, "sheets": sheets, "reach": reached})


@at_table
def print_sheet(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    characters = audience.campaign.characters.filter(key=key)
    get_object_or_404(characters if audience.is_gm else characters.filter(shelf=Shelf.PARTY))
    [sheet] = full_sheets(audience.campaign, characters, audience.is_gm)
    return render(request, "players/sheet.html", {"audience": audience, "sheet": sheet})


@by_link(LinkKind.SHEET)
def shared_sheet(request: HttpRequest, audience: Audience) -> HttpResponse:
    assert audience.link
    campaign = audience.campaign
    found = full_sheets(campaign, campaign.characters.filter(key=audience.link.character_key, removed=False))
    if not found:
        return dead_link(request)
    return render(request, "players/sheet.html", {"audience": audience, "sheet": found[0]})


@by_link(LinkKind.TABLE)
def table_view(request: HttpRequest, audience: Audience) -> HttpResponse:
    stage = build_stage(audience, place_of_play(audience.campaign), Posted())
    context = {"audience": audience, "stage": stage, "paused": paused_names(audience.campaign)}
    return render(request, "players/table.html", context | {"view": table_view_of(audience, stage)})


@at_table
def share_sheet(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    if not audience.is_gm and (key not in audience.heroes or request.method == "POST"):
        raise PermissionDenied("You can share only your own hero, and only the GM replaces a link.")
    character = get_object_or_404(audience.campaign.characters, key=key)
    return link_dialog(request, audience, "sheet", _path(request, audience, LinkKind.SHEET, key), character.name)


@gm_only
def share_table(request: HttpRequest, audience: Audience) -> HttpResponse:
    return link_dialog(request, audience, "table", _path(request, audience, LinkKind.TABLE))


def link_dialog(request: HttpRequest, audience: Audience, template: str, path: str, name: str = "") -> HttpResponse:
    reached = reach(request) if audience.is_gm else None
    url = reached.origin + path if reached else request.build_absolute_uri(path)
    context = {"audience": audience, "reach": reached, "path": path, "url": url, "name": name}
    return render(request, f"players/dialogs/{template}.html", context)


def _path(request: HttpRequest, audience: Audience, kind: LinkKind, character_key: str = "") -> str:
    """Posting replaces the link."""
    if request.method == "POST":
        with writing(audience.campaign, audience.name) as log:
            log.campaign.links.filter(kind=kind, character_key=character_key).delete()
    return seating.link_to(audience.campaign, kind, character_key).get_absolute_url()
