"""Routes are the first thing that a server loads once the models are ready, so the dice are swapped here."""

import os
from datetime import timedelta
from random import Random

from django.http import HttpResponse
from django.urls import path

from boxcars import urls
from boxcars.urls import *  # noqa: F403
from campaigns.models import Campaign
from encounters._discord import outbox, poster, webhook
from encounters.archive import removal
from encounters.play import acting
from rulebook.dice import DrawnDice

drawing = Random(1)
acting.DICE = DrawnDice(drawing.randrange)
webhook.ORIGIN = os.environ.get("DISCORD_STAND_IN", "")  # never the real one
outbox.WAIT, poster.LOOK_SECONDS = timedelta(seconds=1), 0.2


def start_afresh(request):
    for campaign in Campaign.objects.all():
        removal.condemn(campaign, "")
    removal.clear_away()
    drawing.seed(1)
    return HttpResponse()


urlpatterns = [path("start-afresh/", start_afresh), *urls.urlpatterns]
