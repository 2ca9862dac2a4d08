"""How long this table takes over an action."""

from dataclasses import dataclass
from itertools import pairwise

from campaigns.models import Campaign, Standing

USUAL_SECONDS = 40
RECENT_ENTRIES = 500
FEWEST_GAPS = 10
# A shorter gap is one press that made two entries, and a longer one is a break.
SHORTEST_GAP, LONGEST_GAP = 2, 600


@dataclass(frozen=True)
class Pace:
    seconds: float = USUAL_SECONDS
    is_own: bool = False

    def minutes(self, actions: int) -> int:
        """Rounded as people would say it."""
        minutes = actions * self.seconds / 60
        return max(round(minutes), 1) if minutes < 45 else 5 * round(minutes / 5)


def pace_of(campaign: Campaign) -> Pace:
    """The mean, since the long turns are part of an evening too."""
    recent = campaign.entries.filter(number__gt=campaign.last_number - RECENT_ENTRIES)
    played = recent.filter(undoable=True, standing=Standing.DONE).exclude(fight_key="").exclude(topic="preparation")
    moments = pairwise(played.order_by("number").values_list("fight_key", "at"))
    gaps = [(later - at).total_seconds() for (fight, at), (other, later) in moments if fight == other]
    gaps = [gap for gap in gaps if SHORTEST_GAP <= gap <= LONGEST_GAP]
    return Pace(sum(gaps) / len(gaps), is_own=True) if len(gaps) >= FEWEST_GAPS else Pace()
