"""The newest entries of a place, and what can still be done about them."""

from dataclasses import dataclass
from itertools import islice

from django.db.models import QuerySet
from msgspec import Struct

from campaigns import memory
from campaigns.models import Entry, Standing
from encounters.play.amending import action_of, is_roll, undo_stack
from encounters.play.carrying import WINDOW, newest_in_fight
from encounters.play.scene import Scene
from encounters.play.undoing import next_redo
from encounters.visibility import SeenEntry, Sight
from rulebook import _any_dice
from rulebook.board import Offer
from rulebook.table import AnyTable
from rulebook.viewer import Viewer

LENGTH = 15


class LogItem(Struct, frozen=True):
    seen: SeenEntry
    can_undo_to: bool = False
    can_amend: bool = False
    can_reveal: bool = False
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class RecentLog:
    items: list[LogItem]
    undo: Entry | None = None
    redo: Entry | None = None


def recent_log(scene: Scene, sight: Sight, table: AnyTable, viewer: Viewer) -> RecentLog:
    newest = newest_seen(scene, sight)
    entries = [entry for entry, _ in newest]
    stack = [
        e for e in entries if e.undoable and e.standing != Standing.UNDONE and e.fight_key == scene.place.fight_key
    ]
    top = stack[0] if stack and not scene.place.sheet_key else _top(scene, sight)
    if scene.place.sheet_key:  # undoing further back would reach rolls that this page doesn't show
        stack = [entry for entry in stack if entry == top]
        top = top if stack else None
    below_top = {entry.key for entry in stack if entry != top} if viewer.gm else ()
    top_key = top and top.key
    items = [
        LogItem(
            seen,
            can_undo_to=entry.key in below_top,
            can_amend=viewer.gm and entry.key == top_key and is_roll(entry),
            can_reveal=viewer.gm and entry.secret and (is_roll(entry) or entry.kind in ("note", _any_dice.KIND)),
            offers=tuple(follow_ups(entry, scene, table, viewer)) if entry.key == top_key else (),
        )
        for entry, seen in newest
    ]
    if not viewer.gm:
        return RecentLog(items)
    may_redo = any(entry.kind == "undo" for entry in entries)
    return RecentLog(items, top, next_redo(scene.campaign, scene.place) if may_redo else None)


def follow_ups(entry: Entry, scene: Scene, table: AnyTable, viewer: Viewer) -> list[Offer]:
    game = scene.campaign.game
    action = action_of(entry, game)
    if action is None or (entry.secret and not viewer.gm):
        return []
    return game.follow_ups(table, action, entry.story, viewer)


def newest_seen(scene: Scene, sight: Sight) -> list[tuple[Entry, SeenEntry]]:
    """Everyone who isn't a GM sees the same log, so one reading serves them all."""

    def read() -> list[tuple[Entry, SeenEntry]]:
        if scene.place.fight_key:
            window = newest_in_fight(scene.campaign, scene.place.fight_key)
            found = list(islice(((each.entry, seen) for each in window if (seen := each.seen_by(sight))), LENGTH))
            if len(found) == LENGTH or len(window) < WINDOW:
                return found
        return sight.newest(_entries_of(scene), LENGTH)

    return memory.recall(scene.campaign, ("log", scene.place, sight.audience.is_gm), read)


def _top(scene: Scene, sight: Sight) -> Entry | None:
    return next((entry for entry, _ in sight.newest(undo_stack(scene.campaign, scene.place), 1)), None)


def _entries_of(scene: Scene) -> QuerySet[Entry]:
    place, entries = scene.place, scene.campaign.entries
    here = entries.filter(fight_key=place.fight_key) if place.fight_key else entries.exclude(topic="preparation")
    return here.filter(cast_keys__contains=place.sheet_key) if place.sheet_key else here
