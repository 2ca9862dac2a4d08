"""A fight, step by step. No rule runs: the steps are the log's snapshots and changes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise

import msgspec
from django.db.models import QuerySet

from campaigns.log import as_json
from campaigns.models import Campaign, Entry, Standing
from campaigns.models._revisions import load_rules
from encounters.history._defeats import defeated_in
from encounters.history.upsets import may_be_retried
from encounters.play.scene import table_in
from encounters.stage.cards import Side, columns, shown_card
from encounters.visibility import SeenEntry, Sight
from rulebook.board import Board
from rulebook.changes import Change, Conflict, Holder, apply, piece_of
from rulebook.fights import End, Pause, Start
from rulebook.table import AnyTable, Presence, Status
from rulebook.viewer import Viewer

_OUTLAST_FIGHTS = (Holder.SHEET, Holder.PARTY)
_BETWEEN_MILESTONES = 20  # steps


@dataclass(frozen=True)
class Step:
    seen: SeenEntry
    strengths: dict[str, dict[str, float]]  # by side, then by character
    _number: int = 0  # its entry's


@dataclass(frozen=True)
class _Milestone:
    """The table after one entry, from which later steps can be reached."""

    number: int
    table: AnyTable


@dataclass(frozen=True)
class Replay:
    steps: list[Step]
    defeated: frozenset[str]  # out when it ended
    table: AnyTable | None  # after the step that was asked for, with its secrets still in it
    index: int
    retried: set[str]  # entries' keys
    _milestones: list[_Milestone] = field(default_factory=list)


def replay_of(sight: Sight, fight_key: str, entry_key: str = "") -> Replay:
    """Its table is that of the first step, unless an entry is named."""
    campaign = sight.audience.campaign
    steps: list[Step] = []
    milestones = []
    kept, index, retried = None, 0, set()
    known: dict[str, float] = {}  # strengths that nothing has touched since they were worked out
    for entry, table, touched in _tables(campaign, _from_the_start(campaign, fight_key)):
        known = {} if fight_key in touched else {key: left for key, left in known.items() if key not in touched}
        seen = sight.entry(entry) if entry.standing == Standing.DONE and entry.topic != "undo" else None
        if seen is None:
            continue
        if seen.key == entry_key or not (entry_key or steps):
            kept, index = table.copy(), len(steps)
        if may_be_retried(entry):
            retried.add(entry.key)
        strengths = _strengths(sight, table, known)
        if steps and table.fight and table.fight.status is Status.ENDED:
            strengths = _final_strengths(sight, entry, steps[-1], strengths)
        _backdate_vehicles(steps, strengths, table)
        if len(steps) % _BETWEEN_MILESTONES == 0:
            milestones.append(_Milestone(entry.number, table.copy()))
        steps.append(Step(seen, strengths, entry.number))
    sides = steps[-1].strengths.values() if steps else ()
    defeated = frozenset(key for side in sides for key, left in side.items() if not left)
    return Replay(steps, defeated, kept, index, retried, milestones)


def _backdate_vehicles(steps: list[Step], strengths: dict[str, dict[str, float]], table: AnyTable) -> None:
    """A vehicle is no reinforcement: without this, a side that takes to one would seem to have started hurt."""
    for side, members in strengths.items():
        if not steps or side not in steps[-1].strengths:
            continue
        for key in (members.keys() - steps[-1].strengths[side].keys()).intersection(table._vehicles()):
            for step in steps:
                step.strengths.get(side, {}).setdefault(key, members[key])


def _after(campaign: Campaign, fight_key: str, milestone: _Milestone, number: int) -> tuple[Entry, AnyTable]:
    """The entry with that number, and the table after it."""
    entries = list(_entries(campaign, fight_key).filter(number__range=(milestone.number, number)))
    *_, (entry, table, _) = _tables(campaign, entries, milestone.table.copy())
    return entry, table


def open_columns(board: Board, table: AnyTable, viewer: Viewer) -> list[list[Side]]:
    """The stage's columns with no card folded, since a replay has no way to open one."""
    cards = {card.key: shown_card(card, table, viewer) for card in board.cards}
    return [
        [Side(side.name, [cards[shown.card.key] for shown in side.cards]) for side in column]
        for column in columns(board.cards, table, viewer)
    ]


def _entries(campaign: Campaign, fight_key: str) -> QuerySet[Entry]:
    unread = ("search_text", "action_data", "progress_data")
    return campaign.entries.filter(fight_key=fight_key).defer(*unread).order_by("number")


def _from_the_start(campaign: Campaign, fight_key: str) -> list[Entry]:
    entries = _entries(campaign, fight_key)
    return list(dropwhile(lambda entry: (entry.kind, entry.standing) != (Start.KIND, Standing.DONE), entries))


def _tables(
    campaign: Campaign, entries: list[Entry], table: AnyTable | None = None
) -> Iterator[tuple[Entry, AnyTable, set[str]]]:
    """One table, changed in place, and the keys of what changed: the fight's own if it may be anything.

    Undone entries are played too, and so are the entries that undo them. A `table` is the one after the first entry.
    """
    outside = _changes_outside(campaign, entries)
    if table:
        yield entries[0], table, {entries[0].fight_key}
    for entry in entries[1:] if table else entries:
        rules = load_rules(campaign, entry.rule_settings)
        changes: list[Change] = []
        while outside and outside[-1].number < entry.number:
            changes += (change for change in outside.pop().changes if change.holder in _OUTLAST_FIGHTS)
        touched = {change.key for change in changes + entry.changes if not _only_keeps_time(change)}
        touched.update(entry.cast_keys.split())  # a vehicle of mooks is as strong as they are
        if table is None or entry.snapshot or rules != table.rules:
            touched.add(entry.fight_key)
        if entry.snapshot:
            table = table_in(entry.snapshot, campaign.game, rules)
        elif table:
            table.rules = rules
            for change in changes + entry.changes:
                _impose(table, change)
        if table:
            yield entry, table, touched


def _only_keeps_time(change: Change) -> bool:
    """Otherwise every turn would have everyone's strength worked out again."""
    return change.holder is Holder.FIGHT and change.field in ("turn", "round", "sequence")


def _changes_outside(campaign: Campaign, entries: list[Entry]) -> list[Entry]:
    """Newest first: what was done elsewhere, other fights included, while it ran. A snapshot makes up for a pause."""
    if not entries:
        return []
    meanwhile = campaign.entries.filter(number__range=(entries[0].number, entries[-1].number))
    outside = meanwhile.exclude(fight_key=entries[0].fight_key)
    for entry, following in pairwise(entries):
        if entry.kind == Pause.KIND and following.snapshot:
            outside = outside.exclude(number__range=(entry.number, following.number))
    return list(outside.only("number", "changes_data", "campaign_id").order_by("-number"))


def _impose(table: AnyTable, change: Change) -> None:
    """Takes the value after the change, whatever it was before. A change to someone who isn't here is skipped."""
    piece = piece_of(table, change.holder, change.key, change.part) if change.field else None
    if piece is not None and change.field in piece.PLAY:
        change = msgspec.structs.replace(change, before=as_json(getattr(piece, change.field)))
    with suppress(Conflict):
        apply(table, [change])


def _final_strengths(
    sight: Sight, entry: Entry, previous: Step, now: dict[str, dict[str, float]]
) -> dict[str, dict[str, float]]:
    """What the fight cost. Healing at its end takes nothing off that, and harm done elsewhere in a pause adds none."""
    if entry.kind != End.KIND:
        return previous.strengths
    fallen = defeated_in(sight.audience.campaign.game, entry)
    was_paused = any((change.field, change.before) == ("status", Status.PAUSED) for change in entry.changes)
    earlier = {key: left for members in previous.strengths.values() for key, left in members.items()}

    def final(key: str, left: float) -> float:
        before = earlier.get(key, left)
        return before if was_paused and key not in fallen else min(before, left)

    return {side: {key: final(key, left) for key, left in members.items()} for side, members in now.items()}


def _strengths(sight: Sight, table: AnyTable, known: dict[str, float]) -> dict[str, dict[str, float]]:
    """Someone whose numbers are veiled is either whole or out."""
    sides: dict[str, dict[str, float]] = {}
    for key, fighter in table.fighters.items():
        if fighter.presence is Presence.IN and key not in sight.hidden:
            if key not in known:
                known[key] = min(max(sight.audience.campaign.game.strength(table, key), 0), 1)
            left = known[key]
            sides.setdefault(fighter.side, {})[key] = left if sight.sees_numbers([key]) else float(left > 0)
    return sides
