"""Finding the last roll, and the table as it stood before it."""

from collections.abc import Callable

import msgspec
from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, Standing
from campaigns.models._revisions import load_rules
from encounters.play._held_abilities import as_noted
from encounters.play.scene import Place
from rulebook.action import Action
from rulebook.changes import Conflict, apply, reverse
from rulebook.game import Game
from rulebook.refusal import Refusal
from rulebook.table import AnyTable

MOST_UNSEEN = 50


def undo_stack(campaign: Campaign, place: Place) -> QuerySet[Entry]:
    """Newest first. Each fight has its own, and there is one more for everything outside fights."""
    entries = campaign.entries.filter(fight_key=place.fight_key, undoable=True)
    return entries.exclude(standing=Standing.UNDONE).order_by("-number")


def is_roll(entry: Entry) -> bool:
    return entry.undoable and bool(entry.progress_data and entry.progress_data.get("thrown"))


def top_roll(campaign: Campaign, place: Place, key: str, sees: Callable[[Entry], object] = bool) -> Entry:
    """Later entries don't count if the amender can't see them and they changed nobody in the roll."""
    stack = undo_stack(campaign, place)
    roll = stack.filter(key=key).first()
    if roll and is_roll(roll):
        cast, later = roll.cast_keys.split(), stack.filter(number__gt=roll.number)[:MOST_UNSEEN]
        passed = [entry for entry in later if not sees(entry) and all(c.key not in cast for c in entry.changes)]
        if len(passed) == len(later) < MOST_UNSEEN:
            return roll
    raise Refusal("Only the last roll can be amended, and something has happened since that one.")


def action_of(entry: Entry, game: Game) -> Action | None:
    """None if it isn't an action, or is one that today's rules can no longer read."""
    try:
        return msgspec.convert(entry.action_data, game.actions[entry.kind])
    except (KeyError, msgspec.ValidationError):
        return None


def table_before(entry: Entry, now: AnyTable) -> AnyTable:
    """Before the roll was first made, however often it has been amended, with that time's rules and abilities."""
    table = now.copy()
    table.rules = load_rules(entry.campaign, entry.rule_settings)
    while True:
        try:
            apply(table, reverse(entry.changes))
        except Conflict as conflict:
            raise Refusal("That roll can't be amended: what it changed has been changed again since.") from conflict
        if entry.refers_to is None:
            return as_noted(table, entry.progress)
        entry = Entry.objects.get(campaign_id=entry.campaign_id, number=entry.refers_to)
