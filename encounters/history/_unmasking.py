"""Lifting a foe's secrets from a fight's report, which lists it when it has no card or menu any more."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaigns.access import gm_only
from campaigns.audience import Audience
from encounters.history.reading import begun_fights
from encounters.models import Fight
from encounters.play.acting import Order, perform
from encounters.play.scene import Place, load_scene
from encounters.views.replies import REFUSED
from encounters.visibility import sight_of
from rulebook.fights import Conceal
from rulebook.refusal import Refusal


@dataclass(frozen=True)
class Mask:
    key: str
    hidden: bool
    alias: str


def masks_in(fight: Fight) -> list[Mask]:
    return [
        Mask(*row) for row in fight.combatants.exclude(hidden=False, alias="").values_list("key", "hidden", "alias")
    ]


@gm_only
@require_POST
def unmask(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    """Each button names its secret, so a second press can't lift the other one."""
    place = Place(get_object_or_404(begun_fights(sight_of(audience)), key=key).key)
    fighter = load_scene(audience.campaign, place).table.fighters.get(request.POST.get("who", ""))
    if fighter is None:
        raise Http404
    now = Conceal(who=fighter.key, hidden=fighter.hidden, alias=fighter.alias, ask_first=fighter.ask_first)
    lifted = {"hidden": replace(now, hidden=False), "alias": replace(now, alias="")}.get(
        request.POST.get("lift", ""), now
    )
    try:
        if lifted != now:
            perform(audience, place, Order(lifted))
    except Refusal as refusal:
        context = {"title": "Nothing was revealed", "advice": str(refusal)}
        return render(request, "errors/error.html", context, status=REFUSED)
    return redirect("history-fight", audience.campaign.id, key)
