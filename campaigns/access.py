"""Finding who is asking. Every view states who may use it with one of these decorators."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import BigAutoField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from campaigns import cookies
from campaigns.audience import Audience, Role, link_holder, previewed, seated
from campaigns.keys import key_or_blank
from campaigns.models import Campaign, Link, LinkKind, Seat

P = ParamSpec("P")
View = Callable[..., HttpResponseBase]
AnyView = TypeVar("AnyView", bound=Callable[..., Any])

PREVIEW = "as"  # in a GM's query: the key of the hero whose player they look through
REDRAW = "play-preview"  # the one route that is posted to and changes nothing


class Access(Enum):
    PUBLIC = "anyone"
    LINK = "whoever holds the link"
    INVITED = "the campaign's GMs and players, and whoever holds its invite"
    SIGNED_IN = "any GM"
    OWNER = "the owner"
    TABLE = "the campaign's GMs and players"
    GM = "the campaign's GMs"


def public(view: AnyView) -> AnyView:
    return _stated(view, Access.PUBLIC)


def signed_in(view: Callable[Concatenate[HttpRequest, User, P], HttpResponseBase]) -> View:
    return _with_account(view, Access.SIGNED_IN)


def owner_only(view: Callable[Concatenate[HttpRequest, User, P], HttpResponseBase]) -> View:
    return _with_account(view, Access.OWNER)


def gm_only(view: Callable[Concatenate[HttpRequest, Audience, P], HttpResponseBase]) -> View:
    return _in_campaign(view, Access.GM)


def at_table(view: Callable[Concatenate[HttpRequest, Audience, P], HttpResponseBase]) -> View:
    return _in_campaign(view, Access.TABLE)


def invited(view: Callable[Concatenate[HttpRequest, Audience, P], HttpResponseBase]) -> View:
    """Someone who holds an invite and has no seat yet arrives as a spectator."""
    return _in_campaign(view, Access.INVITED)


def by_link(*kinds: LinkKind) -> Callable[[Callable[[HttpRequest, Audience], HttpResponseBase]], View]:
    """Its holder is a spectator, whatever else they are: a GM's own browser may be what the TV shows."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
            links = Link.objects.select_related("campaign").filter(kind__in=kinds, campaign__ready=True)
            link = links.filter(token=token).first()
            return _private(view(request, link_holder(link)) if link else dead_link(request))

        return _stated(guarded, Access.LINK)

    return decorate


def opens_a_seat(view: Callable[[HttpRequest, Seat], HttpResponseBase]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        seat = Seat.objects.select_related("campaign").filter(token=token).first()
        return _private(view(request, seat) if seat else dead_link(request))

    return _stated(guarded, Access.LINK)


def dead_link(request: HttpRequest) -> HttpResponse:
    context = {"title": "That link no longer works", "advice": "It may have been replaced. Ask the GM for a new one."}
    return render(request, "errors/error.html", context, status=410)


def _with_account(view: View, access: Access) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            return _sign_in_first(request)
        if access is Access.OWNER and not request.user.is_superuser:
            raise PermissionDenied("Only the owner of this server can.")
        return _private(view(request, request.user, *args, **kwargs))

    return _stated(guarded, access)


def _in_campaign(view: View, access: Access) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
        if campaign_id > BigAutoField.MAX_BIGINT:  # SQLite would raise, where it should find nothing
            raise Http404
        audience = _audience(request, campaign_id, access)
        if audience is None:
            return _sign_in_first(request)
        if audience.previewing:
            return _private(_in_preview(view, access, request, audience, kwargs))
        if access is Access.GM and not audience.is_gm:
            raise PermissionDenied("Only the GM can.")
        response = view(request, audience, **kwargs)
        if audience.seat and "HX-Request" not in request.headers:
            cookies.give_seat(response, audience.seat)
        return _private(response)

    return _stated(guarded, access)


def _audience(request: HttpRequest, campaign_id: int, access: Access) -> Audience | None:
    user = request.user if isinstance(request.user, User) else None
    if user and (campaign := Campaign.objects.filter(id=campaign_id, gms=user.pk, ready=True).first()):
        if PREVIEW in request.GET:
            return previewed(campaign, key_or_blank(request.GET[PREVIEW]))
        return Audience(campaign, Role.GM, user.username)
    if seat := cookies.seat_of(request, campaign_id):
        return seated(seat.campaign, seat)
    if access is Access.INVITED and (invite := cookies.invite_of(request, campaign_id)):
        return link_holder(invite)
    if cookies.had_seat(request, campaign_id):
        raise PermissionDenied("This device no longer has a seat here. Ask the GM for a new link.")
    if user:
        raise Http404
    if access is Access.INVITED:
        raise PermissionDenied("Open the GM's newest invite, in a browser that accepts cookies.")
    return None


def _in_preview(
    view: View, access: Access, request: HttpRequest, audience: Audience, kwargs: dict[str, Any]
) -> HttpResponseBase:
    if request.method == "POST" and not (request.resolver_match and request.resolver_match.url_name == REDRAW):
        raise PermissionDenied("This is only a preview, so nothing was changed.")
    try:
        if access is not Access.GM:
            return view(request, audience, **kwargs)
    except Http404:
        pass
    return render(request, "players/not_for_players.html", {"audience": audience}, status=403)


def _sign_in_first(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):
        advice = "You are signed out. Sign in again in another tab, then reload this one."
        return HttpResponse(advice, status=401, content_type="text/plain")
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def _private(response: HttpResponseBase) -> HttpResponseBase:
    """Only a picture may be kept, and only by the browser that asked for it."""
    if not response.get("Content-Type", "").startswith("image/"):
        response["Cache-Control"] = "no-store"
    return response


def _stated(view: AnyView, access: Access) -> AnyView:
    vars(view)["access"] = access
    return view
