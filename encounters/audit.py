"""Does a campaign's log add up to its present state?"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, TypeVar

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign
from encounters import bulk
from rulebook.changes import Change, Conflict, Holder, apply, differences, sheet_differences
from rulebook.table import AnyTable, Party, Sheet, Table

BATCH = 1_000  # entries, of which only the changes are read
T = TypeVar("T")
_CHANGES = msgspec.json.Decoder(list[Change])


@dataclass
class _Ledger(Generic[T]):
    """Sheets or fights, by key, as the log has left them so far.

    One that has arrived at its present state is dropped, and read in that state if the log returns to it. Most are foes
    of one fight, so few are in memory at a time, however long the log is.
    """

    read_initial: Callable[[Collection[str]], dict[str, T]]
    read_present: Callable[[Collection[str]], dict[str, T]]
    compare: Callable[[T, T], list[Change]]
    open: dict[str, T] = field(default_factory=dict)
    settled: set[str] = field(default_factory=set)

    def fetch(self, keys: set[str]) -> None:
        wanted = keys - self.open.keys()
        self.open |= self.read_initial(wanted - self.settled) | self.read_present(wanted & self.settled)
        self.settled -= wanted

    def settle(self, keys: set[str]) -> list[Change]:
        """What lies between these and their present state."""
        found = []
        for key, present in self.read_present(keys).items():
            if changes := self.compare(self.open[key], present):
                found += changes
            else:
                del self.open[key]
                self.settled.add(key)
        return found


def discrepancies(campaign: Campaign, report: Callable[[float], None] = lambda share: None) -> list[str]:
    """Nobody may play the campaign meanwhile: call it within `archive.copies.frozen`, or on one that is hidden."""
    campaign = Campaign.objects.get(id=campaign.id)
    sheets = _Ledger(partial(bulk.initial_sheets, campaign), partial(bulk.present_sheets, campaign), sheet_differences)
    fights = _Ledger(partial(bulk.initial_fights, campaign), partial(bulk.present_fights, campaign), differences)
    party = Party()
    try:
        faults = list(_replay(campaign, sheets, fights, party, report))
        return faults or [*_compare(campaign, sheets, fights), *_compare_party(campaign, party)]
    except msgspec.ValidationError as error:
        return [f"a stored value is malformed: {error}"]


def _replay(
    campaign: Campaign, sheets: _Ledger[Sheet], fights: _Ledger[AnyTable], party: Party, report: Callable[[float], None]
) -> Iterator[str]:
    done = 0
    outside: AnyTable = Table(campaign.rules, sheets.open, party=party)
    rows = campaign.entries.values_list("number", "fight_key", Cast("changes_data", TextField()))
    for batch in bulk.in_batches(rows, "number", BATCH):
        entries = [(number, fight_key, _CHANGES.decode(changes)) for number, fight_key, changes in batch]
        fight_keys = {fight_key for _, fight_key, _ in entries if fight_key}
        sheet_keys = {change.key for *_, changes in entries for change in changes if change.holder is Holder.SHEET}
        fights.fetch(fight_keys)
        sheets.fetch(sheet_keys)
        tables = {key: replace(table, sheets=sheets.open, party=party) for key, table in fights.open.items()}
        tables[""] = outside
        for number, fight_key, changes in entries:
            done += 1
            if fault := _misplaced(number, done, campaign.last_number) or _play(number, tables.get(fight_key), changes):
                yield fault
                return
        fights.settle(fight_keys)
        sheets.settle(sheet_keys)
        report(done / campaign.last_number)
    if done < campaign.last_number:
        yield f"entry {done + 1} is missing"


def _misplaced(number: int, expected: int, last: int) -> str:
    if number > last:
        return f"entry {number} lies past the end of the log"
    return "" if number == expected else f"entry {expected} is missing"


def _play(number: int, table: AnyTable | None, changes: list[Change]) -> str:
    if table is None:
        return f"entry {number} belongs to a fight that isn't there"
    try:
        apply(table, changes)
    except Conflict as conflict:
        what = conflict.change.field or "a part"
        return f"entry {number} changes {what}, which isn't a play value or didn't have the value it gives"
    return ""


def _compare(campaign: Campaign, sheets: _Ledger[Sheet], fights: _Ledger[AnyTable]) -> Iterator[str]:
    for ledger, rows in ((sheets, campaign.characters), (fights, campaign.fights)):
        for keys in bulk.keys_in_batches(rows.all()):
            ledger.fetch(unsettled := keys - ledger.settled)
            for change in ledger.settle(unsettled):
                whose = campaign.characters.filter(key=change.key).first() or "a fight"
                yield f"{change.field or 'a part'} of {whose} is {change.after!r}, but the log gives {change.before!r}"


def _compare_party(campaign: Campaign, party: Party) -> Iterator[str]:
    for change in differences(Table(campaign.rules, {}, party=party), Table(campaign.rules, {}, party=campaign.party)):
        yield f"{change.field} of the party is {change.after!r}, but the log gives {change.before!r}"
