"""What the header of every campaign page needs."""

from django import template
from django.db.models import QuerySet
from django.urls import reverse

from campaigns import presence
from campaigns._inbox import discord_link
from campaigns.audience import Audience
from characters import _vehicles
from characters.models import Character
from encounters.history._news import newest_key
from encounters.play.scene import running_fight
from encounters.stage._versions import version_for

register = template.Library()
register.filter(running_fight)
register.filter(newest_key)
register.filter(discord_link)
register.filter("live_version", version_for)


@register.filter
def live_address(audience: Audience) -> str:
    if audience.link:
        return reverse("link-live", args=[audience.link.token])
    return reverse("live", args=[audience.campaign.id])


@register.filter
def players_here(audience: Audience) -> int:
    return len(presence.seats_here(audience.campaign))


@register.filter
def party_of(audience: Audience) -> QuerySet[Character]:
    return _vehicles.heroes(audience.campaign).order_by("id").only("key", "name", "campaign_id")
