"""What the GM's pages and the player's have in common."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from campaigns._once import key_for
from campaigns.audience import Audience
from campaigns.keys import key_or_blank, new_key
from campaigns.log import Log, writing
from campaigns.models import Campaign
from encounters._abilities.forms import AbilityForm
from encounters._abilities.giving import shelf_for
from encounters._abilities.holders import Holder
from encounters._abilities.talents import lines_of, shown_talents
from encounters.play.scene import Place
from encounters.stage.building import query_for
from encounters.views.replies import REFUSED
from rulebook.refusal import Refusal


def act_on_press(request: HttpRequest, audience: Audience, press: Callable[[Log, str], None]) -> str:
    """Runs `press` with the dialog's one-time key, if a button was pressed in it. Returns why that was refused."""
    if request.method == "POST":
        once = key_or_blank(request.POST.get("once"))
        try:
            with writing(audience.campaign, audience.name) as log:
                if not log.has(once):
                    press(log, once)
        except Refusal as refusal:
            return str(refusal)
    return ""


def save_on_post(
    request: HttpRequest,
    audience: Audience,
    form_for: Callable[[Campaign], AbilityForm],
    save: Callable[[Log, AbilityForm, str], None],
) -> AbilityForm:
    """Runs `save` with the page's one-time key. The form that comes back is valid only if it has been saved."""
    if not request.POST:
        return form_for(audience.campaign)
    try:
        with writing(audience.campaign, audience.name) as log:
            form = form_for(log.campaign)
            if form.is_valid() and not log.has(once := key_for(request, form.rule.name, form.rule.text, form.part)):
                save(log, form, once)
    except Refusal as refusal:
        form.add_error("text", str(refusal))
    return form


def dialog(
    request: HttpRequest, audience: Audience, holder: Holder, template: str, error: str, **context: Any
) -> HttpResponse:
    """It stays open after a change, and the stage behind it redraws."""
    context |= {"audience": audience, "holder": holder, "shelf": shelf_for(holder), "once": new_key()}
    context |= {"errors": [error] if error else [], "query": query_for(_opened_from(request))}
    talents = shown_talents(holder)
    offered = [talent for talent in talents.values() if talent.offer and talent.key not in context.get("waiting", ())]
    context |= {"talents": talents, "offered": offered, "lines": lines_of(holder)}
    context["part"] = request.POST.get("part", "")
    response = render(request, f"abilities/{template}.html", context, status=REFUSED if error else 200)
    return trigger_client_event(response, "changed") if request.method == "POST" else response


def way_back(request: HttpRequest, audience: Audience) -> str:
    place, campaign = _opened_from(request), audience.campaign
    if place.fight_key:
        return reverse("fight", args=[campaign.id, place.fight_key])
    return reverse("sheet", args=[campaign.id, place.sheet_key]) if place.sheet_key else campaign.get_absolute_url()


def _opened_from(request: HttpRequest) -> Place:
    return Place(key_or_blank(request.GET.get("fight")), key_or_blank(request.GET.get("sheet")))
