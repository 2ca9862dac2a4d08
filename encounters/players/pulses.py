"""Which version each live page should show, and who may still be told."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from campaigns import memory, presence, statements
from campaigns._inbox import inbox_of
from campaigns.audience import Audience, Role, seated
from campaigns.models import Campaign, Link, LinkKind, Seat
from encounters.players._seat_requests import unanswered_keys
from encounters.stage._versions import version_for

TRIES = 3


@dataclass(frozen=True)
class Pulse:
    version: str
    here: int | None  # how many players, for a GM
    audience: Audience = field(compare=False)  # as it stood at that version
    asking: str = ""  # the requests for a seat that wait for a GM
    inbox: str = ""


def pulse_for(audience: Audience) -> Pulse:
    for _ in range(TRIES):
        if version := version_for(audience):
            break
        campaign = Campaign.objects.get(id=audience.campaign.id)
        audience = seated(campaign, audience.seat) if audience.seat else replace(audience, campaign=campaign)
    here = len(presence.seats_here(audience.campaign)) if audience.is_gm else None
    asking = unanswered_keys(audience.campaign) if audience.is_gm or audience.previewing else ""
    return Pulse(version, here, audience, asking, inbox_of(audience).digest)


def read_pulses(campaign_id: int, tickets: frozenset[str]) -> dict[str, Pulse]:
    """A ticket is a seat's or a link's token, or a GM's id. Those that have been withdrawn get no pulse."""
    campaign = statements.row(Campaign, id=campaign_id)
    audiences = _audiences(campaign) if campaign else ()
    return {ticket: pulse_for(audience) for ticket, audience in audiences if ticket in tickets}


def _audiences(campaign: Campaign) -> Iterator[tuple[str, Audience]]:
    gms, seats, links = memory.recall(campaign, memory.Steady("tickets"), lambda: _holders(campaign))
    for user_id in gms:
        yield str(user_id), Audience(campaign, Role.GM, "")
    for seat in seats:
        yield seat.token, seated(campaign, seat)
    for link in links:
        yield link.token, Audience(campaign, Role.SPECTATOR, "", link=link)


def _holders(campaign: Campaign) -> tuple[list[int], list[Seat], list[Link]]:
    gms = list(campaign.gms.filter(is_active=True).values_list("id", flat=True))
    return gms, list(campaign.seats.all()), list(campaign.links.exclude(kind=LinkKind.INVITE))
