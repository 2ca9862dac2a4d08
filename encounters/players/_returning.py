"""The pages of "That's me": the player's wait, and the GM's notice."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns import cookies, presence
from campaigns.access import gm_only, invited, signed_in
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.log import writing
from campaigns.models import Campaign
from campaigns.models._seat_requests import SeatRequest
from encounters.players import _seat_requests
from encounters.players.forms import SeatForm
from encounters.views.replies import refused_aloud
from rulebook.refusal import Refusal

COOKIE = "boxcars_asking_"


def token_of(request: HttpRequest, campaign: Campaign) -> str:
    return key_or_blank(request.COOKIES.get(f"{COOKIE}{campaign.id}"))


def request_of(request: HttpRequest, campaign: Campaign) -> SeatRequest | None:
    return _seat_requests.made_by(campaign, token_of(request, campaign))


@invited
def wait(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    if audience.link and request.method == "POST":
        return _ask(request, campaign) if "seat" in request.POST else _withdraw(request, campaign)
    asking = request_of(request, campaign) if audience.link else None
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204) if asking and asking.approved is None else HttpResponseClientRefresh()
    if asking is None:
        if audience.link and token_of(request, campaign):
            messages.warning(request, "Your request is no longer open. You can ask again.")
        return _without_cookie(redirect("join", campaign.id), campaign)
    if not asking.approved:
        return render(request, "players/waiting.html", {"campaign": campaign, "asking": asking})
    response = redirect(campaign)
    cookies.give_seat(response, asking.seat)
    cookies.drop_invite(response, campaign.id)
    return _without_cookie(response, campaign)


def _ask(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The form's one-time key becomes the cookie, so that a double tap asks once."""
    form = SeatForm(request.POST)
    del form.fields["name"]
    try:
        if not (form.is_valid() and (token := key_or_blank(form.cleaned_data["once"]))):
            raise Refusal("That page was out of date. Try again.")
        with writing(campaign, "") as log:
            if (earlier := token_of(request, campaign)) != token:
                _seat_requests.withdraw(log, earlier)
            _seat_requests.ask(log, key_or_blank(request.POST["seat"]), token)
    except Refusal as refused:
        messages.error(request, str(refused))
        return redirect("join", campaign.id)
    response = redirect("seat-wait", campaign.id)
    response.set_cookie(f"{COOKIE}{campaign.id}", token, cookies.INVITE_LIFETIME, httponly=True, samesite="Lax")
    return response


def _withdraw(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with writing(campaign, "") as log:
        _seat_requests.withdraw(log, token_of(request, campaign))
    return _without_cookie(redirect("join", campaign.id), campaign)


def _without_cookie(response: HttpResponse, campaign: Campaign) -> HttpResponse:
    response.delete_cookie(f"{COOKIE}{campaign.id}", samesite="Lax")
    return response


@signed_in
def unanswered(request: HttpRequest, user: User) -> HttpResponse:
    """In all of this GM's campaigns, since they may be on any page."""
    waiting = _seat_requests.current().filter(seat__campaign__gms=user, approved=None).order_by("id")
    rows = [(each, each.seat_id in presence.seats_here(each.seat.campaign)) for each in waiting]
    return render(request, "players/seat_requests.html", {"rows": rows})


@require_POST
@gm_only
def answer(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    try:
        with writing(audience.campaign, audience.name) as log:
            _seat_requests.answer(log, key_or_blank(key), approved=request.POST.get("answer") == "yes")
    except Refusal as refused:
        return refused_aloud(str(refused))
    return HttpResponse(status=204)
