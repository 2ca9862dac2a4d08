"""After an ordinary roll in a fight, its writer knows the new state, and saves every page from reading it back."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns import memory
from campaigns.models import Campaign, Entry
from encounters.play.scene import Scene
from encounters.visibility import SeenEntry, Sight
from rulebook.changes import Change, Holder
from rulebook.table import AnyTable

WINDOW = 30
# The play values from which no steady reading is made. A change to any other has everything read again, so one that
# is missing here costs a few queries and can't show a stale page.
_SAFE = {
    Holder.SHEET: {
        *("counters", "conditions", "effects", "uses", "habits", "reminders", "call"),
        *("rating", "current", "sides", "used", "lucky_shots", "questing_dice", "earned", "health", "standing"),
        *("light", "dark", "easings", "mishaps", "setbacks", "complications"),
        *("place", "load", "wounds", "marks", "state", "fortune", "mooks", "named_attacks", "condition_points"),
    },
    Holder.FIGHTER: {
        *("side", "position", "turns", "target", "fate", "ask_first", "effects", "uses"),
        *("acted_in", "cliche", "leader", "vengeance", "former_leader", "fell_beside", "dropped_out"),
        *("free_spent", "inappropriate", "tactical", "quirks_invoked", "light_closed"),
        *("sequence", "initiative", "shot", "carry", "late", "weapon", "fired", "reload_due", "declared", "lost"),
        *("vehicle", "driver", "near", "chase_points", "dented", "stopped", "in_crash", "arranged"),
    },
    Holder.FIGHT: {"keeps_order", "round", "turn", "free_dice", "harm", "team_proposals", "sequence", "heroes_evade"},
    Holder.PARTY: {"counters"},
}


@dataclass(frozen=True)
class Recent:
    """An entry near the top of a fight's log. It is read afresh whenever what is hidden may have changed."""

    entry: Entry
    _sightings: dict[bool, SeenEntry | None] = field(default_factory=dict)

    def seen_by(self, sight: Sight) -> SeenEntry | None:
        """Everyone who isn't a GM sees the same."""
        is_gm = sight.audience.is_gm
        if is_gm not in self._sightings:
            self._sightings[is_gm] = sight.entry(self.entry)
        return self._sightings[is_gm]


def newest_in_fight(campaign: Campaign, fight_key: str) -> tuple[Recent, ...]:
    def read() -> tuple[Recent, ...]:
        entries = campaign.entries.filter(fight_key=fight_key).defer("snapshot", "search_text", "changes_data")
        return tuple(map(Recent, entries.order_by("-number")[:WINDOW]))

    return memory.recall(campaign, ("newest", fight_key), read)


def carry_over(campaign: Campaign, before: dict[Hashable, Any], scene: Scene, after: AnyTable, entry: Entry) -> None:
    """`entry` and its changes must be all that has been written since the readings in `before`."""
    if not entry.fight_key or entry.refers_to or not all(map(_is_safe, entry.changes)):
        return
    if entry.number != campaign.last_number:  # a fight was mended after it
        return
    carried: dict[Hashable, Any] = {name: value for name, value in before.items() if isinstance(name, memory.Steady)}
    stored = {key: replace(each, sheet=after.sheets[key]) for key, each in scene.stored.items()}
    carried[scene.place] = replace(scene, table=after, stored=stored)
    if (newest := before.get(("newest", entry.fight_key))) is not None:
        carried["newest", entry.fight_key] = (Recent(entry), *newest[: WINDOW - 1])
    memory.remember(campaign, carried)


def _is_safe(change: Change) -> bool:
    return change.field in _SAFE.get(change.holder, ())
