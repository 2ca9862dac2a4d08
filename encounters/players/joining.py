"""From a link to a seat and a hero."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import cookies
from campaigns._merging import edit_row
from campaigns.access import at_table, by_link, invited, opens_a_seat
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.log import Log, writing
from campaigns.models import Campaign, LinkKind, Seat
from characters.models import Character
from characters.views.editor import make_character
from encounters.players import _returning, _seat_requests, seating
from encounters.players.forms import OwnTextsForm, SeatForm
from encounters.views.replies import REFUSED, done
from rulebook._text import natural_order
from rulebook.refusal import Refusal
from rulebook.table import Shelf

NEW_HERO = "+"  # in place of a hero's key


@by_link(LinkKind.INVITE)
def open_invite(request: HttpRequest, audience: Audience) -> HttpResponse:
    """Trades the token for a cookie, so that it leaves the address bar. Nothing is stored or used up."""
    assert audience.link
    response = redirect("join", audience.campaign.id)
    cookies.give_invite(response, audience.link)
    return response


@opens_a_seat
def open_personal_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It takes a press, so that following a link never swaps someone's seat unasked."""
    if request.method != "POST":
        return render(request, "players/personal_link.html", {"seat": seat})
    response = redirect(seat.campaign)
    cookies.give_seat(response, seat)
    return response


@invited
def join(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, seat = audience.campaign, audience.seat
    if audience.is_gm or audience.previewing:
        messages.info(request, "This browser is signed in as the GM, so it takes no seat. This is what players see.")
        return redirect(f"{campaign.get_absolute_url()}?as=")
    if not seat and request.method == "GET" and _returning.request_of(request, campaign):
        return redirect("seat-wait", campaign.id)
    invite = cookies.invite_of(request, campaign.id)
    heroes = seating.party(campaign)
    printed = [hero for hero in heroes if invite and hero.key == invite.character_key]
    offered = [hero for hero in printed if not hero.seat]
    if seat and not offered and seating.heroes_of(seat).exists():
        return redirect(campaign)
    form, refusal = SeatForm(request.POST or None), ""
    if request.method == "POST" and (seat or form.is_valid()):
        try:
            return _sit_down(request, audience, form)
        except Refusal as refused:
            refusal = str(refused)
    players = [] if seat else _players(campaign, heroes, printed)
    form.fields["name"].widget.attrs["autofocus"] = not players  # a phone's keyboard would cover them
    context = {
        "campaign": campaign,
        "joiner": audience,  # as `audience` it would bring the campaign's header, whose links need a seat
        "seat": seat,
        "players": players,
        "form": form,
        "refusal": refusal,
        "heroes": offered or sorted(heroes, key=lambda hero: hero.seat is not None),
        "may_make": campaign.players_roll and not offered,
        "new_hero": NEW_HERO,
    }
    return render(request, "players/join.html", context, status=REFUSED if request.method == "POST" else 200)


def _players(campaign: Campaign, heroes: list[seating.Hero], printed: list[seating.Hero]) -> list[tuple[Seat, str]]:
    """Each with the names of their heroes. Whoever plays the hero on a printed sheet comes first."""
    likely = [hero.seat for hero in printed]
    seats = sorted(campaign.seats.all(), key=lambda seat: (seat not in likely, natural_order(seat.name)))
    return [(seat, ", ".join(hero.name for hero in heroes if hero.seat == seat)) for seat in seats]


def _sit_down(request: HttpRequest, audience: Audience, form: SeatForm) -> HttpResponse:
    campaign, choice = audience.campaign, request.POST.get("hero", "")
    with writing(campaign, audience.name) as log:
        _seat_requests.withdraw(log, _returning.token_of(request, campaign))
        seat = audience.seat or seating.take_seat(log, form.cleaned_data["name"], form.cleaned_data["once"])
        if hero_key := key_or_blank(choice):
            seating.claim(log, seat, hero_key)
    response = redirect("own-hero-new", campaign.id) if choice == NEW_HERO else redirect(campaign)
    cookies.give_seat(response, seat)
    cookies.drop_invite(response, campaign.id)
    return response


@at_table
def make_hero(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, seat = audience.campaign, audience.seat
    if audience.is_gm:
        return redirect("hero-new", campaign.id)
    _must_be_allowed_to_edit(audience)
    if seat and seating.heroes_of(seat).exists():
        return redirect(campaign)

    def keep(log: Log, hero: Character) -> None:
        assert seat  # a preview posts nothing
        seating.claim(log, seat, hero.key)

    texts = OwnTextsForm(request.POST or None)
    return make_character(request, audience, Shelf.PARTY, texts, keep) or redirect(campaign)


@at_table
def edit_texts(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    if not audience.is_gm:
        _must_be_allowed_to_edit(audience)
        if key not in audience.heroes:
            raise PermissionDenied("You can edit only your own hero.")
    character = get_object_or_404(audience.campaign.characters, key=key)
    form = edit_row(audience, OwnTextsForm, character, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"character": character, "form": form}
        return render(request, "players/dialogs/texts.html", context, status=REFUSED if form.errors else 200)
    return done()


def _must_be_allowed_to_edit(audience: Audience) -> None:
    if not audience.campaign.players_roll:
        raise PermissionDenied("In this campaign, players only watch.")
