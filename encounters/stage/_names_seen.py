"""Tells the GM when players know a foe by another number, so that "I shoot Sniper" can't be misheard."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.audience import Audience, Role
from encounters.visibility import sight_of
from rulebook.board import Badge, Card, Tone
from rulebook.table import AnyTable, Presence


def has_secrets(table: AnyTable) -> bool:
    return any(each.hidden or each.alias or each.presence is Presence.WAITING for each in table.fighters.values())


def with_names_seen(cards: Sequence[Card], audience: Audience, table: AnyTable) -> Sequence[Card]:
    if not (audience.is_gm and has_secrets(table)):
        return cards
    seen = dict(sight_of(Audience(audience.campaign, Role.SPECTATOR, ""))._renumbered)
    # As a warning, which a folded card keeps.
    tags = {key: Badge(f"Seen as {name}", Tone.WARN) for key, name in seen.items()}
    return [replace(card, tags=(*card.tags, tags[card.key])) if card.key in tags else card for card in cards]
