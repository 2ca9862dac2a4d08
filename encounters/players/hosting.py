"""The GM's side: invites, who is at the table, and who else runs it."""

from collections.abc import Iterable

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import presence
from campaigns._seniority import dismiss, may_take_off
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.log import writing
from campaigns.models import LinkKind
from characters import _vehicles
from encounters.players import _seat_requests, seating
from encounters.players.sharing import link_dialog
from rulebook._text import natural_order


@gm_only
def players(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, gms = audience.campaign, _by_name(audience.campaign.gms.filter(is_active=True))
    assert isinstance(request.user, User)
    context = {
        "audience": audience,
        "seats": sorted(campaign.seats.all(), key=lambda seat: natural_order(seat.name)),
        "here": presence.seats_here(campaign),
        "heroes": seating.party(campaign),
        "gms": gms,
        "removable": [gm for gm in gms if len(gms) > 1 and may_take_off(campaign, request.user, gm)],
        "other_gms": _by_name(User.objects.filter(is_active=True).exclude(campaigns=campaign)),
    }
    return render(request, "players/players.html", context)


def _by_name(gms: Iterable[User]) -> list[User]:
    return sorted(gms, key=lambda gm: natural_order(gm.username))


@gm_only
def invite(request: HttpRequest, audience: Audience) -> HttpResponse:
    """Replacing it also retires the codes on printed sheets, which are invites too."""
    campaign = audience.campaign
    if request.method == "POST":
        with writing(campaign, audience.name) as log:
            campaign.links.filter(kind=LinkKind.INVITE).delete()
            _seat_requests.withdraw_all(log)
            if "everyone" in request.POST:
                seating._unseat(log, campaign.seats.all())
    path = seating.link_to(campaign, LinkKind.INVITE).get_absolute_url()
    return link_dialog(request, audience, "invite", path)


@gm_only
def personal_link(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    seat = get_object_or_404(audience.campaign.seats, key=key)
    if request.method == "POST":
        with writing(audience.campaign, audience.name) as log:
            seating.replace_personal_link(log, seat)
        seat.refresh_from_db()
    return link_dialog(request, audience, "personal", seat.get_absolute_url(), seat.name)


@require_POST
@gm_only
def remove(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    with writing(campaign, audience.name) as log:
        for seat in campaign.seats.filter(key=key):
            advice = "To keep them from joining again, replace the invite."
            messages.success(request, f"{seat.name} is removed. Their hero is free, with a new Share link. {advice}")
        seating._unseat(log, campaign.seats.filter(key=key))
    return redirect("players", campaign.id)


@require_POST
@gm_only
def assign(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    with writing(campaign, audience.name) as log:
        hero = get_object_or_404(_vehicles.heroes(campaign), key=key)
        seat = campaign.seats.filter(key=key_or_blank(request.POST.get("seat"))).first()
        seating.assign(log, hero.key, seat)
        seat = seating.players_of(log.campaign).get(hero.key)  # a freed sidekick goes back to its hero's player
    messages.success(request, f"{seat.name} plays {hero.name}." if seat else f"{hero.name} is free.")
    return redirect("players", campaign.id)


@require_POST
@gm_only
def change_gms(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, is_adding = audience.campaign, "add" in request.POST
    name = request.POST.get("add" if is_adding else "remove", "").replace("\0", "")
    user = User.objects.filter(username=name, is_active=True).first()
    assert isinstance(request.user, User)
    with writing(campaign, audience.name):
        if user is None:
            messages.error(request, "No GM has that name.")
        elif is_adding:
            campaign.gms.add(user)
            messages.success(request, f"{name} is now a GM of this campaign.")
        elif not campaign.gms.filter(id=user.id).exists():
            messages.info(request, f"{name} isn't a GM of {campaign.name}.")
        elif not may_take_off(campaign, request.user, user):
            messages.error(request, f"A co-GM can't take {name} off this campaign.")
        elif not campaign.gms.filter(is_active=True).exclude(id=user.id).exists():
            messages.error(request, "A campaign needs at least one GM.")
        elif user == request.user:
            campaign.gms.remove(user)
            messages.success(request, f"{name} is no longer a GM of {campaign.name}.")
        else:
            dismiss(campaign, user)
            advice = "Sheet and table view links are replaced. If they kept the invite or a personal link, replace it."
            messages.success(request, f"{name} is no longer a GM of {campaign.name}. {advice}")
    has_left = not campaign.gms.filter(username=audience.name).exists()
    return redirect("home") if has_left else redirect("players", campaign.id)
