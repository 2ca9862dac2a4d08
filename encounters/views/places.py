"""The three pages that have a stage, and how a request says which one it comes from."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import PREVIEW, at_table
from campaigns.audience import Audience
from campaigns.keys import is_key, key_or_blank
from encounters.play.scene import Place
from encounters.stage._own_page import place_of_play
from encounters.stage.drawing import draw_stage
from rulebook.table import Shelf, Status


@at_table
def dashboard(request: HttpRequest, audience: Audience) -> HttpResponse:
    return draw_stage(request, audience, _home(audience))


@at_table
def fight(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    place = _open_to(audience, Place(fight_key=key))
    if place == _home(audience):
        query = f"?{PREVIEW}={key_or_blank(request.GET[PREVIEW])}" if audience.previewing else ""
        return redirect(audience.campaign.get_absolute_url() + query)
    return draw_stage(request, audience, place)


@at_table
def sheet(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    return draw_stage(request, audience, _open_to(audience, Place(sheet_key=key)))


def place_of(request: HttpRequest, audience: Audience) -> Place:
    fight_key, sheet_key = request.GET.get("fight", ""), request.GET.get("sheet", "")
    if not all(is_key(key) for key in (fight_key, sheet_key) if key):
        raise Http404
    if not (fight_key or sheet_key):
        return _home(audience)
    return _open_to(audience, Place(fight_key) if fight_key else Place(sheet_key=sheet_key))


def _home(audience: Audience) -> Place:
    """A GM's dashboard stays with the party. A player's own page goes where the play is."""
    return Place() if audience.is_gm else place_of_play(audience.campaign)


def _open_to(audience: Audience, place: Place) -> Place:
    """Players get no further than the party's sheets and the fights that have begun."""
    campaign = audience.campaign
    if audience.is_gm:
        return place
    if place.fight_key and not campaign.fights.filter(key=place.fight_key).exclude(status=Status.PREPARED).exists():
        raise Http404
    if place.sheet_key and not campaign.characters.filter(key=place.sheet_key, shelf=Shelf.PARTY).exists():
        raise Http404
    return place
