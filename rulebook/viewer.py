from dataclasses import dataclass

from rulebook.lines import say
from rulebook.refusal import Refusal
from rulebook.table import AnyTable


@dataclass(frozen=True)
class Viewer:
    """Whom a card or a form is for. The default is a GM."""

    gm: bool = True
    mine: frozenset[str] = frozenset()  # the characters that a player plays
    veiled: frozenset[str] = frozenset()  # those whose numbers this viewer may not learn
    attended: frozenset[str] = frozenset()  # heroes whose player is here to be asked
    odds: bool = True
    _paused: frozenset[str] = frozenset()  # those of `mine` who are in a paused fight
    _bestiary: tuple[tuple[str, str], ...] = ()  # keys and names, for a form that may bring one of them in

    def plays(self, key: str) -> bool:
        return self.gm or key in self.mine

    def sees_numbers(self, *keys: str) -> bool:
        return self.veiled.isdisjoint(keys)

    def sees_odds(self, *keys: str) -> bool:
        return self.odds and self.sees_numbers(*keys)

    def must_play(self, table: AnyTable, key: str) -> None:
        sheet = table.sheet(key)
        if not self.plays(key):
            raise Refusal(say("Only the GM can act for {}.", sheet))

    def _must_be_in_play(self, table: AnyTable, key: str) -> None:
        """For what changes a hero, which a player does neither during a pause nor from the page of an old fight."""
        self.must_play(table, key)
        if table.fight:
            table.running_fight()
        elif key in self._paused:
            raise Refusal(say("{} is in a fight that is paused.", table.sheets[key]))


GM = Viewer()
