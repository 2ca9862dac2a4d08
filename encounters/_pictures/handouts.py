"""Showing the table a picture or a passage, and finding it again."""

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns._merging import merged
from campaigns._pictures import handouts
from campaigns.access import at_table, gm_only
from campaigns.audience import Audience
from campaigns.keys import key_or_blank
from campaigns.log import writing
from campaigns.models._pictures import Handout
from encounters._pictures.forms import HandoutForm, save_changes
from encounters._pictures_seen import Shown, pictures_for
from encounters.views.replies import REFUSED, done, refused_aloud

AT_HAND = 6  # in the Show dialog
CHANGES = {
    "show": handouts.put_up,
    "take-down": handouts.take_down,
    "take-back": handouts.take_back,
    "delete": handouts.delete,
}


@at_table
def listing(request: HttpRequest, audience: Audience) -> HttpResponse:
    context = {"audience": audience, "handouts": _with_addresses(audience, _open_to(audience))}
    return render(request, "pictures/handouts.html", context)


@at_table
def view(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    handout = get_object_or_404(_open_to(audience), key=key)
    context = {"audience": audience, "handout": handout, "shown": pictures_for(audience).shown(handout)}
    return render(request, "pictures/viewer.html", context)


@gm_only
def create(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    if request.method != "POST":
        title, text, picture = (request.GET.get(name, "") for name in ("title", "text", "picture"))
        draft = Handout(title=title, text=text, picture=key_or_blank(picture))
        return _dialog(request, audience, HandoutForm(campaign, draft))
    with writing(campaign, audience.name) as log:
        form = HandoutForm(campaign, Handout(), request.POST)
        if form.is_valid():
            content = (form.cleaned_data[name] for name in ("title", "text", "picture"))
            (handouts.prepare if "later" in request.POST else handouts.show)(log, *content)
    return done() if form.is_valid() else _dialog(request, audience, form)


@gm_only
def edit(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    if request.method != "POST":
        return _dialog(request, audience, merged(HandoutForm(campaign, get_object_or_404(campaign.handouts, key=key))))
    with writing(campaign, audience.name) as log:
        form = save_changes(log, HandoutForm, get_object_or_404(campaign.handouts, key=key), request.POST)
    return done() if form.is_valid() else _dialog(request, audience, form)


@require_POST
@gm_only
def change(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    wanted = CHANGES.get(request.POST.get("do", ""))
    if wanted is None:
        return refused_aloud("That can't be done to a handout.")
    with writing(audience.campaign, audience.name) as log:
        wanted(log, get_object_or_404(log.campaign.handouts, key=key))
    return done()


def _dialog(request: HttpRequest, audience: Audience, form: HandoutForm) -> HttpResponse:
    at_hand = _open_to(audience)[:AT_HAND] if form.instance.pk is None else Handout.objects.none()
    context = {"audience": audience, "form": form, "at_hand": _with_addresses(audience, at_hand)}
    return render(request, "pictures/show.html", context, status=REFUSED if form.errors else 200)


def _open_to(audience: Audience) -> QuerySet[Handout]:
    """Those that wait to be shown, in the order of their making, and then the latest shown."""
    every = audience.campaign.handouts.order_by(F("shown").desc(nulls_first=True), "id")
    return every if audience.is_gm else every.exclude(shown=None)


def _with_addresses(audience: Audience, listed: QuerySet[Handout]) -> list[tuple[Handout, Shown]]:
    pictures = pictures_for(audience)
    return [(handout, pictures.shown(handout)) for handout in listed]
