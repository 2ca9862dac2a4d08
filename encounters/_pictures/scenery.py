"""A campaign's look and cover, and a fight's backdrop."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns._merging import merged
from campaigns._pictures.looks import LOOKS
from campaigns.access import gm_only
from campaigns.audience import Audience
from campaigns.log import writing
from campaigns.models import Campaign
from encounters._pictures.forms import BackdropForm, LookForm, save_changes
from encounters.views.replies import REFUSED, done


@gm_only
def look(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = audience.campaign
    if request.method == "POST":
        with writing(campaign, audience.name) as log:
            form = save_changes(log, LookForm, Campaign.objects.get(id=campaign.id), request.POST)
    else:
        form = merged(LookForm(campaign, campaign))
    if form.is_valid():
        messages.success(request, "Saved.")
        return redirect(campaign)
    return render(request, "pictures/look.html", {"audience": audience, "form": form, "looks": LOOKS.items()})


@gm_only
def backdrop(request: HttpRequest, audience: Audience, key: str) -> HttpResponse:
    campaign = audience.campaign
    if request.method == "POST":
        with writing(campaign, audience.name) as log:
            form = save_changes(log, BackdropForm, get_object_or_404(campaign.fights, key=key), request.POST)
    else:
        form = merged(BackdropForm(campaign, get_object_or_404(campaign.fights, key=key)))
    if form.is_valid():
        return done()
    context = {"audience": audience, "form": form}
    return render(request, "pictures/backdrop.html", context, status=REFUSED if form.errors else 200)
