"""A fight as it would be with other numbers, other people or other rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rulebook import limits
from rulebook._fight_rules import fight_rules
from rulebook._selfplay.bout import Bout
from rulebook._selfplay.fights import SelfPlay, Style, party_side
from rulebook._worded import Revision, Sits
from rulebook.dice import DrawnDice
from rulebook.fights import Join, Leave
from rulebook.game import Game
from rulebook.rules import Rules
from rulebook.table import AnyTable, Presence, Sheet, Status

MOST_ADDED = 12  # copies of one foe
_NUMBER = re.compile(r" [1-9][0-9]{0,3}$")
_COPY = "+"  # in the key of a supposed foe, after their squad's


class WhatIf(Struct, frozen=True):
    more: dict[str, int] = {}  # by squad, and negative for fewer
    steps: dict[str, int] = {}  # by squad, and negative for weaker
    absent: frozenset[str] = frozenset()
    arrived: frozenset[str] = frozenset()  # reinforcements
    off: frozenset[str] = frozenset()  # switches and worded rules
    heroes: Style = Style.CAREFUL
    foes: Style = Style.CAREFUL

    def with_more(self, squad: str, more: int) -> Self:
        return replace(self, more=_added(self.more, squad, more))

    def with_steps(self, squad: str, steps: int) -> Self:
        return replace(self, steps=_added(self.steps, squad, steps))


def _added(amounts: dict[str, int], key: str, amount: int) -> dict[str, int]:
    return {each: total for each, total in (amounts | {key: amounts.get(key, 0) + amount}).items() if total}


@dataclass(frozen=True)
class Squad:
    """Standing foes who are alike, or one group of mooks. Its key is its first member's."""

    key: str
    name: str
    members: tuple[str, ...]
    size: int
    is_group: bool  # its size is the heads behind one card
    steps: range

    @property
    def more(self) -> range:
        return range(-self.size, (limits.MOOKS - self.size if self.is_group else MOST_ADDED) + 1)

    def includes(self, key: str) -> bool:
        """Its supposed members too."""
        return key.partition(_COPY)[0] in self.members


@dataclass(frozen=True)
class Changes:
    """What a what-if does to the foes. The supposed table and the real one are both changed by this."""

    leaving: list[str]
    edited: list[Sheet]
    joining: list[tuple[str, Sheet]]  # each with the key of the foe that it is a copy of


class Supposing:
    """The what-ifs of one fight."""

    def __init__(self, game: Game, table: AnyTable) -> None:
        self.game, self.table, self.side = game, table, party_side(table)
        self.party = [key for key in table.present() if table.fighters[key].side == self.side]
        in_order = sorted(table.fighters.values(), key=lambda fighter: fighter.position)
        self.reserves = [fighter.key for fighter in in_order if fighter.presence is Presence.WAITING]

    def squads(self, what_if: WhatIf) -> list[Squad]:
        game, table = self.game, self.table
        arrived = (key for key in self.reserves if key in what_if.arrived and key not in table._garage)
        alike: dict[object, list[str]] = {}
        for key in (*table.present(), *arrived):
            sheet, fighter = table.sheets[key], table.fighters[key]
            if fighter.side != self.side and not sheet.is_hero and game.strength(table, key):
                look = _NUMBER.sub("", sheet.name), game.summary(game.fresh(sheet), table.rules)
                kind = (*look, fighter.side, fighter.presence) if game._measures.heads(sheet) is None else key
                alike.setdefault(kind, []).append(key)
        return [self._squad(members) for members in alike.values()]

    def _squad(self, members: list[str]) -> Squad:
        sheet, measures = self.table.sheets[members[0]], self.game._measures
        name, heads = _NUMBER.sub("", sheet.name) if members[1:] else sheet.name, measures.heads(sheet)
        return Squad(sheet.key, name, tuple(members), heads or len(members), bool(heads), measures.steps_within(sheet))

    def rules(self) -> dict[str, str]:
        """The names of those that can be turned off, by id or key. Abilities are part of whoever has them."""
        rules = self.table.rules
        switches = {each.id: each.name for each in self.game.catalogue.switches if each.id in rules.on}
        common = (rule for rule in (rules.revision.rules if rules.revision else ()) if rule.sits is not Sits.GIVEN)
        return switches | {rule.key: rule.name for rule in (*common, *fight_rules(self.table)) if rule.is_on}

    def fitted(self, what_if: WhatIf) -> WhatIf:
        """Without whatever the fight has no room for, or no longer has."""
        squads = self.squads(what_if)
        return replace(
            what_if,
            more={each.key: n for each in squads if (n := _within(what_if.more.get(each.key, 0), each.more))},
            steps={each.key: n for each in squads if (n := _within(what_if.steps.get(each.key, 0), each.steps))},
            absent=what_if.absent.intersection(self.party),
            arrived=what_if.arrived.intersection(self.reserves),
            off=what_if.off.intersection(self.rules()),
        )

    def changes(self, what_if: WhatIf) -> Changes:
        """Raises Refusal."""
        changes, sheets = Changes([], [], []), self.table.sheets
        for squad in self.squads(what_if):
            more, steps = what_if.more.get(squad.key, 0), what_if.steps.get(squad.key, 0)
            staying = squad.members[: squad.size + more]
            changes.leaving.extend(squad.members[len(staying) :])
            revised = [self.revised(sheets[key], steps, more * squad.is_group) for key in staying]
            changes.edited.extend(sheet for sheet in revised if sheet != sheets[sheet.key])
            for _ in range(0 if squad.is_group else more):
                copy = replace(self.game.fresh(revised[0]), name=_NUMBER.sub("", squad.name))
                changes.joining.append((squad.key, copy))
        return changes

    def revised(self, sheet: Sheet, steps: int, heads: int) -> Sheet:
        measures = self.game._measures
        if steps:
            sheet = self.game.revise(sheet, measures.stronger(sheet, steps), self.table.rules)
        return measures.with_heads(sheet, heads) if heads else sheet

    def self_play(self, what_if: WhatIf) -> SelfPlay:
        """Raises Refusal."""
        return SelfPlay(self.game, self._supposed(what_if), what_if.heroes, what_if.foes)

    def _supposed(self, what_if: WhatIf) -> AnyTable:
        changes, table = self.changes(what_if), self.table.copy()
        table.sheets |= {sheet.key: sheet for sheet in changes.edited}
        table.rules = self._without(what_if.off)
        joining = [key for key in self.reserves if key in what_if.arrived and key not in changes.leaving]
        joining += self._seat_copies(table, changes)
        leaving = (key for key in table.present() if key in what_if.absent or key in changes.leaving)
        if table.fight:
            table.fight.abilities = tuple(key for key in table.fight.abilities if key not in what_if.off)
        # Whatever an arrival rolls, such as Initiative, is middling.
        bout = Bout(self.game, table, self.game._tactics(self.game, frozenset()), DrawnDice(lambda sides: sides // 2))
        for action in (*[Join(who=tuple(joining))] * bool(joining), *(Leave(who=key) for key in leaving)):
            bout.play(action)
        if bout.table.fight and bout.table.fight.status is Status.RUNNING and (changes.edited or what_if.off):
            bout.table.fight.status = Status.PAUSED  # resuming puts it in order
        return bout.table

    def _seat_copies(self, table: AnyTable, changes: Changes) -> Iterator[str]:
        for number, (original, sheet) in enumerate(changes.joining):
            key, side = f"{original}{_COPY}{number}", table.fighters[original].side
            table.sheets[key] = replace(sheet, key=key)
            table.fighters[key] = self.game.fighter_type(key=key, side=side, presence=Presence.ABSENT)
            yield key

    def _without(self, off: frozenset[str]) -> Rules:
        """A switch takes with it those that need it."""
        rules, switches = self.table.rules, self.game.catalogue.switches
        gone = set(off)
        while needy := {each.id for each in switches if any(other in gone for other, _ in each.needs)} - gone:
            gone |= needy
        revision = rules.revision
        if revision and any(rule.key in off for rule in revision.rules):
            revision = Revision.of(each for each in revision.rules if each.sits is Sits.GIVEN or each.key not in off)
        return replace(rules, on=tuple(each for each in rules.on if each not in gone), revision=revision)


def _within(number: int, allowed: range) -> int:
    return min(max(number, allowed.start), allowed.stop - 1)
