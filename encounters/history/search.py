"""Filtering the log, and paging through it by entry, so that new entries shift nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from django.db.models import QuerySet

from campaigns.models import Entry, Standing
from encounters.history._matching import terms_in, wanted_by
from encounters.history.reading import entries_of, faces_in_words, throws_seen
from encounters.visibility import SeenEntry, Sight

PAGE = 40
BATCH = 250  # entries in one read: on SQLite, a roll waits for a read to finish
SLICES = 10  # of the log, for a search that no index narrows; a fixed count, so that queries don't multiply
MOST_ALIASES = 40
TOPICS = {
    "roll": "Rolls",
    "note": "Story notes",
    "fight": "Fight events",
    "recovery": "Healing and refills",
    "advancement": "Advancement",
    "correction": "Corrections",
    "rules": "Rule changes",
    "undo": "Undo and redo",
    "other": "Other actions",
}
GM_TOPICS = TOPICS | {"preparation": "Preparation"}


@dataclass(frozen=True)
class Filters:
    text: str = ""
    character: str = ""
    session_id: int | None = None
    fight: str = ""
    topic: str = ""

    @property
    def words(self) -> list[str]:
        """A phrase in quotes counts as one."""
        return terms_in(self.text)

    @property
    def may_scan_everything(self) -> bool:
        return bool(self.text or self.character or self.topic) and self.session_id is None and not self.fight


@dataclass(frozen=True)
class Found:
    seen: SeenEntry
    number: int  # never shown
    faces: str
    has_unshown_faces: bool

    @property
    def is_struck(self) -> bool:
        return self.seen.standing != Standing.DONE or self.seen.topic == "undo"


@dataclass(frozen=True)
class Run:
    """Neighbouring entries that all stand, or that are all folded away."""

    struck: bool
    items: list[Found]


@dataclass(frozen=True)
class Page:
    items: list[Found]  # newest first
    has_newer: bool
    has_older: bool

    @property
    def runs(self) -> list[Run]:
        return [Run(struck, list(items)) for struck, items in groupby(self.items, lambda item: item.is_struck)]


def page_of(sight: Sight, filters: Filters, before: int | None = None, after: int | None = None) -> Page:
    start = before if after is None else after
    items = list(islice(matches(sight, filters, start, oldest_first=after is not None, first_read=2 * PAGE), PAGE + 1))
    has_more, items = len(items) > PAGE, items[:PAGE]
    return Page(items, before is not None, has_more) if after is None else Page(items[::-1], has_more, True)


def matches(
    sight: Sight, filters: Filters, beyond: int | None = None, oldest_first: bool = False, first_read: int = BATCH
) -> Iterator[Found]:
    """Reads on until the log ends: stopping early would show that something unseen had matched."""
    wanted, last = wanted_by(sight, filters.words), sight.audience.campaign.last_number
    candidates = _candidates(sight, filters).filter(wanted.may_match(MOST_ALIASES))
    candidates = candidates.order_by("number" if oldest_first else "-number")
    numbers = range(1, last + 1)
    if beyond is not None:
        numbers = numbers[beyond:] if oldest_first else numbers[: beyond - 1]
    numbers = numbers if oldest_first else numbers[::-1]
    for part in _slices(numbers, SLICES if filters.may_scan_everything else 1):
        for entry in _in_batches(candidates, part, first_read):
            seen = sight.entry(entry)
            if seen and wanted.matches(seen) and _has_character(seen, filters.character):
                yield _found(sight, entry, seen)


def _slices(numbers: range, count: int) -> list[range]:
    return [numbers[start:end] for start, end in pairwise(len(numbers) * n // count for n in range(count + 1))]


def _in_batches(entries: QuerySet[Entry], numbers: range, size: int) -> Iterator[Entry]:
    """`entries` and `numbers` run in the same direction."""
    while numbers:
        batch = list(entries.filter(number__range=sorted((numbers[0], numbers[-1])))[:size])
        yield from batch
        if len(batch) < size:
            return
        numbers, size = numbers[numbers.index(batch[-1].number) + 1 :], BATCH


def _candidates(sight: Sight, filters: Filters) -> QuerySet[Entry]:
    entries = entries_of(sight)
    entries = entries.filter(topic=filters.topic) if filters.topic else entries.exclude(topic="preparation")
    if filters.session_id is not None:
        entries = entries.filter(session_id=filters.session_id)
    if filters.fight:
        entries = entries.filter(fight_key=filters.fight)
    if filters.character:
        entries = entries.filter(cast_keys__contains=filters.character)
    return entries


def _has_character(seen: SeenEntry, key: str) -> bool:
    return not key or any(member.key == key for member in seen.cast)


def _found(sight: Sight, entry: Entry, seen: SeenEntry) -> Found:
    throws = throws_seen(sight, entry)
    drawn = sum(len(cluster.dice) for roll in seen.rolls for cluster in roll.clusters)
    return Found(seen, entry.number, faces_in_words(seen, throws), sum(len(each.faces) for each in throws) > drawn)
