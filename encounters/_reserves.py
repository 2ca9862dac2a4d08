"""Those who fought and were then sent to wait in reserve. Unlike other reinforcements, the players have met them."""

import msgspec
from django.db.models import Q, QuerySet

from campaigns import memory
from campaigns.models import Campaign, Standing
from encounters.models import Combatant
from rulebook.changes import Change
from rulebook.fights import Leave
from rulebook.table import Presence, Status

OUT_OF_SIGHT = (Presence.WAITING, Presence.ABSENT)


def withdrawn(campaign: Campaign) -> frozenset[int]:
    """The ids of their rows."""
    return memory.recall(campaign, memory.Steady("withdrawn"), lambda: _read(campaign))


def who_fought(campaign: Campaign) -> QuerySet[Combatant]:
    """Everyone who has been in a fight that has begun."""
    seen = ~Q(presence__in=OUT_OF_SIGHT) | Q(id__in=withdrawn(campaign))
    return Combatant.objects.filter(seen, fight__campaign=campaign).exclude(fight__status=Status.PREPARED)


def _read(campaign: Campaign) -> frozenset[int]:
    unseen = Combatant.objects.filter(fight__campaign=campaign, presence__in=OUT_OF_SIGHT)
    ids = {(fight_key, key): row_id for fight_key, key, row_id in unseen.values_list("fight__key", "key", "id")}
    leavings = campaign.entries.filter(
        fight_key__in={fight_key for fight_key, _ in ids}, kind=Leave.KIND, topic=Leave.TOPIC, standing=Standing.DONE
    )
    return frozenset(
        ids[fight_key, change.key]
        for fight_key, changes in leavings.order_by().values_list("fight_key", "changes_data")
        for change in msgspec.convert(changes, list[Change])
        if (change.field, change.before) == ("presence", Presence.IN) and (fight_key, change.key) in ids
    )
