"""Players and the table view go back to the party during a pause, and are told why."""

from campaigns import memory
from campaigns.models import Campaign
from rulebook.table import Status


def paused_names(campaign: Campaign) -> str:
    def read() -> str:
        return ", ".join(campaign.fights.filter(status=Status.PAUSED).order_by("id").values_list("name", flat=True))

    return memory.recall(campaign, memory.Steady("paused"), read)
