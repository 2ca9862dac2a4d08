"""The library in the sheet editor: a line that is given an entry's name becomes that entry."""

from collections.abc import Iterable

from msgspec import structs

from rulebook._library import Library, untie
from rulebook._listing import Listing
from rulebook._worded import WordedRule, name_key
from rulebook.controls import Choice, Control, Group, Widget
from rulebook.game import Section
from rulebook.table import Sheet


def follow_names(library: Library, saved: Sheet, draft: Sheet) -> None:
    """A line that had the name before the library did stays its holder's own, until the GM gives them the entry."""
    for listing in library.game._listings:
        earlier = {line.key: line for line in listing.lines(saved)}
        for line in listing.lines(draft):
            was = earlier.get(line.key)
            if was and name_key(was.name) == name_key(line.name):
                continue
            if left := was and library.followed_by(was, listing):
                untie(line, left)
            if (entry := library.named(line.name, draft)) and entry.is_weapon == listing.is_weapons:
                library.tie(line, listing, entry)
    library.renew(draft)
    offered = [entry.key for entry in _to_tick(library, saved)]
    kept = [key for key in saved.abilities if key not in offered or key in draft.abilities]
    draft.abilities = tuple(dict.fromkeys([*kept, *(key for key in offered if key in draft.abilities)]))


def section_to_tick(library: Library, saved: Sheet, sheet: Sheet) -> list[Section]:
    """For a game whose sheets have no lines for abilities."""
    choices = tuple(Choice(entry.key, entry.name) for entry in _to_tick(library, saved))
    chips = Control(Widget.CHIPS, "abilities", "From the library", sheet.abilities, choices)
    return [Section("Abilities", (Group((chips,)),))] if choices else []


def as_shown(library: Library, sheet: Sheet, section: Section) -> Section:
    """Names are suggested, and a line that follows an entry has no boxes for what the entry sets."""
    following = {f"{each.field}.{line.key}.name": entry for each, line, entry in library.followers(sheet)}
    groups = list(section.groups)
    for listing in library.game._listings:
        fitting = (entry for entry in library.entries.values() if entry.is_weapon == listing.is_weapons)
        names = tuple(Choice(entry.name, entry.name) for entry in fitting if library.suits(entry, sheet))
        for at, group in enumerate(groups):
            name, *others = group.controls
            if name.name.startswith(f"{listing.field}."):
                name = structs.replace(name, choices=names)
                if entry := following.get(name.name):
                    name = structs.replace(name, note="from the library")
                    others = [_summary(library, name, entry), *_holders_own(listing, others)]
                groups[at] = structs.replace(group, controls=(name, *others))
    return structs.replace(section, groups=tuple(groups))


def _summary(library: Library, name: Control, entry: WordedRule) -> Control:
    help = "Edit it in the library. Under another name, this line keeps only its text and numbers."
    return Control(Widget._STATEMENT, f"{name.name}-entry", value=library.in_words(entry), help=help)


def _holders_own(listing: Listing, controls: Iterable[Control]) -> list[Control]:
    set_by_entry = {*listing.numbers, "text", "as_written"}
    return [control for control in controls if control.name.rpartition(".")[2] not in set_by_entry]


def _to_tick(library: Library, sheet: Sheet) -> list[WordedRule]:
    if library.listing(is_weapon=False):
        return []
    return [entry for key, entry in library.entries.items() if key in sheet.abilities or library.suits(entry, sheet)]
