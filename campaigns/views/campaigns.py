from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns._merging import edit_row
from campaigns._once import campaign_for
from campaigns._seniority import is_senior
from campaigns.access import gm_only, signed_in
from campaigns.audience import Audience
from campaigns.forms import CampaignForm, NewCampaignForm
from campaigns.log import as_json
from campaigns.models import Campaign
from campaigns.notes import save_typed_notes
from rulebook.games import GAMES


@signed_in
def home(request: HttpRequest, user: User) -> HttpResponse:
    mine = Campaign.objects.filter(gms=user, ready=True).order_by(F("last_played").desc(nulls_first=True), "-id")
    context = {
        "campaigns": [campaign for campaign in mine if not campaign.archived],
        "archived": [campaign for campaign in mine if campaign.archived],
        "games": GAMES.values(),
    }
    return render(request, "campaigns/home.html", context)


@signed_in
def create(request: HttpRequest, user: User) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form, "games": GAMES.values()})
    game_id, preset = form.cleaned_data["start"].split("/", 1)
    rules = as_json(GAMES[game_id].catalogue.preset(preset))

    def make() -> Campaign:
        campaign = Campaign.objects.create(name=form.cleaned_data["name"], game_id=game_id, rule_settings=rules)
        campaign.gms.add(user)
        return campaign

    return redirect(campaign_for(request, make, form.cleaned_data))


@gm_only
def edit(request: HttpRequest, audience: Audience) -> HttpResponse:
    form = edit_row(audience, CampaignForm, audience.campaign, request.POST or None)
    if not form.is_valid():
        assert isinstance(request.user, User)
        context = {"audience": audience, "form": form, "may_delete": is_senior(audience.campaign, request.user)}
        return render(request, "campaigns/edit.html", context)
    messages.success(request, "Saved.")
    return redirect(audience.campaign)


@require_POST
@gm_only
def archive(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign, archived = audience.campaign, "restore" not in request.POST
    Campaign.objects.filter(id=campaign.id).update(archived=archived)
    messages.success(request, f"{campaign.name} is {'archived' if archived else 'back in play'}.")
    return redirect("home" if archived else campaign)


@require_POST
@gm_only
def save_notes(request: HttpRequest, audience: Audience) -> HttpResponse:
    return save_typed_notes(request, audience, Campaign.objects.filter(id=audience.campaign.id))
