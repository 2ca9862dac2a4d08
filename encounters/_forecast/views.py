"""The forecast, as a page or a dialog, and the glance that other pages show. Each asks again until it is sharp."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event
from msgspec.structs import replace

from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import new_key
from campaigns.log import writing
from encounters._forecast import applying
from encounters._forecast.addresses import query_for, read_aim, read_what_if
from encounters._forecast.choices import Choices
from encounters._forecast.forecaster import FORECASTER
from encounters._forecast.pace import pace_of
from encounters._forecast.picture import Bar, Picture
from encounters._forecast.worker import Failure, Job
from encounters.play.scene import Place, load_scene, running_fight
from rulebook._selfplay.balancing import Aim, Search
from rulebook._selfplay.fights import Style, check_playable, most_actions
from rulebook._selfplay.what_if import Supposing, WhatIf
from rulebook.refusal import Refusal
from rulebook.table import Status


@gm_only
def forecast(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    return _show(request, audience, key, read_what_if(request.GET), read_aim(request.GET))


@require_POST
@gm_only
def apply(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    fight, what_if = get_object_or_404(audience.campaign.fights, key=key), read_what_if(request.GET)
    rest = replace(what_if, more={}, steps={})
    try:
        with writing(audience.campaign, audience.name) as log:
            applying.apply(log, fight, what_if, request.POST.get("seen", ""))
    except Refusal as refusal:
        return _show(request, audience, key, rest, refusal=str(refusal))
    return trigger_client_event(_show(request, audience, key, rest, is_applied=True), "changed")


@gm_only
def glance(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """During a fight every roll would start it again, so then it is only a way in."""
    campaign, supposing = audience.campaign, _supposing(audience, key)
    context: dict[str, Any] = {"campaign_id": campaign.id, "fight_key": key, "tick": new_key()}
    if not (running_fight(campaign) or _obstacle(supposing)):
        context |= _forecast(audience, supposing, WhatIf())
    return render(request, "forecast/glance_now.html", context | {"follows": not running_fight(campaign)})


def _show(
    request: HttpRequest, audience: Audience, key: str, what_if: WhatIf, aim: Aim | None = None, **news: object
) -> HttpResponse:
    supposing = _supposing(audience, key)
    what_if, address = supposing.fitted(what_if), reverse("fight-forecast", args=[audience.campaign.id, key])
    context = {"audience": audience, "fight": supposing.table.fight, "address": address, "tick": new_key(), **news}
    context |= {"again": query_for(what_if, aim), "aim": aim, "obstacle": _obstacle(supposing)}
    if not context["obstacle"]:
        page = f"{audience.name} {key}"
        match aim and FORECASTER.balance(Job(supposing.game.id, supposing.table, what_if, aim), page):
            case Failure(reason):
                context["failure"] = reason
            case Search(tried, found=None):
                context |= {"is_searching": True, "is_working": True, "tried": tried}
            case Search(found=WhatIf() as what_if) as search:
                context |= {"search": search, **_forecast(audience, supposing, what_if, page)}
            case _:
                context |= _forecast(audience, supposing, what_if, page)
        if context.get("picture") and not context["is_working"]:
            context |= _on_enter(supposing, what_if, page)
        context |= _choices(supposing, what_if)
    return render(
        request, "forecast/dialog.html" if request.headers.get("HX-Request") else "forecast/page.html", context
    )


def _supposing(audience: Audience, key: str) -> Supposing:
    return Supposing(audience.campaign.game, load_scene(audience.campaign, Place(key)).table)


def _obstacle(supposing: Supposing) -> str:
    """What no what-if can mend. Foes who are all in reserve can be supposed in."""
    try:
        check_playable(supposing.game, supposing.table)
    except Refusal as refusal:
        is_over = supposing.table.fight is not None and supposing.table.fight.status is Status.ENDED
        return str(refusal) if is_over or not supposing.reserves else ""
    return ""


def _forecast(audience: Audience, supposing: Supposing, what_if: WhatIf, page: str = "") -> dict[str, Any]:
    answer = FORECASTER.forecast(Job(supposing.game.id, supposing.table, what_if), page)
    if isinstance(answer, Failure):
        return {"failure": answer.reason}
    tally = answer.tally
    picture = Picture(supposing, what_if, tally, pace_of(audience.campaign)) if tally.fights else None
    return {"picture": picture, "tally": tally, "is_working": not answer.is_settled}


def _on_enter(supposing: Supposing, what_if: WhatIf, page: str) -> dict[str, Any]:
    """Tactics can matter more than any foe, so a careful forecast is followed by the plain one."""
    if Style.PLAIN in (what_if.heroes, what_if.foes):
        return {}
    plain = replace(what_if, heroes=Style.PLAIN, foes=Style.PLAIN)
    answer = FORECASTER.forecast(Job(supposing.game.id, supposing.table, plain), page)
    if isinstance(answer, Failure):
        return {}
    chance = Bar("", answer.tally.win).percent if answer.tally.fights else None
    return {"on_enter_chance": chance, "on_enter_query": query_for(plain), "is_comparing": not answer.is_settled}


def _choices(supposing: Supposing, what_if: WhatIf) -> dict[str, Any]:
    return {
        "choices": Choices(supposing, what_if),
        "seen": applying.foes_seen(supposing, what_if),
        "care": supposing.game._tactics.CARE,
        "step": supposing.game._measures.steps_say(1),
        "most_actions": most_actions(supposing.table),
    }
