"""Vehicles are kept on the same shelves as characters. These tell them apart without loading a sheet."""

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from characters.models import Character
from characters.storage import on_shelf
from rulebook.table import _VEHICLE, Shelf

# A game without kinds lacks the key, and a comparison with it would be neither true nor false.
IS_VEHICLE = Q(traits__has_key="kind", traits__kind=_VEHICLE)


def heroes(campaign: Campaign) -> QuerySet[Character]:
    """The party, less its vehicles."""
    return on_shelf(campaign, Shelf.PARTY).exclude(IS_VEHICLE)


def party_vehicles(campaign: Campaign) -> QuerySet[Character]:
    return on_shelf(campaign, Shelf.PARTY).filter(IS_VEHICLE)


def vehicle_keys(campaign: Campaign) -> frozenset[str]:
    """On every shelf."""
    rows = campaign.characters.filter(IS_VEHICLE)
    return frozenset(rows.values_list("key", flat=True) if campaign.game.has_vehicles else ())
