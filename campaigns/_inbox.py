"""What waits for one person, whichever page they are on: private notes and, for a GM, trouble with Discord."""

import hashlib
from dataclasses import dataclass

from campaigns import memory
from campaigns.audience import Audience
from campaigns.models import Campaign
from campaigns.models._remote import DiscordLink, PrivateNote


@dataclass(frozen=True)
class Inbox:
    notes: tuple[PrivateNote, ...] = ()  # unread
    problem: str = ""

    @property
    def digest(self) -> str:
        """For a pulse. Blank if nothing waits."""
        if not (self.notes or self.problem):
            return ""
        return hashlib.sha256(repr(([note.key for note in self.notes], self.problem)).encode()).hexdigest()[:12]


def inbox_of(audience: Audience) -> Inbox:
    campaign, seat = audience.campaign, audience.seat
    if seat:
        return Inbox(tuple(note for note in _unread(campaign) if note.seat_id == seat.id and not note.is_for_gm))
    if not audience.is_gm:
        return Inbox()
    link = discord_link(campaign)
    problem = link.problem if link and not link.is_problem_seen else ""
    return Inbox(tuple(note for note in _unread(campaign) if note.is_for_gm), problem)


def discord_link(campaign: Campaign) -> DiscordLink | None:
    """Good for its choices and its problem, which change only inside `writing`."""

    def read() -> DiscordLink | None:
        return DiscordLink.objects.filter(campaign=campaign).first()

    return memory.recall(campaign, memory.Steady("discord link"), read)


def _unread(campaign: Campaign) -> tuple[PrivateNote, ...]:
    def read() -> tuple[PrivateNote, ...]:
        unread = PrivateNote.objects.filter(seat__campaign=campaign, is_read=False)
        return tuple(unread.select_related("seat").defer("text").order_by("id"))

    return memory.recall(campaign, memory.Steady("unread notes"), read)
