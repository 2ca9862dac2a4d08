"""A campaign's library: the abilities and weapons that are written once and given by name.

An entry is a worded rule, so whoever has its key plays it. Where a game lists such things on its sheets, a line that
has the key and the name *follows* the entry: it keeps a copy of the text and numbers, which an edit renews.
"""

from collections.abc import Callable, Iterator
from typing import Any

from rulebook._fight_rules import givable
from rulebook._listing import Listing
from rulebook._text import natural_order
from rulebook._worded import Sits, WordedRule, name_key
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.table import Sheet


class Library:
    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self.rules = game, rules
        listed = (rule for rule in givable(rules).values() if rule.in_library)
        self.entries = {rule.key: rule for rule in sorted(listed, key=lambda rule: natural_order(rule.name))}
        self._by_name = {name_key(entry.name): entry for entry in self.entries.values()}

    def listing(self, is_weapon: bool) -> Listing | None:
        return next((each for each in self.game._listings if each.is_weapons == is_weapon), None)

    def named(self, name: str, sheet: Sheet) -> WordedRule | None:
        entry = self._by_name.get(name_key(name))
        return entry if entry and self.suits(entry, sheet) else None

    def suits(self, entry: WordedRule, sheet: Sheet) -> bool:
        """One that says "the foe" is for foes only."""
        if not (sheet.is_hero and entry.text and (language := self.game.language)):
            return True
        on_a_foe, here = (language.read(entry.text, self.rules, Sits.GIVEN, each).fault for each in (True, False))
        return bool(on_a_foe or not here)

    def followed_by(self, line: Any, listing: Listing) -> WordedRule | None:
        entry = self._by_name.get(name_key(line.name))
        return entry if entry and entry.key in line.abilities and entry.is_weapon == listing.is_weapons else None

    def followers(self, sheet: Sheet) -> Iterator[tuple[Listing, Any, WordedRule]]:
        for listing in self.game._listings if self.entries else ():
            for line in listing.lines(sheet):
                if entry := self.followed_by(line, listing):
                    yield listing, line, entry

    def numbers_in_words(self, entry: WordedRule) -> str:
        labels = listing.numbers if (listing := self.listing(entry.is_weapon)) else {}
        shown = ((labels[name], value) for name, value in entry.numbers if value)
        return ", ".join(label if value is True else f"{label} {value}" for label, value in shown)

    def in_words(self, entry: WordedRule) -> str:
        return " · ".join(filter(None, dict.fromkeys([self.numbers_in_words(entry), entry.about, entry.text])))

    # These change the sheet that they are given, which the game must then revise.

    def give(self, sheet: Sheet, entry: WordedRule, new_key: Callable[[], str]) -> None:
        """A line that has its name already becomes the library's, and keeps its play values."""
        listing = self.listing(entry.is_weapon)
        if listing is None:
            sheet.abilities = tuple(dict.fromkeys((*sheet.abilities, entry.key)))
            return
        lines = [line for line in listing.lines(sheet) if name_key(line.name) == name_key(entry.name)]
        if not lines:
            lines = [listing.line_type(key=new_key())]
            listing.lines(sheet).extend(lines)
        for line in lines:
            self.tie(line, listing, entry)

    def tie(self, line: Any, listing: Listing, entry: WordedRule) -> None:
        """A talent's own rule makes way for the entry's, or the one thing would play twice."""
        own = () if entry.text and not listing.is_weapons else line.abilities
        line.abilities = tuple(dict.fromkeys((*own, entry.key)))
        listing.fill(line, entry)

    def take(self, sheet: Sheet, entry: WordedRule) -> None:
        for listing, line, followed in list(self.followers(sheet)):
            if followed == entry:
                listing.lines(sheet).remove(line)
        for carrier in sheet._carriers:
            untie(carrier, entry)

    def renew(self, sheet: Sheet, edited: WordedRule | None = None) -> None:
        """Brings its lines up to date with all the entries, or with what one is about to become."""
        for listing, line, entry in list(self.followers(sheet)):
            if edited is None or edited.key == entry.key:
                listing.fill(line, edited or entry)

    def untie_what_differs(self, sheet: Sheet) -> None:
        for listing, line, entry in list(self.followers(sheet)):
            due = line.copy()
            listing.fill(due, entry)
            if due != line:
                untie(line, entry)


def untie(carrier: Any, entry: WordedRule) -> None:
    carrier.abilities = tuple(key for key in carrier.abilities if key != entry.key)


def keys_held(sheet: Sheet) -> set[str]:
    return {key for carrier in sheet._carriers for key in carrier.abilities}
