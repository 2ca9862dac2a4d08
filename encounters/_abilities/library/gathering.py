"""What sheets already have that could go in the library, so that a GM needn't type it again."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from msgspec import structs

from campaigns.keys import new_key
from campaigns.log import Log
from campaigns.models import Campaign
from characters._library import library_of
from characters.storage import load_sheet, load_sheets
from encounters._abilities.holders import owners_by_rule
from encounters._abilities.library.keeping import store
from encounters._rule_editor.editor import save_rule
from rulebook._fight_rules import givable
from rulebook._listing import Listing
from rulebook._text import natural_order
from rulebook._worded import Sits, WordedRule, name_key
from rulebook.table import Shelf


@dataclass
class Find:
    """One ability, or all the lines that are exactly alike."""

    entry: WordedRule  # as it would be. It has no key unless it is a rule of the campaign already
    owners: list[str] = field(default_factory=list)
    lines: list[tuple[str, str]] = field(default_factory=list)  # the keys of a sheet and of a line on it

    @property
    def id(self) -> str:
        """It changes with the lines, so a stale page can't add what the GM hasn't seen."""
        return sha256(repr(self.entry).encode()).hexdigest()[:12]


def finds(campaign: Campaign) -> list[Find]:
    library, known, owners = library_of(campaign), givable(campaign.rules), owners_by_rule(campaign)
    found: dict[WordedRule, Find] = {}
    listed = campaign.characters.filter(shelf__in=[Shelf.PARTY, Shelf.BESTIARY], removed=False, retired=False)
    for key, stored in load_sheets(campaign, listed).items() if campaign.game._listings else ():
        for listing in campaign.game._listings:
            for line in listing.lines(stored.sheet):
                entry = _as_entry(listing, line, known)
                find = found.setdefault(entry, Find(entry))
                find.owners.append(stored.sheet.name)
                find.lines.append((key, line.key))
    on_lines = {name_key(entry.name) for entry in found}
    for rule in (rule for rule in known.values() if name_key(rule.name) not in on_lines and owners[rule.key]):
        found[rule] = Find(structs.replace(rule, in_library=True), [owner.name for owner in owners[rule.key]])
    taken = {name_key(entry.name) for entry in library.entries.values()}
    free = (find for find in found.values() if name_key(find.entry.name) not in taken)
    return sorted(free, key=lambda find: natural_order(find.entry.name))


def gather(log: Log, find: Find) -> None:
    """Nothing plays differently afterwards. Raises Refusal."""
    campaign = log.campaign
    entry = save_rule(log, structs.replace(find.entry, key=find.entry.key or new_key()))
    library = library_of(campaign)
    listing = library.listing(entry.is_weapon)
    for key, line_key in find.lines:
        assert listing
        before = load_sheet(campaign, campaign.characters.get(key=key))
        after = before.copy()
        library.tie(next(line for line in listing.lines(after) if line.key == line_key), listing, entry)
        store(log, before, after)


def _as_entry(listing: Listing, line: Any, known: dict[str, WordedRule]) -> WordedRule:
    """A talent's one rule comes along. Any others stay on the line as its own."""
    rules = [known[key].text for key in line.abilities if key in known]
    text = rules[0] if len(rules) == 1 and not listing.is_weapons else ""
    return WordedRule(
        *("", line.name, text, Sits.GIVEN),
        in_library=True,
        about=getattr(line, "text", ""),
        is_weapon=listing.is_weapons,
        numbers=listing.numbers_of(line),
    )
