"""The stage as HTML, on whichever page it stands."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from markupsafe import Markup

from campaigns import memory, sessions
from campaigns.audience import Audience
from characters import _vehicles
from characters.models import Character
from encounters.play.scene import Place, Scene
from encounters.stage._full_sheets import motto_in
from encounters.stage._own_page import own_page
from encounters.stage._proposals import waiting_for_gm
from encounters.stage._talents import facts_of
from encounters.stage.building import Posted, Stage, build_stage
from encounters.stage.templating import ENGINE
from rulebook.table import Status

LISTED = (Status.RUNNING, Status.PAUSED, Status.PREPARED)


def draw_stage(
    request: HttpRequest, audience: Audience, place: Place, posted: Posted | None = None, status: int = 200
) -> HttpResponse:
    """The whole page for a visit, and only the stage for a request from that page."""
    posted = replace(posted or Posted(), room=_room(request) if audience.is_gm else 0)
    follows_play = not audience.is_gm and (place == Place() or _is_from_home(request))
    stage = build_stage(audience, place, posted, follows_play)
    title, html = _drawn(audience, stage, request)
    if request.headers.get("HX-Request"):
        return HttpResponse(html, status=status)
    around = {"audience": audience, "title": title, "stage": Markup(html)}
    return render(
        request, "players/own.html" if stage.follows_play else "encounters/staged.html", around, status=status
    )


def own_stage(audience: Audience, place: Place, posted: Posted) -> str:
    """A player's, for a stream to send."""
    _, html = _drawn(audience, build_stage(audience, place, posted, follows_play=True))
    return html


def _drawn(audience: Audience, stage: Stage, request: HttpRequest | None = None) -> tuple[str, str]:
    """Its title and its HTML."""
    page, context = _surroundings(audience, stage)
    proposals = waiting_for_gm(stage.scene, bool(context.get("latecomers"))) if audience.is_gm else ()
    shared = {"audience": audience, "campaign": audience.campaign, "stage": stage, "proposals": proposals}
    return context["title"], render_to_string(f"stage/{page}.jinja", shared | context, request, using=ENGINE)


def _room(request: HttpRequest) -> int:
    """As `static/js/room.js` last measured it."""
    told = request.COOKIES.get("room", "")
    return int(told) if len(told) <= 3 and told.isdecimal() else 0


def _is_from_home(request: HttpRequest) -> bool:
    is_named = request.resolver_match and "key" in request.resolver_match.kwargs
    return not (is_named or request.GET.get("fight") or request.GET.get("sheet"))


def _surroundings(audience: Audience, stage: Stage) -> tuple[str, dict[str, Any]]:
    """Which page it is, with its title and what else it shows."""
    campaign, table, key = audience.campaign, stage.table, stage.scene.place.sheet_key
    if stage.follows_play:
        own = own_page(audience, stage)
        return "own", {"title": own.title, "own": own}
    if table.fight:
        return "fight", {"title": table.fight.name, "latecomers": _latecomers(stage.scene)}
    if key:
        facts = facts_of(campaign.game, campaign.rules, table.sheets[key], audience.is_gm)
        character = Character.objects.get(campaign=campaign, key=key)
        return "sheet", {
            "title": table.sheets[key].name,
            "character": character,
            "motto": motto_in(character.description),
            "facts": facts,
            "offered": [fact.talent.version for fact in facts if fact.talent and fact.talent.offer],
            "menu": tuple(campaign.game.menu(table, key, stage.viewer)),
        }
    fights = campaign.fights.filter(removed=False, status__in=LISTED).only("key", "name", "status", "campaign_id")
    is_in_session = sessions.is_under_way(campaign, timezone.now())
    return "dashboard", {
        "title": "Dashboard",
        "fights": sorted(fights, key=lambda fight: (LISTED.index(Status(fight.status)), fight.id)),
        "session": campaign.session if is_in_session else None,
        "last_session": None if is_in_session else campaign.sessions.order_by("number").last(),
    }


def _latecomers(scene: Scene) -> list[tuple[str, str]]:
    """The keys and names of heroes who have never been in this fight. One who was sent out of it isn't late."""

    def read() -> list[tuple[str, str]]:
        return list(_vehicles.heroes(scene.campaign).order_by("id").values_list("key", "name"))

    party = memory.recall(scene.campaign, memory.Steady("party names"), read)
    return [(key, name) for key, name in party if key not in scene.table.fighters]
