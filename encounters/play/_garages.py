"""A vehicle of the party is in one fight at a time. Its seats and gaps would contradict each other in two."""

from django.db.models import QuerySet

from campaigns.models import Campaign
from encounters.models import Combatant
from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.table import AnyTable, Presence, Status

_UNDER_WAY = (Status.RUNNING, Status.PAUSED)
_TAKING_PART = (Presence.IN, Presence.WAITING)


def elsewhere(campaign: Campaign, fight_id: int) -> QuerySet[Combatant]:
    """Everyone in another fight that is under way."""
    found = Combatant.objects.filter(fight__campaign=campaign, fight__status__in=_UNDER_WAY, presence__in=_TAKING_PART)
    return found.exclude(fight_id=fight_id)


def refuse_a_second_fight(campaign: Campaign, fight_id: int, before: AnyTable, after: AnyTable) -> None:
    """Of a vehicle that has just joined this one, or whose fight has just begun."""
    if not (after.fight and before.fight):
        return
    begins = after.fight.status in _UNDER_WAY and before.fight.status not in _UNDER_WAY
    here = [key for key in after._garage if after.sheets[key].is_hero and after.fighters[key].presence in _TAKING_PART]
    if new := [key for key in here if begins or before.fighters[key].presence not in _TAKING_PART]:
        for key, name in elsewhere(campaign, fight_id).filter(key__in=new).values_list("key", "fight__name")[:1]:
            raise Refusal(say("{} is in “{}”. Take it out of that fight, or end it, first.", after.sheets[key], name))
