"""Who was in a fight during one part of it, found by taking its later comings and goings back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import msgspec
from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign, Standing
from encounters.history.reading import Party
from rulebook.changes import Change, Holder
from rulebook.table import HEROES, Presence, Status


class Move(NamedTuple):
    """A change of someone's presence or side, or of the fight's status."""

    number: int
    session_id: int | None
    change: Change


@dataclass(frozen=True)
class Stretch:
    """All of a game session or, between sessions, the entries from one number to another."""

    session_id: int | None
    first: int
    last: int

    def holds(self, move: Move) -> bool:
        return move.session_id == self.session_id if self.session_id else self.first <= move.number <= self.last

    def precedes(self, move: Move) -> bool:
        return move.number > self.last and not self.holds(move)


_FIELDS = ("presence", "side", "status")


def moves_in(campaign: Campaign, fight_keys: Collection[str]) -> dict[str, list[Move]]:
    """By fight, oldest first. An amended entry counts, since its amendment holds only the net change."""
    entries = campaign.entries.filter(fight_key__in=fight_keys).exclude(standing=Standing.UNDONE)
    entries = entries.exclude(topic__in=["preparation", "undo"]).alias(text=Cast("changes_data", TextField()))
    entries = entries.filter(Q(*(Q(text__contains=f'"{field}"') for field in _FIELDS), _connector=Q.OR))
    moves: dict[str, list[Move]] = {key: [] for key in fight_keys}
    rows = entries.order_by().values_list("number", "session_id", "fight_key", "changes_data")
    for number, session_id, fight_key, changes in sorted(rows):
        for change in msgspec.convert(changes, list[Change]):
            if change.holder is not Holder.SHEET and change.field in _FIELDS:
                moves[fight_key].append(Move(number, session_id, change))
    return moves


def end_of(moves: Sequence[Move]) -> int | None:
    """The number of the entry that ended the fight."""
    return next((m.number for m in moves if m.change.field == "status" and m.change.after == Status.ENDED), None)


def parties_during(stretch: Stretch, parties: Sequence[Party], moves: Sequence[Move]) -> list[Party]:
    """`parties` are as they stand today. Each member goes on the side that they had when the stretch closed."""
    members = {member.key: member for party in parties for member in party.members}
    departed = set()
    for move in reversed(moves):
        change, member = move.change, members.get(move.change.key)
        if member and stretch.precedes(move):
            then = {"side": change.before} if change.field == "side" else {"left": change.before != Presence.IN}
            members[member.key] = replace(member, **then)
        elif stretch.holds(move) and change.field == "presence" and change.before == Presence.IN:
            departed.add(change.key)
    sides: dict[str, Party] = {HEROES: Party(HEROES, [])}
    for member in members.values():
        if not member.left or member.key in departed:
            sides.setdefault(member.side, Party(member.side, [])).members.append(member)
    return [party for party in sides.values() if party.members]
