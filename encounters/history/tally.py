"""Counts over the log: faces, successes, resources spent, defeats and advancement.

Counting a long log takes seconds, so each full span of it is counted once, by an import or the first reader who needs
it, and stored. A stored count is used only while its stamp holds: what the audience may see of the span's cast, and how
often later entries have undone, amended or revealed something in it. At 10,000 entries the dice report takes about
35 ms of processor time with the stored counts, and 600 ms without.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

import msgspec
from msgspec import Struct

from campaigns.audience import Audience, Role
from campaigns.models import Campaign
from encounters.history.models import StoredTally
from encounters.history.skimming import Skimmed, skim
from encounters.visibility import Sight, sight_of

SPAN = 500
FORMAT = 2  # raise it when the counting changes
_Key = TypeVar("_Key")


class Luck(Struct, array_like=True):
    """Successes against what the odds predicted."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, other: "Luck") -> None:
        self.rolls += other.rolls
        self.successes += other.successes
        self.expected += other.expected
        self.variance += other.variance


class Tally(Struct):
    """Dictionaries are by a die's sides, or by a character's key. Lists of entries hold their numbers."""

    server_faces: dict[int, dict[int, int]] = {}
    typed_faces: dict[int, dict[int, int]] = {}
    luck: dict[str, Luck] = {}
    spent: dict[str, dict[str, int]] = {}
    defeats: dict[str, list[int]] = {}
    advances: dict[str, list[int]] = {}

    def add(self, other: "Tally") -> None:
        for mine, theirs in ((self.server_faces, other.server_faces), (self.typed_faces, other.typed_faces)):
            for sides, counts in theirs.items():
                for face, count in counts.items():
                    _raise(mine.setdefault(sides, {}), face, count)
        for key, luck in other.luck.items():
            self.luck.setdefault(key, Luck()).add(luck)
        for key, amounts in other.spent.items():
            for resource, amount in amounts.items():
                _raise(self.spent.setdefault(key, {}), resource, amount)
        for own, others in ((self.defeats, other.defeats), (self.advances, other.advances)):
            for key, numbers in others.items():
                own.setdefault(key, []).extend(numbers)


class _Span(Struct):
    tally: Tally
    cast: list[str]
    references: list[tuple[int, int]]  # an entry's number, and that of the earlier one that it revisits


def tally_of(sight: Sight) -> Tally:
    total = Tally()
    for tally in _span_by_span(sight):
        total.add(tally)
    return total


def count_ahead(campaign: Campaign) -> Iterator[float]:
    """So that the first reader of a long log doesn't wait. Yields the share that is done."""
    sights = [sight_of(Audience(campaign, role, "")) for role in (Role.GM, Role.SPECTATOR)]
    for done, _ in enumerate(chain.from_iterable(map(_span_by_span, sights))):
        yield done / len(sights) / (campaign.last_number // SPAN + 1)


def _span_by_span(sight: Sight) -> Iterator[Tally]:
    """Newest first. Those that had to be counted are stored after the last."""
    campaign, for_gm = sight.audience.campaign, sight.audience.is_gm
    rows = StoredTally.objects.filter(campaign=campaign, for_gm=for_gm).values_list("span", "stamp", "data")
    stored = {index: (stamp, data) for index, stamp, data in rows}
    recounted, full_spans = [], campaign.last_number // SPAN
    revisits: Counter[int] = Counter()  # by entry
    revisits_of_span: Counter[int] = Counter()
    for index in range(full_spans, -1, -1):
        stamp, data = stored.get(index, ("", b""))
        span = msgspec.msgpack.decode(data, type=_Span) if stamp.startswith(f"{FORMAT}:") else None
        if span is None or stamp != _stamp(sight, span, revisits_of_span[index]):
            span = _count_span(sight, index)
            if index < full_spans:
                stamp, data = _stamp(sight, span, revisits_of_span[index]), msgspec.msgpack.encode(span)
                recounted.append(StoredTally(campaign=campaign, for_gm=for_gm, span=index, stamp=stamp, data=data))
        yield span.tally
        # Undoing an amendment reaches through it, to the roll that it amended.
        for number, earlier in reversed(span.references):
            revisits[earlier] += 1 + revisits[number]
            revisits_of_span[(earlier - 1) // SPAN] += 1 + revisits[number]
    StoredTally.objects.bulk_create(
        recounted, update_conflicts=True, update_fields=["stamp", "data"], unique_fields=["campaign", "for_gm", "span"]
    )


def session_tally(sight: Sight, session_id: int) -> Tally:
    return count(skim(sight, sight.audience.campaign.entries.filter(session_id=session_id)))


def count(entries: Iterable[Skimmed]) -> Tally:
    tally = Tally()
    for entry in entries:
        _count_dice(tally, entry)
        _count_deeds(tally, entry)
    return tally


def _count_span(sight: Sight, index: int) -> _Span:
    campaign = sight.audience.campaign
    numbers = (index * SPAN + 1, min((index + 1) * SPAN, campaign.last_number))
    entries = list(skim(sight, campaign.entries.filter(number__range=numbers).order_by("number")))
    cast = sorted({key for entry in entries for key in entry.cast})
    return _Span(count(entries), cast, [(each.number, each.refers_to) for each in entries if each.refers_to])


def _stamp(sight: Sight, span: _Span, revisits: int) -> str:
    facts: list[object] = [revisits]
    if not sight.audience.is_gm:
        facts.append(sight.audience.campaign.players_see_odds)
        facts += [(key in sight.hidden, key in sight.party, sight.sees_numbers([key])) for key in span.cast]
    return f"{FORMAT}:{hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:32]}"


def _count_dice(tally: Tally, entry: Skimmed) -> None:
    """Undone rolls count: they were thrown, and leaving out the ones that a table undoes would bias the rest."""
    for thrown in entry.throws:
        for face in thrown.faces[thrown.kept :]:
            _raise((tally.typed_faces if thrown.typed else tally.server_faces).setdefault(thrown.sides, {}), face, 1)
    is_amendment = entry.refers_to is not None  # it was made knowing the faces, so its odds predicted nothing
    for trial in () if is_amendment else entry.trials:
        if trial.chance is not None:
            luck = Luck(1, trial.success, trial.chance, trial.chance * (1 - trial.chance))
            tally.luck.setdefault(trial.who, Luck()).add(luck)


def _count_deeds(tally: Tally, entry: Skimmed) -> None:
    for spent in entry.spent:
        _raise(tally.spent.setdefault(spent.who, {}), spent.resource, spent.amount)
    for key in dict.fromkeys(entry.defeated):
        tally.defeats.setdefault(key, []).append(entry.number)
    for key in entry.advanced:
        tally.advances.setdefault(key, []).append(entry.number)


def _raise(counts: dict[_Key, int], key: _Key, amount: int) -> None:
    counts[key] = counts.get(key, 0) + amount
