"""Campaigns that come with fights in them: the examples, and fresh copies."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns._once import campaign_for
from campaigns.access import gm_only, signed_in
from campaigns.audience import Audience
from encounters.copying import copy_fresh
from encounters.examples import EXAMPLES, _create_with_art
from rulebook.table import Status


@require_POST
@signed_in
def add_example(request: HttpRequest, user: User, example_id: str) -> HttpResponse:
    if example_id not in EXAMPLES:
        raise Http404
    campaign = campaign_for(request, lambda: _create_with_art(user, *EXAMPLES[example_id]))
    return redirect(campaign.fights.exclude(status=Status.ENDED).order_by("id").first() or campaign)


@require_POST
@gm_only
def copy(request: HttpRequest, audience: Audience) -> HttpResponse:
    campaign = campaign_for(request, lambda: copy_fresh(audience.campaign))
    messages.success(request, "This is the fresh copy: everyone is healed, no fight is played, and the log is empty.")
    return redirect(campaign)
